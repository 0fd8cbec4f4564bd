#pragma once

#include <map>
#include <string>
#include <vector>

#include "tenon/sdk/fault.hpp"
#include "tenon/support/process.hpp"
#include "tenon/support/scratch.hpp"

namespace tenon::test {

/// What `tenon run --json` gave.
struct RunReply : Finished {
    json::value reply;
    Path directory;  ///< Empty if the document was refused.

    /// "succeeded" counts the cases that this call executed.
    int count(std::string_view status) const;

    bool up_to_date() const { return reply.at("up_to_date").as_bool(); }

    Fault fault(std::size_t index = 0) const;

    /// A JSON file of the run.
    json::value record(const std::string& path) const;

    json::value trace(const std::string& node_id) const;

    /// The bytes at a path below a case's outputs/.
    std::string output(const std::string& node_id, const std::string& path) const;

    /// The ids of the cases with that status, sorted, with a space between them.
    std::string cases_with(std::string_view status) const;
};

/// A scratch folder in which the real program runs.
class Project : public Scratch {
public:
    Project();

    /// Given to every call.
    std::map<std::string, std::string> env;

    Invocation invocation(std::vector<std::string> arguments) const;
    Finished tenon(std::vector<std::string> arguments) const;

    /// Runs a document, by default "flow.yaml".
    RunReply run(std::vector<std::string> options = {},
                 const std::string& document = "flow.yaml") const;

    /// The same, and the test ends unless the run succeeds.
    RunReply run_ok(std::vector<std::string> options = {},
                    const std::string& document = "flow.yaml") const;

    /// The test ends unless `tenon verify --strict` passes.
    void require_verifies(const Path& run) const;

    /// Runs a script in bash here. The test ends unless it exits with 0.
    std::string shell(const std::string& script) const;

    /// Copies in the files of a folder of examples/.
    void copy_example(const std::string& name) const;
};

RunReply to_run_reply(Finished finished);

}  // namespace tenon::test
