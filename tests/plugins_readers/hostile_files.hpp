#pragma once

#include <functional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::test {

using ReadBytes = std::function<void(std::string_view)>;

struct BadFile {
    std::string bytes;
    std::string code;
    std::string message;  ///< A part of it.
};

/// With a few bytes changed, dropped or repeated. `alphabet` has the bytes to put in.
std::string mutated(std::string file, std::string_view alphabet, std::mt19937& random);

void check_bad_files(const std::vector<BadFile>& files, const ReadBytes& read);

/// Each shorter start of the file is DAMAGED_FILE.
void check_every_cut_is_refused(std::string_view file, const ReadBytes& read);

/// Each mutation is read, or is refused with one of the readers' own faults. Both must happen.
void check_mutations(const std::string& file, std::string_view alphabet, const ReadBytes& read);

}  // namespace tenon::test
