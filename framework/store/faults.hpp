#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::store {

constexpr std::string_view invalid_snapshot = "INVALID_SCHEMA_SNAPSHOT";
constexpr std::string_view snapshot_exists = "SCHEMA_SNAPSHOT_EXISTS";
constexpr std::string_view storage_error = "SCHEMA_STORAGE_ERROR";
constexpr std::string_view storage_busy = "SCHEMA_STORAGE_BUSY";
constexpr std::string_view invalid_bundle = "INVALID_SCHEMA_BUNDLE";

/// "<path>: <problem>".
Fault fault_at(const Path& path, std::string_view problem, std::string hint = {},
               std::string_view code = invalid_snapshot);

/// The two faults of a place that an export cannot have, with the codes that `promote` and `report`
/// give them: DESTINATION_EXISTS and RESERVED_DESTINATION.
Error destination_exists(const Path& destination);
Error destination_in_source(const Path& destination);

/// Throws INVALID_SCHEMA_SNAPSHOT with no place, for `checking` to add one.
[[noreturn]] void refuse(std::string problem, std::string hint = {});

/// Call inside a `catch`. See the two templates below.
[[noreturn]] void rethrow_checked(const Path& path, std::string_view code, std::string_view hint);
[[noreturn]] void rethrow_io_as(std::string_view code);

/// Runs checks of one file's content. Whatever they refuse gets the code, and the path and the
/// hint unless it has its own. A failure of the file system stays IO_ERROR.
template <class Checks>
auto checking(const Path& path, const Checks& checks, std::string_view hint = {},
              std::string_view code = invalid_snapshot) {
    try {
        return checks();
    } catch (const Error&) {
        rethrow_checked(path, code, hint);
    }
}

/// Runs an operation, giving any failure of the file system the code.
template <class Operation>
auto reporting_io_as(std::string_view code, const Operation& operation) {
    try {
        return operation();
    } catch (const std::exception&) {
        rethrow_io_as(code);
    }
}

}  // namespace tenon::store
