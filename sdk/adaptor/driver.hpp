#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tenon/sdk/protocol.hpp"

// For adaptors that run a driver: a script in the application's own language.
//
// The driver reads the step's fields from `driver_request_file`, so no value ever becomes code.
// Its last act is to write `driver_report_file`, as one of:
//
//     {"complete": true, "values": {"mass": 2.5}}
//     {"error": "model.m:3: 'x' undefined"}
//
// Whatever the application exits with, a step without a complete report has failed.

namespace tenon {

constexpr const char* driver_request_file = "tenon-request.json";
constexpr const char* driver_report_file = "tenon-report.json";

/// The output that retains the report. A user's output has no dot in its name.
constexpr const char* driver_report_output = "report.json";

struct DriverReport {
    bool complete = false;
    std::string error;  ///< In the application's own words.
    json::object values;
    json::object details;  ///< For the adaptor's own checks. These do not become values.
};

BOOST_DESCRIBE_STRUCT(DriverReport, (), (complete, error, values, details))

/// File name -> text, as `DRIVER` in CMake embeds them.
using DriverFiles = std::map<std::string, std::string>;

/// Has the plan write files into the step's folder "tenon-driver".
void add_driver_files(Plan& plan, const DriverFiles& files);

/// A plan that writes the driver, writes `fields` as its request, and retains its report. The
/// caller adds the command and the outputs.
Plan driver_plan(const json::object& fields, const DriverFiles& driver);

/// The script that the application must run after `python_driver_plan`.
constexpr const char* python_driver_start = "tenon-driver/start.py";

/// `driver_plan` with a driver in Python, whose tenon_main.py defines `main(request, report)`; see
/// tenon_driver.py. It may import its other files, `tenon_driver` and `tenon_script`.
Plan python_driver_plan(const json::object& fields, const DriverFiles& driver);

/// A report that is missing or cannot be read is one with an error.
DriverReport read_driver_report(const CheckRequest& request);

/// The same from the file itself, for an `execute` hook.
DriverReport read_driver_report(const Path& file);

/// A `check` hook: the check "driver", and the report's values.
Verdict judge_driver_report(const CheckRequest& request);

/// A `diagnose` hook: the report's error, or the end of the logs if the driver never finished.
Diagnosis diagnose_driver(const CheckRequest& request);

}  // namespace tenon
