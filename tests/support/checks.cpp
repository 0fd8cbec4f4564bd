#include "tenon/support/checks.hpp"

namespace tenon::test {

std::vector<Fault> faults_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.faults();
    }
    BOOST_FAIL("no fault was thrown");
    return {};
}

Fault fault_of(const std::function<void()>& action) {
    return faults_of(action).front();
}

boost::test_tools::assertion_result contains(std::string_view text, std::string_view part) {
    boost::test_tools::assertion_result result(text.find(part) != std::string_view::npos);
    result.message() << "'" << part << "' is not in: " << text;
    return result;
}

}  // namespace tenon::test
