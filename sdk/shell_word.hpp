#pragma once

#include <string>

#include <boost/algorithm/string/replace.hpp>

namespace tenon {

/// The text as one word of a command that a person may paste into a shell.
inline std::string shell_word(const std::string& text) {
    constexpr const char* plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";

    if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) {
        return text;
    }
    return '\'' + boost::replace_all_copy(text, "'", R"('\'')") + '\'';
}

}  // namespace tenon
