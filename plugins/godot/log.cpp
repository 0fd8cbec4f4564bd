#include "log.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::godot {
namespace {

constexpr std::string_view start_mark = "tenon: the run starts";

/// The driver prints this.
constexpr std::string_view end_mark = "tenon: the run has ended";

/// "SCRIPT ERROR: _init: Invalid call." gives "Invalid call.". Empty for any other line.
std::string_view error_in(std::string_view line) {
    for (const std::string_view start : {"ERROR: ", "SCRIPT ERROR: ", "SHADER ERROR: "}) {
        if (line.starts_with(start)) {
            line.remove_prefix(start.size());
            const std::size_t function_end = line.find(": ");
            return function_end == std::string_view::npos ? line : line.substr(function_end + 2);
        }
    }
    return {};
}

bool spoils_import(std::string_view error) {
    return error.starts_with("Error importing") || error.starts_with("Error parsing") ||
           error.find("export preset") != std::string_view::npos;
}

/// A failed assertion inside the engine, which is often followed by an error that names the cause.
bool is_vague(std::string_view error) {
    return error.starts_with("Condition \"") || error.starts_with("Method failed");
}

bool is_tolerated(std::string_view error, const json::object& fields) {
    return std::ranges::any_of(fields.at("tolerate").as_array(), [&](const json::value& part) {
        return error.find(std::string_view(part.as_string())) != std::string_view::npos;
    });
}

/// The line after an error says where it was. Only a place in the user's files helps.
std::string with_place(const std::string& error, std::string_view next_line) {
    constexpr std::string_view start = "At: ";

    std::string_view place = trimmed(next_line);
    if (!place.starts_with("At: res://")) {
        return error;
    }
    place.remove_prefix(start.size());
    place.remove_suffix(place.ends_with('.') ? 1 : 0);
    return fmt::format("{}: {}", place, error);
}

std::string with_advice(const std::string& error) {
    const bool lacks_import = error.find("res://.import/") != std::string::npos ||
                              error.find("No loader found") != std::string::npos;
    return lacks_import ? error + " (if it is an asset that was never imported, set `import: true`)"
                        : error;
}

}  // namespace

bool imports_first(const json::object& fields) {
    return fields.contains("pack") || fields.at("import").as_bool();
}

Command mark_end_of_import() {
    return {.argv = {"sh", "-c", fmt::format("echo '{}' >&2", start_mark)}};
}

std::string first_error(const CheckRequest& request) {
    std::string first;
    bool is_running = !imports_first(request.parameters);
    bool awaits_place = false;

    for_each_line(request.stderr_log, [&](std::string_view line) {
        if (std::exchange(awaits_place, false)) {
            first = with_place(first, line);
        }
        if (line == start_mark || line == end_mark) {
            is_running = line == start_mark;
        }

        const std::string_view error = error_in(line);
        const bool counts = !error.empty() && (is_running || spoils_import(error));
        const bool tells_more = first.empty() || (is_vague(first) && !is_vague(error));
        if (counts && tells_more && !is_tolerated(error, request.parameters)) {
            first = error;
            awaits_place = true;
        }
    });
    return with_advice(valid_utf8(first));
}

}  // namespace tenon::godot
