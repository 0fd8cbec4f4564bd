#include "log.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "errors.hpp"
#include "layout.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ngspice {
namespace {

constexpr const char* unfinished_message =
    "ngspice did not come to the end of its commands: look for an `if`, a loop or a .control block "
    "that is not closed";

struct Reading {
    std::string_view name;
    std::string_view value;
};

/// A measurement is printed as its name, padded to 20 columns, "=" and two spaces or more. `print`
/// leaves one space.
std::optional<Reading> reading_in(std::string_view line) {
    constexpr std::size_t name_width = 20;

    const std::size_t equals = line.find("=  ");
    const std::string_view name = line.substr(0, std::min(line.find(' '), equals));
    if (name.empty() || equals != std::max(name.size(), name_width) ||
        trimmed(line.substr(0, equals)) != name) {
        return std::nullopt;
    }

    const std::string_view rest = trimmed(line.substr(equals + 1));
    return Reading{.name = name, .value = rest.substr(0, rest.find(' '))};
}

/// What standard output says.
class Transcript {
public:
    explicit Transcript(const Path& log) {
        for_each_line(log, [this](std::string_view line) { take(line); });
    }

    bool has_finished() const { return has_finished_; }

    bool has_analysed() const { return has_analysed_; }

    /// A measurement that was made several times is a list.
    json::object values() const {
        json::object values;
        for (const json::key_value_pair& entry : readings_) {
            const json::array& readings = entry.value().get_array();
            values[entry.key()] = readings.size() == 1 ? readings.front() : readings;
        }
        return values;
    }

    /// Empty if every measurement gave a number.
    std::string measurement_failure() const {
        const auto is_missing = [&](const std::string& name) { return !readings_.contains(name); };
        const auto missing = std::ranges::find_if(expected_, is_missing);

        if (!failure_.empty() || missing == expected_.end()) {
            return failure_;
        }
        return fmt::format(
            "ngspice never made the measurement '{}': its analysis did not run, or was not the "
            "last of a `run`",
            *missing);
    }

private:
    void take(std::string_view line) {
        if (line == finished_mark) {
            has_finished_ = true;
        } else if (line.starts_with("Doing analysis at")) {
            has_analysed_ = true;
        } else if (line.starts_with(expected_mark)) {
            expected_.emplace_back(trimmed(line.substr(std::strlen(expected_mark))));
        } else if (const std::optional<Reading> reading = reading_in(line)) {
            take_reading(*reading);
        }
    }

    void take_reading(const Reading& reading) {
        const std::optional<double> number = parse_double(reading.value);

        if (reading.name.starts_with(exact_prefix)) {
            refine(reading.name.substr(std::strlen(exact_prefix)), number);
        } else if (number) {
            json::value& readings = readings_.emplace(reading.name, json::array()).first->value();
            readings.get_array().push_back(normal_number(*number));
        } else if (failure_.empty()) {
            failure_ = fmt::format("the measurement '{}' gave '{}'", reading.name,
                                   shortened(reading.value, 40));
        }
    }

    /// A name may mean something else in an expression, so the two must agree as far as both go.
    void refine(std::string_view name, std::optional<double> exact) {
        constexpr double printed_precision = 1e-6;

        json::value* readings = readings_.if_contains(name);
        if (readings == nullptr || !exact) {
            return;
        }

        json::value& latest = readings->get_array().back();
        if (std::abs(latest.to_number<double>() - *exact) <= printed_precision * std::abs(*exact)) {
            latest = normal_number(*exact);
        }
    }

    bool has_finished_ = false;
    bool has_analysed_ = false;
    std::vector<std::string> expected_;
    json::object readings_;
    std::string failure_;
};

std::string completion_failure(const Transcript& transcript) {
    if (!transcript.has_finished()) {
        return unfinished_message;
    }
    if (!transcript.has_analysed()) {
        return "ngspice ran no analysis: the netlist needs one, such as .op, .ac or .tran";
    }
    return {};
}

Check check_named(std::string name, const std::string& failure) {
    return {.name = std::move(name), .passed = failure.empty(), .message = failure};
}

}  // namespace

Verdict judge_logs(const CheckRequest& request) {
    const Transcript transcript(request.stdout_log);

    // What follows an error is its consequence, and would only hide it.
    Verdict verdict{.values = transcript.values()};
    for (const Check& check : {check_named("no errors", first_error(request, false)),
                               check_named("finished", completion_failure(transcript)),
                               check_named("measurements", transcript.measurement_failure())}) {
        verdict.checks.push_back(check);
        if (!check.passed) {
            break;
        }
    }
    return verdict;
}

Diagnosis diagnose_logs(const CheckRequest& request) {
    constexpr std::size_t last_lines_size = 200;

    // ngspice says this when it goes on past the commands, without having met their `quit`.
    const bool is_unfinished =
        read_tail(request.stderr_log, last_lines_size).ends_with("no simulations run\n");

    const std::string error = first_error(request, true);
    return {.message = error.empty() && is_unfinished ? unfinished_message : error};
}

}  // namespace tenon::ngspice
