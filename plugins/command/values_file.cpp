#include "values_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::command {
namespace {

constexpr std::uint64_t values_size_limit = 64UL << 20;

/// Python's `json` and C's `printf` write these without complaint.
bool is_at_non_finite_number(std::string_view text, const Fault& fault) {
    const auto lines = split(without_bom(text), '\n');
    if (fault.line < 1 || std::cmp_greater(fault.line, lines.size())) {
        return false;
    }

    // A column counts characters.
    std::string_view rest = lines[static_cast<std::size_t>(fault.line) - 1];
    for (int column = 1; column < fault.column && !rest.empty(); rest.remove_prefix(1)) {
        column += static_cast<int>(character_count(rest.substr(1, 1)));
    }
    return std::ranges::any_of(std::array{"NaN", "nan", "Infinity", "inf"},
                               [&](const char* word) { return rest.starts_with(word); });
}

json::value parse_values(std::string_view text) {
    try {
        return parse_json(text);
    } catch (const Error& error) {
        Fault fault = error.fault();
        if (is_at_non_finite_number(text, fault)) {
            fault.message = "a value is NaN or infinite, which JSON cannot hold; write null for it";
        }
        throw Error(std::move(fault));
    }
}

}  // namespace

json::object read_values(const Path& file) {
    json::value values = parse_values(read_file(file, values_size_limit));
    if (!values.is_object()) {
        throw Error("WRONG_TYPE", fmt::format("it holds {}, not a map such as {{\"mass\": 2.5}}",
                                              kind_name(values)));
    }
    normalise_numbers(values);
    return std::move(values.get_object());
}

}  // namespace tenon::command
