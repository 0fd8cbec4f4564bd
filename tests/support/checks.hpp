#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "tenon/sdk/fault.hpp"

namespace tenon::test {

/// The faults that `action` throws. The test ends if it throws none.
std::vector<Fault> faults_of(const std::function<void()>& action);

/// The first of them.
Fault fault_of(const std::function<void()>& action);

/// For BOOST_TEST, which then shows the text that lacks the part.
boost::test_tools::assertion_result contains(std::string_view text, std::string_view part);

}  // namespace tenon::test
