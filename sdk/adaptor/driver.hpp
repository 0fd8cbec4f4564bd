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

/// A plan that writes `fields` as the request and retains the report. The caller adds the driver,
/// the command and the outputs.
Plan driver_plan(const json::object& fields);

/// The script that the application must run after `python_driver_plan`.
constexpr const char* python_driver_start = "tenon-driver/start.py";

/// `driver_plan` with a driver in Python. `main` defines `main(request, report)`; see
/// tenon_driver.py. It may import `tenon_driver`, `tenon_script` and `modules` (file name -> text).
Plan python_driver_plan(const json::object& fields, std::string_view main,
                        const std::map<std::string, std::string_view>& modules = {});

/// A report that is missing or cannot be read is one with an error.
DriverReport read_driver_report(const CheckRequest& request);

/// The same from the file itself, for an `execute` hook.
DriverReport read_driver_report(const Path& file);

/// A `check` hook: the check "driver", and the report's values.
Verdict judge_driver_report(const CheckRequest& request);

/// A `diagnose` hook: the report's error, or the end of the logs if the driver never finished.
Diagnosis diagnose_driver(const CheckRequest& request);

}  // namespace tenon
