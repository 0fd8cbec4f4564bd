#include "sharing_project.hpp"

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::test {
namespace {

constexpr const char* making_node = R"(
nodes:
  make:
    route: tenon.command/1
    with:
      env: {N: "${{ axes.n }}"}
      shell: |
        echo "made $N" > out.txt
        echo "{\"n\": $N}" > values.json
        mkdir -p tree/empty
        cp out.txt 'tree/é back\slash'
        cp out.txt tree/run.sh
        chmod +x tree/run.sh
      outputs: {out: out.txt, tree: tree}
      values: values.json
)";

constexpr const char* rewriting_script = R"(
import hashlib, pathlib, sys

run = pathlib.Path(sys.argv[1])
records = [path for path in run.rglob("*.json") if "schemas" not in path.parts]
digest = lambda data: hashlib.sha256(data).hexdigest().encode()

changes = [(sys.argv[2].encode(), sys.argv[3].encode())]
while changes:
    old, new = changes.pop(0)
    for path in records:
        before = path.read_bytes()
        if old in before:
            path.unlink()
            path.write_bytes(before.replace(old, new))
            changes.append((digest(before), digest(path.read_bytes())))

    seal = (run / "SHA256SUMS").read_bytes()
    (run / "SHA256SUMS").unlink()
    (run / "SHA256SUMS").write_bytes(seal.replace(old, new) if len(old) == 64 else seal)
)";

}  // namespace

SharingProject::SharingProject() {
    run_over("{n: [1, 2]}");
}

Path SharingProject::run_over(const std::string& axes, const std::string& node_keys) const {
    write("flow.yaml", fmt::format("version: tenon.workflow/1\naxes: {}{}    {}\n", axes,
                                   making_node, node_keys));

    const RunReply reply = run();
    BOOST_TEST_REQUIRE(reply.status < 2, reply.out << reply.err);
    return reply.directory;
}

std::string SharingProject::outcome(Words arguments) const {
    arguments.emplace_back("--json");
    const Finished finished = tenon(std::move(arguments));
    if (finished.status == 0) {
        return "ok";
    }

    auto fault = from_json<Fault>(finished.json().at("faults").at(0));
    const std::string top = resolved_path(directory()).string() + '/';
    if (fault.path.starts_with(top)) {
        fault.path.erase(0, top.size());
    }
    return fmt::format("{} {}{}{}", finished.status, fault.code, fault.path.empty() ? "" : " ",
                       fault.path);
}

json::value SharingProject::reply_to(Words arguments) const {
    arguments.emplace_back("--json");
    const Finished finished = tenon(std::move(arguments));
    BOOST_TEST_REQUIRE(finished.status == 0, finished.out << finished.err);
    return finished.json();
}

void SharingProject::make_key(const std::string& name) const {
    shell(
        fmt::format("openssl genpkey -algorithm ed25519 -out {0}.pem\n"
                    "openssl pkey -in {0}.pem -pubout -out {0}.pub",
                    name));
}

void SharingProject::edit(const Path& file, const std::string& from, const std::string& to) const {
    std::string text = read(file);
    const std::size_t place = text.find(from);
    BOOST_TEST_REQUIRE(place != std::string::npos, file << " lacks " << from);

    remove_tree(path(file));
    write(file, text.replace(place, from.size(), to));
}

void SharingProject::rewrite(const Path& run, const std::string& from,
                             const std::string& to) const {
    const std::string seal = read(run / "SHA256SUMS");
    const Finished finished = run_program(
        {.argv = {system_python, "-c", rewriting_script, path(run).string(), from, to}});
    BOOST_TEST_REQUIRE(finished.status == 0, finished.err);
    BOOST_TEST_REQUIRE(read(run / "SHA256SUMS") != seal, "no record holds " << from);
}

std::string SharingProject::state_of(const std::string& folder) const {
    return shell(fmt::format("find {} -printf '%p %C@\\n' | sort", folder));
}

}  // namespace tenon::test
