#pragma once

#include "tenon/sdk/path.hpp"

namespace tenon::test {

Path source_directory();
Path build_directory();

/// A folder of the public conformance suites under TENON_TEST_DATA. Without it the whole test file
/// ends here and CTest reports it as skipped, so give such tests a file of their own.
Path test_data_or_skip(const std::string& folder);

}  // namespace tenon::test
