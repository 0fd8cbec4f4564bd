#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

// The steps that the tests of every adaptor share.

namespace tenon::test {

/// A model or a document that must not succeed.
struct BadCase {
    std::string fields;                        ///< Of a standalone document.
    std::map<std::string, std::string> files;  ///< Written first. They stay for later cases.
    std::string message;                       ///< A part of the first fault's message or hint.
};

/// Gives the damaged bytes of an output.
using Damage = std::function<std::string(std::string)>;

std::string first_half(std::string bytes);

/// A project whose document, "flow.yaml", uses one adaptor.
class AdaptorProject : public Project {
public:
    /// `provider` is that of the route "tenon.<provider>/1".
    explicit AdaptorProject(std::string provider) : provider_(std::move(provider)) {}

    /// Writes a standalone document with these lines below its version.
    void describe(const std::string& fields) const;

    /// Replaces the first `from` in a file. The test ends if there is none.
    void edit(const std::string& file, const std::string& from, const std::string& to) const;

    /// Puts another Python first on PATH, with a library that cannot even start.
    void put_broken_python_first();

    /// Writes the example that the route declares, and runs it. The test ends unless it succeeds.
    RunReply run_example() const;

    /// Each is refused before anything runs.
    void check_refused(const std::vector<BadCase>& cases) const;

    /// Each runs and fails.
    void check_failed(const std::vector<BadCase>& cases) const;

    /// After a run that succeeded.
    void check_second_run_executes_nothing(const std::string& document = "flow.yaml") const;

    /// The route's `check` passes on a case of the run, and fails once that output is damaged.
    /// `verify` would stop at the digest, so this calls the plugin itself.
    /// "name/file" is a file in an output that is a directory.
    void check_damage_fails(const RunReply& run, const std::string& node_id,
                            const std::string& output, const Damage& damage = first_half) const;

    /// The fault for a missing application names its package.
    void check_missing_application(const std::string& package) const;

    /// Exports the run, empties the project, and verifies the copy without the application.
    void check_export_verifies_alone(const RunReply& run) const;

private:
    std::string route() const { return "tenon." + provider_ + "/1"; }

    json::value description() const;
    Finished tenon_without_application(std::vector<std::string> arguments) const;
    void check_bad_cases(const std::vector<BadCase>& cases, int status) const;

    std::string provider_;
};

json::object values_of(const RunReply& run, const std::string& node_id);

/// Where the bytes of a case's output are, by the output's name.
Path output_of(const RunReply& run, const std::string& node_id, const std::string& output);

/// The rows of a run's results.json.
json::array rows_of(const RunReply& run);

/// Both runs have outputs, and they are the same byte for byte.
void check_same_outputs(const RunReply& first, const RunReply& second);

/// Whether a number is within a share of the expected one. For BOOST_TEST, which then shows both.
boost::test_tools::assertion_result is_close(const json::value& found, double expected,
                                             double share = 1e-9);

}  // namespace tenon::test
