#include "circuit.hpp"

#include <cmath>

#include <fmt/format.h>

namespace tenon::test {

void Circuit::describe(const std::string& cards, const std::string& fields) const {
    write("circuit.cir", "A test circuit\n" + cards + ".end\n");
    write("flow.yaml", "version: tenon.ngspice/1\nnetlist: circuit.cir\n" + fields);
}

void Circuit::describe_divider(const std::string& cards, const std::string& fields) const {
    describe(cards + divider_cards, fields + divider_values);
}

json::object Circuit::values() const {
    return run_ok().trace("ngspice").at("values").as_object();
}

Fault Circuit::fault(int status) const {
    const RunReply reply = run();
    BOOST_TEST_REQUIRE(reply.status == status, reply.out << reply.err);
    return reply.fault();
}

json::array result_rows(const RunReply& run) {
    return run.record("results.json").at("rows").as_array();
}

boost::test_tools::assertion_result is_near(const json::value& found, double expected,
                                            double share) {
    boost::test_tools::assertion_result result(found.is_number() &&
                                               std::abs(found.to_number<double>() - expected) <=
                                                   share * std::abs(expected));

    result.message() << fmt::format("expected {}, found {}", expected, compact_json(found));
    return result;
}

}  // namespace tenon::test
