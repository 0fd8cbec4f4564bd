#pragma once

#include <string>

#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

struct UnrulyProject : Project {
    /// A sanitizer would take the plugins' crashes for findings, and its search for leaks never
    /// ends when a plugin calls `exit` on the observed thread.
    UnrulyProject() { env["LSAN_OPTIONS"] = "handle_segv=0:detect_leaks=0"; }

    /// The bytes of one of the builds of unruly.c.
    static std::string unruly_bytes(const std::string& build = "sound") {
        return read_file(build_directory() / "tests/unruly" / (build + ".so"));
    }

    /// Writes plugins/<name>.so, and gives the path by which Tenon names it.
    std::string add_plugin(const std::string& name,
                           const std::string& bytes = unruly_bytes()) const {
        return resolved_path(write("plugins/" + name + ".so", bytes)).string();
    }

    /// Loading is remembered, so the bundled plugins never meet the short deadline.
    void shorten_deadline() {
        tenon({"routes"});
        env["TENON_PLUGIN_DEADLINE"] = "1";
    }
};

}  // namespace tenon::test
