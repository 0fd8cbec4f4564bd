#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/path.hpp"

namespace tenon::runtime {

/// The values of a step's secret variables, as they are and as JSON would spell them.
class Secrets {
public:
    /// Takes the values from this process's environment.
    explicit Secrets(const std::vector<std::string>& names);

    bool empty() const { return spellings_.empty(); }

    /// The name of a secret that the text holds, or null.
    const std::string* find_in(std::string_view text) const;
    const std::string* find_in_file(const Path& file) const;

    std::string masked(std::string_view text) const;

    /// Masks a stream. It takes from `pending` all that is decided, and leaves an end that may be
    /// the start of a secret, unless this is the stream's end.
    std::string take_masked(std::string& pending, bool at_end) const;

    /// Removes whatever below the directory holds a secret, in its bytes or in its name.
    void scrub(const Path& directory) const;

private:
    struct Spelling {
        std::string name;
        std::string text;
    };

    std::size_t undecided_length(std::string_view text) const;

    std::vector<Spelling> spellings_;  ///< Longest first.
};

}  // namespace tenon::runtime
