#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

/// A project whose document sweeps `square` over three sides, the last of which fails.
struct CommandProject : Project {
    CommandProject() {
        write("flow.yaml", R"(version: tenon.workflow/1
inputs: {unit: mm, limit: 3}
axes:
  side: [1, 2, 3]
nodes:
  square:
    route: tenon.command/1
    with:
      env: {SIDE: "${{ axes.side }}", UNIT: "${{ inputs.unit }}", LIMIT: "${{ inputs.limit }}"}
      shell: |
        echo "side $SIDE $UNIT"
        if [ "$SIDE" = "$LIMIT" ]; then echo "too large" >&2; exit 4; fi
        echo "{\"area\": $((SIDE * SIDE))}" > values.json
      values: values.json
  total:
    route: tenon.command/1
    with:
      env: {SUM: "${{ sum(all(nodes.square.values.area)) }}"}
      shell: echo "$SUM" > total.txt
      outputs: {total: total.txt}
)");
        env["TENON"] = (build_directory() / "bin/tenon").string();
    }

    /// The text of a call that must succeed.
    std::string text(std::vector<std::string> arguments) const {
        const Finished finished = tenon(std::move(arguments));
        BOOST_TEST_REQUIRE(finished.status == 0, finished.out << finished.err);
        return finished.out;
    }

    /// One part of its reply with --json, as JSON text.
    std::string part(std::vector<std::string> arguments, std::string_view pointer) const {
        arguments.emplace_back("--json");
        return compact_json(parse_json(text(std::move(arguments))).at_pointer(pointer));
    }

    /// All that a call shows on a terminal. The file "screen" has it meanwhile.
    std::string on_a_terminal(const std::string& words) const {
        return shell(
            fmt::format(R"(script -qfc '"$TENON" {}' /dev/null </dev/null | tee screen)", words));
    }

    /// "<exit code> <fault code>: <message> (<hint>)" of a call that is refused.
    std::string refusal(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "--json");
        const Finished finished = tenon(std::move(arguments));
        const json::object fault = finished.json().at_pointer("/faults/0").as_object();

        const auto field = [&](std::string_view key) {
            return fault.contains(key) ? std::string(fault.at(key).as_string()) : std::string();
        };
        return fmt::format("{} {}: {} ({})", finished.status, field("code"), field("message"),
                           field("hint"));
    }
};

}  // namespace tenon::test
