#pragma once

#include <string>
#include <vector>

#include "timeline.hpp"

namespace tenon::premiere {

struct CsvFile {
    std::string name;  ///< Of its output.
    std::string text;

    std::string path() const { return name + ".csv"; }
};

/// The same files for any timeline: sequences, clips, markers and media.
std::vector<CsvFile> csv_files(const Timeline& timeline);

}  // namespace tenon::premiere
