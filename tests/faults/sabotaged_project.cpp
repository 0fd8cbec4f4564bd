#include "sabotaged_project.hpp"

#include <cstring>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::test {
namespace {

constexpr const char* study = R"(version: tenon.workflow/1
axes:
  n: [1, 2]
nodes:
  part:
    route: tenon.command/1
    with:
      files: {in: source.txt}
      env: {N: "${{ axes.n }}", OBSERVED: "@FOLDER@/observed.txt"}
      shell: |
        echo "part $N"
        mkdir folder
        read -r word < in
        read -r observed < "$OBSERVED"
        echo "$N $word $observed" > folder/line
        echo "{\"twice\": $((N * 2))}" > values.json
      outputs: {folder: folder}
      values: values.json
  constant:
    route: tenon.command/1
    with:
      shell: echo constant > out
      outputs: {out: out}
  join:
    route: tenon.command/1
    with:
      files:
        parts: "${{ all(nodes.part.outputs.folder) }}"
        constant: "${{ nodes.constant.outputs.out }}"
      env: {SUM: "${{ sum(all(nodes.part.values.twice)) }}"}
      shell: echo "$SUM" | cat parts/*/line constant - > all
      outputs: {all: all}
)";

template <std::size_t size>
void copy_text(char (&field)[size], const std::string& text) {
    text.copy(field, size - 1);
}

}  // namespace

SabotagedProject::SabotagedProject() {
    std::string document = study;
    const std::string_view mark = "@FOLDER@";
    write("flow.yaml", document.replace(document.find(mark), mark.size(), directory().string()));
    write("observed.txt", "seen\n");
    edit_source("first");

    env["LD_PRELOAD"] = (build_directory() / "tests/lib/saboteur.so").string();
    env["TENON_SABOTAGE"] = outside_.path("state").string();
    env["TMPDIR"] = outside_.directory().string();
    arm(SABOTAGE_IO_ERROR, 0);
}

void SabotagedProject::edit_source(const std::string& edition) {
    edition_ = edition;
    write("source.txt", edition + '\n');
}

Struck SabotagedProject::sabotaged(const std::vector<std::string>& arguments, sabotage_kind kind,
                                   int call) const {
    arm(kind, call);
    const Finished finished = tenon(arguments);

    sabotage state{};
    std::memcpy(&state, outside_.read("state").data(), sizeof state);
    arm(SABOTAGE_IO_ERROR, 0);
    return {finished, state.calls, state.struck};
}

std::string SabotagedProject::right_result() const {
    return fmt::format("1 {0} seen\n2 {0} seen\nconstant\n6\n", edition_);
}

void SabotagedProject::arm(sabotage_kind kind, int call) const {
    sabotage state{.kind = kind, .strike_at = call};
    copy_text(state.folder, directory().string());
    copy_text(state.journal, journal_.string());

    // A new file, so that a worker which outlives a killed command stays under the old orders.
    remove_tree(outside_.path("state"));
    outside_.write("state", {reinterpret_cast<const char*>(&state), sizeof state});
}

std::vector<Path> finished_runs(const Project& project) {
    const Path root = project.path("outputs");

    std::vector<Path> runs;
    for (const DirectoryEntry& entry : list_directory(root)) {
        if (entry.name.starts_with("run-")) {
            runs.push_back(root / entry.name);
        }
    }
    return runs;
}

}  // namespace tenon::test
