#include "tenon/sdk/path.hpp"

#include <unistd.h>

#include <array>

#include "tenon/sdk/file.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(path_tests)

BOOST_AUTO_TEST_CASE(a_path_that_cannot_be_resolved_is_named) {
    std::array<int, 2> ends{};
    BOOST_TEST_REQUIRE(::pipe(ends.data()) == 0);
    const Descriptor reading(ends[0]);
    const Descriptor writing(ends[1]);

    const std::string path = "/dev/fd/" + std::to_string(reading.get());
    BOOST_TEST(fault_of([&] { resolved_path(path); }).path == path);
}

BOOST_AUTO_TEST_SUITE_END()
