#pragma once

#include "tenon/support/adaptor_checks.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

/// A copy of a folder of examples/, in which study.yaml has run and been verified.
class Example : public Project {
public:
    explicit Example(const std::string& name);

    RunReply first;

    /// Runs it again, and the test ends unless that succeeds.
    RunReply again(std::vector<std::string> options = {}) const;

    void expect_up_to_date() const;
};

double number_at(const json::value& map, std::string_view key);

}  // namespace tenon::test
