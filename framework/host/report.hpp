#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tenon/host/host.hpp"

namespace tenon::host {

struct VerifiedRun;

struct ReportOptions {
    /// A file, which is replaced, or a directory to put it in. By default the run's parent.
    std::optional<Path> destination;

    /// For the images and videos together, in bytes.
    std::uint64_t media_limit = std::uint64_t{16} << 20;
};

struct WrittenReport {
    Path report;
    Path run;
    Digest seal;
    std::uint64_t bytes = 0;
    std::vector<std::string> left_out;  ///< What the page does not show, as it tells its reader.
    std::vector<Fault> warnings;        ///< What verifying the run had to do without.
};

BOOST_DESCRIBE_STRUCT(WrittenReport, (), (report, run, seal, bytes, left_out, warnings))

/// Verifies a run or an export, and writes its report as one HTML file, whole or not at all.
/// Throws NOT_A_RUN, RESERVED_DESTINATION, IO_ERROR, or the faults of a damaged run.
WrittenReport write_report(const Host& host, const Path& run, const ReportOptions& options = {});

/// The text of ro-crate-metadata.json. It is the same for a run and for each export of it.
std::string ro_crate_metadata(const VerifiedRun& run);

}  // namespace tenon::host
