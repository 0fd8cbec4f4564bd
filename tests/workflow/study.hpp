#pragma once

#include <map>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "tenon/support/checks.hpp"
#include "tenon/support/scratch.hpp"
#include "tenon/workflow/graph.hpp"

namespace tenon::test {

/// A document, and the lines that `Study::run` gives for it.
struct Story {
    std::string document;
    std::string transcript;
};

/// A document with a '»' at the place of its one fault.
struct Mistake {
    std::string document;
    std::string code;
    std::string message;  ///< A part of it.
    std::string hint;     ///< Likewise.
};

/// A scratch folder in which documents over the echo route are loaded and run, with no process.
/// A document that does not start with `version` or a brace is the rest of a workflow.
class Study : public Scratch {
public:
    /// All but the document is the test's to set.
    workflow::LoadRequest request;

    /// Decides in which order the cases that are ready finish.
    unsigned seed = 1;

    /// Reads, expands and checks. Throws the faults.
    void load(const std::string& document, int threads = 1);

    /// Loads and runs. Each case gives a line that starts with a line feed: its id, and then its
    /// values and files or why it has none. Faults of axes follow.
    std::string run(const std::string& document);

    /// Of the last run, as CSV that starts with a line feed.
    std::string results() const;

    /// The step of a case that ran.
    const workflow::Step& step(const std::string& id) const { return steps_.at(id); }

    const workflow::Workflow& workflow() const { return *workflow_; }

    workflow::Graph& graph() { return *graph_; }

    /// Loads a document that has a '»' at the place of each fault, and tests those places.
    std::vector<Fault> refusal(const std::string& marked);

    void expect(const std::vector<Story>& stories);
    void expect_refused(const std::vector<Mistake>& mistakes);

private:
    workflow::Outcome perform(workflow::VertexId vertex);
    workflow::Outcome execute(workflow::VertexId vertex, const workflow::Step& step);
    void finish(workflow::VertexId vertex);

    std::optional<workflow::Workflow> workflow_;
    std::optional<workflow::Graph> graph_;
    std::map<std::string, workflow::Step> steps_;
    std::map<workflow::VertexId, std::string> remarks_;
    std::string axis_faults_;
};

}  // namespace tenon::test
