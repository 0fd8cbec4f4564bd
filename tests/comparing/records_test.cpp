#include <fnmatch.h>

#include <algorithm>
#include <csignal>

#include <fmt/format.h>

#include "comparing_project.hpp"
#include "tenon/registry/schema.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(records_tests)

namespace {

/// A pattern of paths, and the version of the records there. Empty for what is no record of
/// Tenon's: payloads, logs, and documents, which `verify` holds to their retained schemas.
using FileKinds = std::vector<std::pair<std::string, std::string>>;

const FileKinds store_files = {{"schemas/index.json", "schemaxis.schema-index/1"},
                               {"schemas/*", ""}};

const FileKinds cache_files = {{"*/manifest.json", "tenon.cache-entry/1"},
                               {"*/meta.json", "tenon.cache-meta/1"},
                               {"*/reads.json", "tenon.reads/1"},
                               {"*/outputs/index.json", "tenon.node-outputs/1"},
                               {"*/outputs/*", ""},
                               {"*/logs/*.log", ""}};

/// The published schemas let formats grow. These refuse any field that they do not describe.
void close_schema(json::value& schema) {
    if (!schema.is_object()) {
        return;
    }
    for (json::key_value_pair& member : schema.get_object()) {
        close_schema(member.value());
    }
    if (schema.get_object().contains("properties")) {
        schema.get_object()["additionalProperties"] = false;
    }
}

class RecordSurvey : public ComparingProject {
public:
    RecordSurvey() {
        const json::value listed = ask({"schema", "records"}).json();
        for (const json::value& kind : listed.at("records").as_array()) {
            const std::string version(kind.at("version").as_string());
            json::value schema = tenon({"schema", version}).json();
            close_schema(schema);
            kinds_[version] = {{"schema", std::move(schema)}, {"records", json::object()}};
        }
    }

    void add_record(const std::string& version, const std::string& place, std::string_view text) {
        kinds_.at(version).at("records").as_object()[place] = parse_record_json(text);
    }

    /// Each file's kind is the one that the run's own run.schema.json gives.
    void add_run(const Path& run) {
        FileKinds files = store_files;
        const json::value listed = parse_json(read(run / "run.schema.json"));
        for (const auto& [key, folder] : {std::pair("run_files", ""), {"node_files", "nodes/*/"}}) {
            for (const json::value& file : listed.at(key).as_array()) {
                const json::value* version = file.as_object().if_contains("version");
                files.emplace_back(folder + as_pattern(file.at("path").as_string().c_str()),
                                   version != nullptr ? version->as_string().c_str() : "");
            }
        }
        for (const char* payload : {"nodes/*/inputs/*/*", "nodes/*/outputs/*", "nodes/*/work/*"}) {
            files.emplace_back(payload, "");
        }
        add_folder(path(run), files);
    }

    void add_folder(const Path& folder, const FileKinds& files) {
        for (const DirectoryEntry& entry : list_below(folder)) {
            if (entry.type != FileType::file) {
                continue;
            }
            const auto kind = std::ranges::find_if(files, [&](const auto& file) {
                // A final star also takes in what lies deeper.
                const int flags = FNM_PATHNAME | (file.first.ends_with("/*") ? FNM_LEADING_DIR : 0);
                return ::fnmatch(file.first.c_str(), entry.name.c_str(), flags) == 0;
            });
            if (kind == files.end()) {
                unknown_ += entry.name + " is of no known kind\n";
            } else if (!kind->second.empty()) {
                add_file(kind->second, folder / entry.name);
            }
        }
    }

    std::string kinds_without_records() const {
        std::string versions;
        for (const json::key_value_pair& kind : kinds_) {
            if (kind.value().at("records").as_object().empty()) {
                versions += std::string(kind.key()) + '\n';
            }
        }
        return versions;
    }

    std::string own_objections() const {
        std::string objections = unknown_;
        for (const json::key_value_pair& kind : kinds_) {
            const registry::Schema schema = registry::Schema::compile(kind.value().at("schema"));
            for (const json::key_value_pair& record : kind.value().at("records").as_object()) {
                for (const registry::Violation& violation : schema.validate(record.value())) {
                    objections += fmt::format("{}: {}: {}\n", record.key_c_str(), violation.pointer,
                                              violation.message);
                }
            }
        }
        return objections;
    }

    std::string pythons_objections() const {
        const Path script = source_directory() / "tests/comparing/validate.py";
        write("kinds.json", message_text(kinds_));
        return shell(fmt::format("{} '{}' kinds.json", system_python, script.string()));
    }

private:
    static std::string as_pattern(std::string path) {
        if (const std::size_t start = path.find('<'); start != std::string::npos) {
            path.replace(start, path.find('>') + 1 - start, "*");
        }
        return path;
    }

