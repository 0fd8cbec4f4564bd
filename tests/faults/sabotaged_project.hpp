#pragma once

#include <string>
#include <vector>

#include "saboteur/sabotage.h"
#include "tenon/support/project.hpp"

namespace tenon::test {

/// How a sabotaged command ended.
struct Struck : Finished {
    int calls = 0;     ///< That the kind of sabotage applies to.
    std::string call;  ///< The one that was struck, with its path. Empty if there were too few.
};

/// A small study with a source, an observed read, a directory, a log, values and a gather. Every
/// command runs under the saboteur, which keeps account of what has been synced.
class SabotagedProject : public Project {
public:
    SabotagedProject();

    /// Changes what the study must give. `edition` is part of the source.
    void edit_source(const std::string& edition);

    Struck sabotaged(const std::vector<std::string>& arguments, sabotage_kind kind, int call) const;

    /// What the study's last node must leave in its output `all`.
    std::string right_result() const;

    const Path& sync_journal() const { return journal_; }

private:
    void arm(sabotage_kind kind, int call) const;

    Scratch outside_;
    Path journal_ = outside_.path("journal");
    std::string edition_;
};

/// The directories named run-<id>.
std::vector<Path> finished_runs(const Project& project);

}  // namespace tenon::test
