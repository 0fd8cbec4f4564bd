#include "flow.hpp"

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::test {

void Flow::define(const std::vector<Shell>& nodes, const std::string& top) const {
    std::string text = fmt::format("version: tenon.workflow/1\n{}\nnodes:\n", top);
    for (const Shell& node : nodes) {
        text += fmt::format(
            "  {}: {{route: tenon.command/1, with: {{shell: {}, outputs: {{out: out}}, {}}}, "
            "{}}}\n",
            node.name, compact_json(json::value(node.script)), node.with, node.keys);
    }
    write("flow.yaml", text);
}

std::string Flow::executed(const std::vector<std::string>& options) const {
    const RunReply reply = run_ok(options);
    return reply.up_to_date() ? "" : reply.cases_with("succeeded");
}

std::string Flow::reasons(const std::string& node_id) const {
    const json::value trace = parse_json(read("outputs/latest/nodes/" + node_id + "/trace.json"));

    std::string lines;
    for (const json::value& reason : trace.at("reasons").as_array()) {
        lines += (lines.empty() ? "" : "\n") + std::string(reason.as_string());
    }
    return lines;
}

std::string Flow::out(const std::string& node_id) const {
    return read("outputs/latest/nodes/" + node_id + "/outputs/out");
}

std::string Flow::quoted(const Path& name) const {
    return "'" + path(name).string() + "'";
}

Path Flow::interrupted_run() const {
    std::vector<Path> runs;
    for (const DirectoryEntry& entry : list_directory(path("outputs"))) {
        if (entry.name.starts_with("run.tmp-")) {
            runs.push_back(path("outputs") / entry.name);
        }
    }

    BOOST_TEST_REQUIRE(runs.size() == 1U);
    return runs.front();
}

bool Flow::is_alive(const Path& pid_file) const {
    // An orphan that has ended stays a zombie for as long as nobody reaps it.
    const std::string state =
        shell(fmt::format("cat /proc/{}/stat 2>/dev/null || true", trimmed(read(pid_file))));
    return !state.empty() && state.find(") Z ") == std::string::npos;
}

}  // namespace tenon::test
