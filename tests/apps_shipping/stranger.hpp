#pragma once

#include <string>

#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

/// A folder outside the checkout, with a home of its own. Its scripts have SOURCE and BUILD.
class Stranger : public Project {
public:
    Stranger();

    /// Runs and verifies the example study that was installed in a prefix, with its program.
    void check_study_runs_from(const std::string& prefix) const;

    /// `program` is a build of examples/embedding, and `examples` the folder that it came from.
    void check_embedding(const std::string& program, const std::string& examples) const;
};

}  // namespace tenon::test
