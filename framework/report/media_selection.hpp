#pragma once

#include <string>
#include <vector>

#include "tenon/report/run_evidence.hpp"

namespace tenon::report {

struct ShownMedia {
    std::uint64_t case_ = 0;  ///< Its place among the cases.
    std::string output;
    std::string file;  ///< Its own name.
    std::string media_type;
    std::uint64_t content = 0;  ///< Its place among the contents.
};

BOOST_DESCRIBE_STRUCT(ShownMedia, (), (case_, output, file, media_type, content))

struct MediaSelection {
    std::vector<ShownMedia> shown;      ///< In case order.
    std::vector<std::string> contents;  ///< The bytes of each distinct file.
    std::vector<std::string> left_out;  ///< Sentences for the reader.
};

/// Reads the images and videos that fit `limit` bytes. The outputs take turns, so each has its
/// first file shown before any has its second. Throws FILE_CHANGED for a file without its digest.
MediaSelection select_media(const RunEvidence& run, std::uint64_t limit);

}  // namespace tenon::report
