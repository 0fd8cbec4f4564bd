#pragma once

#include <string>
#include <vector>

#include "tenon/report/run_evidence.hpp"

namespace tenon::report {

struct Page {
    std::string html;
    std::vector<std::string> left_out;  ///< What it does not show, as it tells its reader.
};

/// One self-contained HTML file, with at most `media_limit` bytes of images and video. It does not
/// depend on where the run lies, or on the time.
Page make_page(const RunEvidence& run, std::uint64_t media_limit);

}  // namespace tenon::report