    void add_file(const std::string& version, const Path& file) {
        const std::string text = read(file);
        if (file.extension() != ".jsonl") {
            add_record(version, file.string(), text);
            return;
        }

        int number = 0;
        for (const std::string_view line : split_lines(text)) {
            add_record(version, fmt::format("{}:{}", file.string(), ++number), line);
        }
    }

    json::object kinds_;
    std::string unknown_;
};

constexpr const char* varied_workflow =
    R"(inputs: {pause: 0, note: {type: file, default: data/a.txt}}
axes: {part: {table: parts.csv}}
nodes:
  make:
    route: command
    timeout: 1m
    resources: {memory: 1M, named: {licence: 1}}
    inherit_env: [TENON]
    pass_env: [HOME]
    secrets: [TOKEN]
    depends: [parts.csv]
    with:
      files: {data: data, big: {path: parts.csv, retain: false}}
      env: {W: "${{ axes.part.width }}"}
      shell: 'mkdir d; cp data/a.txt d; ln -s a.txt d/b; echo "{\"w\": $W, \"l\": [1]}" > v.json'
      outputs: {folder: d, values: v.json}
      values: v.json
    require: [values.w < 2]
  nested: {workflow: inner.yaml, with: {given: "${{ nodes.make.outputs.values }}"}}
  broken: {route: command, retries: 1, observe: false, with: {shell: touch left; cat parts.csv}}
  late: {route: command, timeout: 0.1s, with: {argv: [sleep, "60"]}}
  absent: {route: command, if: "false", with: {argv: ["true"]}}
  circuit: {route: tenon.ngspice/1, with: {netlist: divider.cir}}
  pause:
    route: command
    inherit_env: [MARK]
    with: {env: {S: "${{ inputs.pause }}"}, shell: touch $MARK; sleep $S}
)";

}  // namespace

BOOST_FIXTURE_TEST_CASE(every_record_of_varied_runs_fits_its_schema, RecordSurvey) {
    write("data/a.txt", "a");
    write("parts.csv", "width,name\n1,small\n2,large\n");
    write("divider.cir", "divider\nV1 a 0 1\nR1 a 0 1k\n.op\n.end\n");
    write_workflow(R"(inputs: {given: {type: file}}
nodes:
  copy: {route: command, with: {files: {g: "${{ inputs.given }}"}, argv: [cp, g, o], outputs: {o: o}}}
)",
                   "inner.yaml");
    write_workflow(varied_workflow);
    env["TOKEN"] = "hunter-two";
    env["MARK"] = path("mark").string();

    const RunReply first = run({"--resource", "licence=1"});
    const RunReply cached = run({"--resource", "licence=1"});
    for (const char* status : {"succeeded", "cached", "failed", "timed_out", "skipped"}) {
        BOOST_TEST_REQUIRE(cached.count(status) > 0, status << cached.out);
    }

    shell("rm mark");
    Process process(
        invocation({"run", "flow.yaml", "--json", "--only", "pause", "--set=pause=60"}));
    BOOST_TEST_REQUIRE(eventually([&] { return exists("mark"); }));
    ::kill(process.id(), SIGINT);
    const RunReply cancelled = to_run_reply(process.wait());
    BOOST_TEST(cancelled.count("cancelled") == 1);

    shell(R"(openssl genpkey -algorithm ed25519 -out key.pem
             $TENON promote outputs/latest circuit vectors shared.csv
             $TENON sign outputs/latest --key key.pem
             $TENON export outputs/latest copy --ro-crate)");
    const json::value envelope = parse_json(read("copy/signatures.intoto.jsonl"));
    write("payload", envelope.at("payload").as_string());
    add_record("tenon.statement/1", "payload", shell("base64 -d payload"));

    for (const Path& directory : {first.directory, cached.directory, cancelled.directory}) {
        add_run(directory);
    }
    add_run("copy");
    add_folder(path("outputs/cache"), cache_files);

    BOOST_TEST(kinds_without_records() == "");
    BOOST_TEST(own_objections() == "");
    BOOST_TEST(pythons_objections() == "");
}

BOOST_FIXTURE_TEST_CASE(an_unknown_file_field_or_status_is_noticed, RecordSurvey) {
    write("flow.yaml", "version: tenon.command/1\nargv: [\"true\"]\n");
    const Path run = run_ok().directory;
    write(run / "notes.json", "{}");

    json::value trace = parse_json(read(run / "nodes/command/trace.json"));
    trace.at("status") = "fine";
    trace.at("plugin").as_object()["colour"] = "red";
    write(run / "nodes/command/trace.json", compact_json(trace));
    add_run(run);

    BOOST_TEST(contains(own_objections(), "notes.json is of no known kind"));
    for (const std::string& objections : {own_objections(), pythons_objections()}) {
        BOOST_TEST(contains(objections, "colour"));
        BOOST_TEST(contains(objections, "status"));
    }
}

BOOST_AUTO_TEST_SUITE_END()
