#pragma once

#include <string>
#include <vector>

#include "tenon/support/project.hpp"

namespace tenon::test {

/// What `tenon verify --json` gave.
struct VerifyReply {
    int status = 0;
    int rechecked = 0;
    std::vector<Fault> faults;
    std::vector<Fault> warnings;

    /// "ok", or "<code> <path>" for each fault, with a comma between them.
    std::string summary() const;

    /// Whether it failed with a fault whose path and message both name the file.
    bool names(const std::string& file) const;
};

/// A project in which the routes of tests/test_plugins are installed.
class EvidenceProject : public Project {
public:
    EvidenceProject();

    static Path samples_library();

    VerifyReply verify(const Path& run, std::vector<std::string> options = {}) const;

    /// Gives one name new bytes, and leaves its other links as they are.
    void replace(const Path& file, std::string_view bytes) const;

    /// Runs a workflow with each kind of case and of payload. It fails, as two of its cases do.
    RunReply run_varied_workflow() const;

    /// The test ends unless `sha256sum -c` passes, and python3-jsonschema finds that each retained
    /// schema accepts the document beside its reference. Returns how many references there are.
    int check_without_tenon(const Path& run) const;
};

}  // namespace tenon::test
