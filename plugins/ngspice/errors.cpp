#include "errors.hpp"

#include <algorithm>
#include <span>

#include "cards.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ngspice {
namespace {

/// A message that means failure, in lower case.
struct ErrorSign {
    std::string_view text;
    bool starts_line = false;
    int further_lines = 0;  ///< How many lines after it belong to it, at most.
    bool only_explains = false;
};

constexpr ErrorSign standard_error_signs[] = {
    {.text = "error on line", .starts_line = true, .further_lines = 2},
    {.text = "pperror", .starts_line = true, .further_lines = 1},
    {.text = "error", .starts_line = true},
    {.text = "fatal", .starts_line = true},
    {.text = "internal error", .starts_line = true},
    {.text = "doanalyses:", .starts_line = true},
    {.text = "singular matrix"},
    {.text = "simulation(s) aborted"},
    {.text = "simulation not started"},
    {.text = "no such command available"},
    {.text = "is not available or has zero length"},
    {.text = "no such file or directory"},
    {.text = "instance line, ignored"},
    {.text = "netlist line no.", .starts_line = true, .further_lines = 1, .only_explains = true},
};

/// A script prints what it likes here, so only ngspice's very words count.
constexpr ErrorSign standard_output_signs[] = {
    {.text = "message: cannot open file"},
    {.text = "message: error"},
};

class ErrorSearch {
public:
    ErrorSearch(const json::array& tolerated, bool has_failed)
        : tolerated_(tolerated), has_failed_(has_failed) {}

    std::string first_in(const Path& log, std::span<const ErrorSign> signs) {
        for_each_line(log, [&](std::string_view line) { take(trimmed(line), signs); });
        end_message();
        return message_;
    }

private:
    void take(std::string_view line, std::span<const ErrorSign> signs) {
        constexpr std::size_t longest_line = 300;

        if (lines_left_ > 0 && !line.empty()) {
            message_ += ' ' + shortened(line, longest_line);
            --lines_left_;
            return;
        }

        end_message();
        if (!message_.empty()) {
            return;
        }

        const std::string lower = lower_case(line);
        const auto sign =
            std::ranges::find_if(signs, [&](const ErrorSign& each) { return shows(lower, each); });
        if (sign != signs.end()) {
            message_ = shortened(line, longest_line);
            lines_left_ = std::max(sign->further_lines, line.ends_with(':') ? 1 : 0);
            is_open_ = true;
        }
    }

    bool shows(const std::string& line, const ErrorSign& sign) const {
        const std::size_t offset = line.find(sign.text);
        const bool matches = sign.starts_line ? offset == 0 : offset != std::string::npos;
        return matches && (has_failed_ || !sign.only_explains);
    }

    void end_message() {
        lines_left_ = 0;
        if (!std::exchange(is_open_, false)) {
            return;
        }

        const std::string lower = lower_case(message_);
        const auto is_in_message = [&](const json::value& text) {
            return lower.find(lower_case(text.as_string())) != std::string::npos;
        };
        if (std::ranges::any_of(tolerated_, is_in_message)) {
            message_.clear();
        }
    }

    const json::array& tolerated_;
    bool has_failed_;
    std::string message_;
    bool is_open_ = false;
    int lines_left_ = 0;
};

}  // namespace

std::string first_error(const CheckRequest& request, bool has_failed) {
    ErrorSearch search(request.parameters.at("tolerate").as_array(), has_failed);

    // A model that cannot read its file says so on standard output, before the errors it causes.
    const std::string error = search.first_in(request.stdout_log, standard_output_signs);
    return error.empty() ? search.first_in(request.stderr_log, standard_error_signs) : error;
}

}  // namespace tenon::ngspice
