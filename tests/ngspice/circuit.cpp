#include "circuit.hpp"

namespace tenon::test {

void Circuit::describe_circuit(const std::string& cards, const std::string& fields) const {
    write("circuit.cir", "A test circuit\n" + cards + ".end\n");
    describe("netlist: circuit.cir\n" + fields);
}

void Circuit::describe_divider(const std::string& cards, const std::string& fields) const {
    describe_circuit(cards + divider_cards, fields + divider_values);
}

json::object Circuit::values() const {
    return values_of(run_ok(), "ngspice");
}

Fault Circuit::fault(int status) const {
    const RunReply reply = run();
    BOOST_TEST_REQUIRE(reply.status == status, reply.out << reply.err);
    return reply.fault();
}

}  // namespace tenon::test
