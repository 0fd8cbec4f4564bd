#include "example.hpp"

namespace tenon::test {

Example::Example(const std::string& name) {
    copy_example(name);
    first = again();
    require_verifies(first.directory);
}

RunReply Example::again(std::vector<std::string> options) const {
    return run_ok(std::move(options), "study.yaml");
}

void Example::expect_up_to_date() const {
    const RunReply second = again();
    BOOST_TEST(second.up_to_date());
    BOOST_TEST(second.directory == first.directory);
}

double number_at(const json::value& map, std::string_view key) {
    return map.at(key).to_number<double>();
}

}  // namespace tenon::test
