#pragma once

#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

/// A node that runs a script, and whose output `out` is the file of that name.
struct Shell {
    std::string name;
    std::string script;
    std::string with;  ///< Further fields, as the inside of a YAML flow map.
    std::string keys;  ///< Further node keys, likewise.
};

/// A project whose flow.yaml is made of such nodes.
struct Flow : Project {
    /// `top` is YAML for the top of the document.
    void define(const std::vector<Shell>& nodes, const std::string& top = "") const;

    /// Runs it, and gives the ids of the cases that were executed.
    std::string executed(const std::vector<std::string>& options = {}) const;

    /// The reasons in the trace of a case of the latest run, a line each.
    std::string reasons(const std::string& node_id) const;

    /// The output of a case of the latest run.
    std::string out(const std::string& node_id) const;

    /// The absolute path of a file of the project, quoted for a script.
    std::string quoted(const Path& name) const;

    /// The one run that is named run.tmp-<id>.
    Path interrupted_run() const;

    /// Whether the process whose id a step wrote to this file is still there.
    bool is_alive(const Path& pid_file) const;
};

}  // namespace tenon::test
