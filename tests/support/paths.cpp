#include "tenon/support/paths.hpp"

#include <cstdlib>
#include <iostream>

namespace tenon::test {

Path source_directory() {
    return TENON_SOURCE;
}

Path build_directory() {
    return TENON_BUILD;
}

Path test_data_or_skip(const std::string& folder) {
    constexpr int skipped = 77;

    const char* data = std::getenv("TENON_TEST_DATA");
    if (data == nullptr || *data == '\0') {
        std::cout << "skipped: TENON_TEST_DATA does not name a folder that holds " << folder
                  << '\n';
        std::cout.flush();
        std::_Exit(skipped);
    }
    return Path(data) / folder;
}

}  // namespace tenon::test
