#pragma once

#include <string>
#include <vector>

#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

/// What a call with --json gave.
struct Reply : Finished {
    /// A part of the reply, as JSON text.
    std::string at(std::string_view pointer) const {
        return compact_json(json().at_pointer(pointer));
    }
};

/// Its scripts have the program as $TENON, and its temporary directory is `tmp`.
struct ComparingProject : Project {
    ComparingProject() {
        shell("mkdir tmp");
        env["TMPDIR"] = path("tmp").string();
        env["TENON"] = (build_directory() / "bin/tenon").string();
    }

    Reply ask(std::vector<std::string> arguments) const {
        arguments.emplace_back("--json");
        return {tenon(std::move(arguments))};
    }

    /// A workflow in which each `command` stands for that route.
    void write_workflow(std::string text, const std::string& name = "flow.yaml") const {
        constexpr std::string_view word = "route: command";
        while (text.find(word) != std::string::npos) {
            text.replace(text.find(word), word.size(), "route: tenon.command/1");
        }
        write(name, "version: tenon.workflow/1\n" + text);
    }

    /// The standard output of a call, with each run of spaces as one.
    std::string shown(std::vector<std::string> arguments) const {
        std::string text;
        for (const char character : tenon(std::move(arguments)).out) {
            if (character != ' ' || !text.ends_with(' ')) {
                text += character;
            }
        }
        return text;
    }
};

}  // namespace tenon::test
