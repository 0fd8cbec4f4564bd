#include "log.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/ranges.h>

#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::calculix {
namespace {

constexpr std::size_t most_complaints = 2;
constexpr std::size_t longest_complaint = 400;

/// CalculiX goes on without a misspelt keyword or option, such as a load or NLGEOM.
constexpr std::array<std::string_view, 2> grave_warnings = {"Card image cannot be",
                                                            "parameter not recognized"};

std::string single_spaced(std::string_view text) {
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    return fmt::to_string(fmt::join(words, " "));
}

/// A message runs from *ERROR or *WARNING to a blank line, or to the next of its kind that does
/// not merely quote the card.
class LogReader {
public:
    explicit LogReader(const json::array& tolerated) : tolerated_(tolerated) {}

    void take(std::string_view line) {
        const std::string_view text = trimmed(line);
        const bool is_start = text.starts_with("*ERROR") || text.starts_with("*WARNING") ||
                              text.starts_with("*INFO") ||
                              text.starts_with("Fortran runtime error");
        const bool quotes_card = text.ends_with("Card image:");

        if (text.empty() || (is_start && !quotes_card)) {
            finish_message();
        }
        if ((is_start || !message_.empty()) && message_.size() < longest_complaint) {
            message_ += fmt::format(" {}", quotes_card && !message_.empty() ? "Card image:" : text);
        }
        has_finished_ = has_finished_ || text == "Job finished";
    }

    void finish_message() {
        const std::string message = single_spaced(std::exchange(message_, {}));
        const auto is_in_message = [&](std::string_view part) {
            return message.find(part) != std::string::npos;
        };
        const auto is_tolerance = [&](const json::value& part) {
            return is_in_message(part.as_string());
        };

        const bool is_grave = message.starts_with("*ERROR") || message.starts_with("Fortran") ||
                              std::ranges::any_of(grave_warnings, is_in_message);
        if (is_grave && complaints_.size() < most_complaints &&
            std::ranges::none_of(tolerated_, is_tolerance)) {
            const char* advice = message.starts_with("*WARNING") ? " (see `tolerate`)" : "";
            complaints_.push_back(valid_utf8(shortened(message, longest_complaint)) + advice);
        }
    }

    LogSummary summary() const {
        return {fmt::to_string(fmt::join(complaints_, "; ")), has_finished_};
    }

private:
    const json::array& tolerated_;
    std::string message_;
    std::vector<std::string> complaints_;
    bool has_finished_ = false;
};

}  // namespace

LogSummary read_logs(const CheckRequest& request) {
    LogReader reader(request.parameters.at("tolerate").as_array());
    for (const Path& log : {request.stdout_log, request.stderr_log}) {
        for_each_line(log, [&](std::string_view line) { reader.take(line); });
        reader.finish_message();
    }
    return reader.summary();
}

}  // namespace tenon::calculix
