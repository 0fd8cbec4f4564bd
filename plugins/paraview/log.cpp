#include "log.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>

#include "tenon/sdk/text.hpp"

namespace tenon::paraview {
namespace {

/// Removes each piece that starts with `start` and ends with the next `end`.
std::string without_spans(std::string text, std::string_view start, char end) {
    for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
        const std::size_t stop = text.find(end, at);
        text.erase(at, stop == std::string::npos ? stop : stop - at + 1);
    }
    return text;
}

/// Without colours, and without objects' addresses, which differ from run to run.
std::string plain_message(std::string_view text) {
    const std::string colourless = without_spans(valid_utf8(text), "\x1B[", 'm');
    return std::string(trimmed(without_spans(colourless, " (0x", ')')));
}

/// A line reads "(  1.697s) [pvbatch  ]  vtkDataReader.cxx:1537  WARN| Error reading ascii data".
std::string error_in(std::string_view line) {
    const std::size_t bar = line.find("| ");
    if (bar == std::string_view::npos) {
        return {};
    }

    const std::string_view head = line.substr(0, bar);
    const std::string_view message = line.substr(bar + 1);

    // Several readers only warn about data that stops short.
    const bool is_grave_warning =
        head.ends_with("WARN") &&
        (boost::icontains(message, "error") || boost::icontains(message, "premature"));
    const bool is_error = head.ends_with(" ERR") || head.ends_with("FATL") || is_grave_warning;
    return is_error ? plain_message(message) : "";
}

}  // namespace

LoggedFaults read_logged_faults(const CheckRequest& request) {
    const json::array& tolerated = request.parameters.at("tolerate").as_array();
    const auto note = [&](std::string& first, const std::string& message) {
        const auto excuses = [&](const json::value& part) {
            return message.find(part.as_string()) != std::string::npos;
        };
        if (first.empty() && std::ranges::none_of(tolerated, excuses)) {
            first = message;
        }
    };

    LoggedFaults faults;
    bool is_in_traceback = false;
    for_each_line(request.stderr_log, [&](std::string_view line) {
        if (line.ends_with("Traceback (most recent call last):")) {
            is_in_traceback = true;
        } else if (is_in_traceback && !line.starts_with(' ')) {
            is_in_traceback = false;
            note(faults.exception, plain_message(line));
        } else {
            note(faults.error, error_in(line));
        }
    });
    return faults;
}

}  // namespace tenon::paraview
