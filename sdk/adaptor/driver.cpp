#include "tenon/sdk/adaptor/driver.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

constexpr std::uint64_t driver_report_limit = 64UL << 20;

bool has_driver_report(const CheckRequest& request) {
    return std::ranges::find(request.outputs, driver_report_output, &OutputFile::name) !=
           request.outputs.end();
}

std::string last_log_lines(const Path& log) {
    constexpr std::uint64_t bytes_searched = 2048;
    constexpr std::size_t most_lines = 4;

    const std::string tail = valid_utf8(read_tail(log, bytes_searched));
    std::vector<std::string_view> lines;
    for (const std::string_view line : split_lines(tail)) {
        if (!trimmed(line).empty()) {
            lines.push_back(trimmed(line));
        }
    }

    const std::size_t shown = std::min(lines.size(), most_lines);
    return fmt::to_string(fmt::join(std::span(lines).last(shown), "\n"));
}

std::string unfinished_driver_message(const CheckRequest& request) {
    std::string said = last_log_lines(request.stderr_log);
    if (said.empty()) {
        said = last_log_lines(request.stdout_log);
    }

    const std::string message = "the application stopped before the work was done";
    return said.empty() ? message : message + ", after saying: " + said;
}

}  // namespace

void add_driver_files(Plan& plan, const DriverFiles& files) {
    for (const auto& [name, text] : files) {
        plan.files["tenon-driver/" + name] = text;
    }
}

Plan driver_plan(const json::object& fields, const DriverFiles& driver) {
    Plan plan{.files = {{driver_request_file, compact_json(fields) + '\n'}},
              .outputs = {{.name = driver_report_output,
                           .path = driver_report_file,
                           .kind = ContentKind::file}},
              .has_values = true};
    add_driver_files(plan, driver);
    return plan;
}

Plan python_driver_plan(const json::object& fields, const DriverFiles& driver) {
    Plan plan = driver_plan(fields, driver);
    add_driver_files(plan, {{"start.py", std::string(embedded::start_py)},
                            {"tenon_driver.py", std::string(embedded::tenon_driver_py)},
                            {"tenon_script.py", std::string(embedded::tenon_script_py)}});

    // The order of a set of texts, and with it many a result, would differ from run to run.
    plan.env["PYTHONHASHSEED"] = "0";
    return plan;
}

DriverReport read_driver_report(const Path& file) {
    DriverReport report;
    try {
        json::value tree = parse_json(read_file(file, driver_report_limit));
        normalise_numbers(tree);
        report = from_json<DriverReport>(tree);
    } catch (const Error& error) {
        return {.error = "the driver's report cannot be read: " + error.fault().message};
    }

    if (!report.complete && report.error.empty()) {
        report.error = "the driver's report is not complete";
    }
    return report;
}

DriverReport read_driver_report(const CheckRequest& request) {
    if (!has_driver_report(request)) {
        return {.error = unfinished_driver_message(request)};
    }
    return read_driver_report(request.output(driver_report_output));
}

Verdict judge_driver_report(const CheckRequest& request) {
    DriverReport report = read_driver_report(request);
    if (!report.error.empty()) {
        return {.checks = {{.name = "driver", .message = std::move(report.error)}}};
    }
    return {.checks = {{.name = "driver", .passed = true}}, .values = std::move(report.values)};
}

Diagnosis diagnose_driver(const CheckRequest& request) {
    return {read_driver_report(request).error};
}

}  // namespace tenon
