#pragma once

#include <fmt/format.h>

#include "tenon/sdk/file.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::evidence {

/// Parses the text of a record of a run. Throws INVALID_RECORD with the path, also for a version
/// that this Tenon does not know.
template <class Record>
Record parse_record_file(std::string_view text, const Path& path) {
    try {
        auto record = parse_record<Record>(text);
        if constexpr (requires { record.version; }) {
            if (record.version != Record().version) {
                throw Error("INVALID_RECORD", fmt::format("its version is '{}', not '{}'",
                                                          record.version, Record().version));
            }
        }
        return record;
    } catch (const Error& error) {
        throw Error(Fault{.code = "INVALID_RECORD",
                          .message = fmt::format("cannot read {}: {}", path.string(), error.what()),
                          .path = path.string()});
    }
}

/// Reads one, following no link.
template <class Record>
Record read_record_file(const Path& path) {
    return parse_record_file<Record>(File::open(path, Links::refuse).read_all(), path);
}

/// For a record that only informs: nothing if it is missing or damaged.
template <class Record>
std::optional<Record> read_record_if_sound(const Path& path) {
    try {
        if (!status_of(path).is_file()) {
            return std::nullopt;
        }
        return read_record_file<Record>(path);
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace tenon::evidence
