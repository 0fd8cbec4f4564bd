#pragma once

#include <set>
#include <string>
#include <string_view>

#include "tenon/sdk/protocol.hpp"

namespace tenon::runtime {

/// Finds a likely cause of a failure: a file that the step wanted, which lies beside the document
/// but was not staged.
struct UndeclaredFileSearch {
    Path work;
    Path folder;
    const Plan& plan;

    /// Paths in its directory that the step was seen to ask for.
    std::set<std::string> asked_for;

    /// The end of its logs.
    std::string said;

    /// Empty if there is no such file.
    std::string hint() const;
};

}  // namespace tenon::runtime
