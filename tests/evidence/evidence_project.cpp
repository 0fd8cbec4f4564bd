#include "evidence_project.hpp"

#include <algorithm>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::test {
namespace {

constexpr const char* varied_workflow = R"(version: tenon.workflow/1
axes:
  n: [1, 2]
nodes:
  make:
    route: tenon.command/1
    with:
      files: {seed.txt: seed.txt}
      env: {N: "${{ axes.n }}"}
      shell: |
        echo "making $N"
        mkdir -p tree/empty
        cp seed.txt 'tree/back\slash'
        echo "$N" > tree/schema.snapshot.json
        echo "{\"twice\": $((2 * N))}" > index.json
      outputs: {tree: tree}
      values: index.json
    require: [values.twice < 4]
  use:
    route: tenon.command/1
    with:
      files: {tree: "${{ nodes.make.outputs.tree }}"}
      shell: cat tree/schema.snapshot.json > used.txt
      outputs: {used: used.txt}
  fail:
    route: tenon.command/1
    retries: 1
    with:
      shell: echo left > behind.txt; echo sorry >&2; exit 3
  inner:
    workflow: inner.yaml
)";

constexpr const char* inner_workflow = R"(version: tenon.workflow/1
nodes:
  copy:
    route: sample.kept/1
    with: {input: seed.txt}
values:
  bytes: ${{ nodes.copy.values.bytes }}
)";

constexpr const char* outside_check = R"(
import hashlib, json, pathlib, sys
import jsonschema

run = pathlib.Path(sys.argv[1])
references = [*run.glob("schema.snapshot.json"), *run.glob("nodes/*/schema.snapshot.json")]
for path in references:
    reference = json.loads(path.read_bytes())
    stored = (path.parent / reference["root"] / reference["schema"]).read_bytes()
    assert hashlib.sha256(stored).hexdigest() == reference["sha256"], path
    assert len(stored) == reference["bytes"], path
    assert reference["authored"] == (path.parent == run), path

    schema = json.loads(stored)
    document = json.loads((path.parent / "authored.json").read_bytes())
    assert document["version"] == reference["documentVersion"], path
    jsonschema.Draft202012Validator.check_schema(schema)
    jsonschema.Draft202012Validator(schema).validate(document)
print(len(references))
)";

}  // namespace

std::string VerifyReply::summary() const {
    std::string text;
    for (const Fault& fault : faults) {
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", fault.code, fault.path);
    }
    return status == 0 && faults.empty() ? "ok" : text;
}

bool VerifyReply::names(const std::string& file) const {
    return status == 1 && std::ranges::any_of(faults, [&](const Fault& fault) {
               return fault.path == file && fault.message.find(file) != std::string::npos;
           });
}

EvidenceProject::EvidenceProject() {
    env["TENON_PLUGIN_PATH"] = samples_library().string();
}

Path EvidenceProject::samples_library() {
    return build_directory() / "tests/plugins/samples.so";
}

VerifyReply EvidenceProject::verify(const Path& run, std::vector<std::string> options) const {
    options.insert(options.begin(), {"verify", run.string(), "--json"});
    const Finished finished = tenon(std::move(options));
    BOOST_TEST_REQUIRE(finished.status < 2, finished.out << finished.err);

    const json::value reply = finished.json();
    return {.status = finished.status,
            .rechecked = reply.at("rechecked").to_number<int>(),
            .faults = from_json<std::vector<Fault>>(reply.at("faults")),
            .warnings = from_json<std::vector<Fault>>(reply.at("warnings"))};
}

void EvidenceProject::replace(const Path& file, std::string_view bytes) const {
    remove_tree(path(file));
    write(file, bytes);
}

RunReply EvidenceProject::run_varied_workflow() const {
    write("seed.txt", "seed\n");
    write("inner.yaml", inner_workflow);
    write("flow.yaml", varied_workflow);

    RunReply reply = run();
    BOOST_TEST_REQUIRE(reply.status == 1, reply.out << reply.err);
    BOOST_TEST_REQUIRE(reply.cases_with("failed") == "fail make@n=2");
    BOOST_TEST_REQUIRE(reply.cases_with("skipped") == "use@n=2");
    return reply;
}

int EvidenceProject::check_without_tenon(const Path& run) const {
    const Finished summed =
        run_program({.argv = {"sha256sum", "--quiet", "-c", "SHA256SUMS"}, .directory = path(run)});
    BOOST_TEST_REQUIRE(summed.status == 0, summed.out << summed.err);

    const Finished validated =
        run_program({.argv = {system_python, "-c", outside_check, path(run).string()}});
    BOOST_TEST_REQUIRE(validated.status == 0, validated.err);
    return std::stoi(validated.out);
}

}  // namespace tenon::test
