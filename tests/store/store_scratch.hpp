#pragma once

#include <functional>
#include <map>
#include <string>

#include "tenon/store/capture.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/scratch.hpp"

namespace tenon::test {

/// A schema for "demo/1", with further members such as `"title": "x"`.
std::string demo_schema(std::string_view members = {});

store::Capture demo_capture(std::string_view members = {});
store::ExactCapture demo_exact(std::string name, std::string_view members = {});

/// "schemas/<sha256>.json" of `demo_capture(members)`.
std::string demo_object(std::string_view members = {});

/// For BOOST_TEST: the action throws that code, with the part in its message.
boost::test_tools::assertion_result fails_with(std::string_view code, std::string_view part,
                                               const std::function<void()>& action);

/// The same for INVALID_SCHEMA_SNAPSHOT.
boost::test_tools::assertion_result is_invalid(std::string_view part,
                                               const std::function<void()>& action);

/// A scratch folder in which to build stores and damage them.
class StoreScratch : public Scratch {
public:
    store::Captured capture(const Path& directory, std::string_view members = {}) const;

    /// The schema that a directory's reference names.
    std::string schema_of(const Path& directory) const;

    json::value json_of(const Path& file) const;
    void edit(const Path& file, const std::function<void(json::object&)>& change) const;

    /// Writes a schema as it is and a reference that fits it, with none of a capture's checks.
    void forge(const Path& directory, std::string_view bytes) const;

    /// A Tenon run with one case, and with payload and records named like references.
    void make_tenon_run(const Path& run) const;

    void link(const Path& name, const Path& target) const;

    /// Moves a file or a directory out of the way and leaves a link to it.
    void replace_by_link(const Path& name) const;

    void remove(const Path& name) const;

    /// Each path below a directory, with its bytes, inode and change time.
    std::map<std::string, std::string> state_of(const Path& directory) const;

    /// The messages of `inspect`'s faults, a line each.
    std::string faults_in(const Path& root) const;
};

}  // namespace tenon::test
