#pragma once

#include <string>
#include <string_view>

#include "tenon/registry/loader.hpp"
#include "tenon/support/scratch.hpp"

namespace tenon::test {

/// One step of a route that takes `rows`, whose hooks are called in this process.
class RowStep {
public:
    /// `fields` is JSON. With `csv`, that is staged under the name which `rows` gives.
    RowStep(const std::string& provider, std::string_view fields, std::string_view csv = {});

    /// "pointer: message (hint)" for the first fault found before the run, or empty.
    std::string refusal() const;

    registry::Inspection inspect() const;

    /// Gives the bytes of the output.
    std::string execute() const;

    Verdict check() const;

    const Path& output() const { return output_.location; }

    const Scratch& scratch() const { return scratch_; }

private:
    Scratch scratch_;
    std::string route_;
    registry::LoadedPlugin plugin_;
    json::object parameters_;
    std::vector<registry::Violation> violations_;
    std::vector<InputFile> inputs_;
    OutputFile output_;
};

}  // namespace tenon::test
