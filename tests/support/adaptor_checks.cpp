#include "tenon/support/adaptor_checks.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cmath>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/abi.h"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/protocol.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::test {
namespace {

std::string text_at(const json::value& record, std::string_view key) {
    return std::string(record.at(key).as_string());
}

CheckRequest check_request_of(const RunReply& run, const std::string& node_id) {
    const std::string node = "nodes/" + node_id;
    const Path directory = run.directory / node;

    CheckRequest request{.parameters = run.record(node + "/resolved_params.json").as_object(),
                         .stdout_log = directory / "stdout.log",
                         .stderr_log = directory / "stderr.log",
                         .recorded_directory = text_at(run.trace(node_id), "recorded_directory")};

    const json::value inputs = run.record(node + "/inputs/index.json");
    for (const json::value& input : inputs.at("inputs").as_array()) {
        request.inputs.push_back({.name = text_at(input, "name"),
                                  .location = directory / "inputs" / text_at(input, "path")});
    }

    const json::value outputs = run.record(node + "/outputs/index.json");
    for (const json::value& output : outputs.at("outputs").as_array()) {
        request.outputs.push_back({.name = text_at(output, "name"),
                                   .path = text_at(output, "declared_path"),
                                   .location = directory / "outputs" / text_at(output, "path")});
    }
    return request;
}

bool plugin_check_passes(const std::string& library, const std::string& route,
                         const CheckRequest& request) {
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    BOOST_TEST_REQUIRE(handle != nullptr, "cannot load " << library);
    const auto* plugin = static_cast<const tenon_plugin*>(dlsym(handle, "tenon_plugin_entry"));

    const std::string message = message_text(request);
    const tenon_hook check = plugin->find_hook(route.c_str(), "check");
    tenon_bytes bytes{};
    const int status = check(route.c_str(), {message.data(), message.size()}, &bytes);
    const std::string reply(bytes.data, bytes.size);
    plugin->release(bytes);

    return status == TENON_OK &&
           std::ranges::all_of(parse_record<Verdict>(reply).checks, &Check::passed);
}

std::string output_digests(const RunReply& run) {
    const json::value index = run.record("outputs/index.json");

    std::string lines;
    for (const json::value& output : index.at("outputs").as_array()) {
        lines += fmt::format("{} {}\n", text_at(output, "path"), text_at(output, "sha256"));
    }
    return lines;
}

}  // namespace

std::string first_half(std::string bytes) {
    bytes.resize(bytes.size() / 2);
    return bytes;
}

void AdaptorProject::describe(const std::string& fields) const {
    write("flow.yaml", fmt::format("version: {}\n{}\n", route(), fields));
}

void AdaptorProject::edit(const std::string& file, const std::string& from,
                          const std::string& to) const {
    BOOST_TEST_REQUIRE(contains(read(file), from));
    write(file, boost::replace_first_copy(read(file), from, to));
}

void AdaptorProject::put_broken_python_first() {
    shell(R"(v=$(basename $(realpath /usr/bin/python3)); mkdir -p other/bin other/lib/$v/lib-dynload
             touch other/lib/$v/os.py; cp /bin/false other/bin/$v; cp /bin/false other/bin/python3)");
    env["PATH"] = path("other/bin").string() + ":/usr/bin:/bin";
}

RunReply AdaptorProject::run_example() const {
    const json::value described = description();
    for (const json::key_value_pair& file : described.at("example").as_object()) {
        write(std::string(file.key()), file.value().as_string());
    }
    return run_ok({}, "example.yaml");
}

void AdaptorProject::check_refused(const std::vector<BadCase>& cases) const {
    check_bad_cases(cases, 2);
}

void AdaptorProject::check_failed(const std::vector<BadCase>& cases) const {
    check_bad_cases(cases, 1);
}

void AdaptorProject::check_second_run_executes_nothing(const std::string& document) const {
    const RunReply second = run_ok({}, document);
    BOOST_TEST(second.count("succeeded") == 0, second.err);
    BOOST_TEST(second.up_to_date());
}

void AdaptorProject::check_damage_fails(const RunReply& run, const std::string& node_id,
                                        const std::string& output, const Damage& damage) const {
    const std::string library = text_at(description(), "plugin");
    CheckRequest request = check_request_of(run, node_id);
    BOOST_TEST_REQUIRE(plugin_check_passes(library, route(), request));

    const std::string name = output.substr(0, output.find('/'));
    const auto file = std::ranges::find(request.outputs, name, &OutputFile::name);
    BOOST_TEST_REQUIRE((file != request.outputs.end()), "there is no output " << name);

    const Scratch damaged;
    const Path copy = damaged.path(file->location.filename());
    boost::filesystem::copy(file->location, copy, boost::filesystem::copy_options::recursive);
    file->location = copy;

    const Path victim = copy.string() + output.substr(name.size());
    damaged.write(victim, damage(read_file(victim)));
    BOOST_TEST(!plugin_check_passes(library, route(), request),
               "the check passes although the output " << output << " is damaged");
}

void AdaptorProject::check_missing_application(const std::string& package) const {
    const RunReply refused =
        to_run_reply(tenon_without_application({"run", "flow.yaml", "--json"}));

    BOOST_TEST(refused.fault().code == "APPLICATION_MISSING");
    BOOST_TEST(contains(refused.fault().hint, package));
}

void AdaptorProject::check_export_verifies_alone(const RunReply& run) const {
    const Scratch elsewhere;
    const std::string copy = elsewhere.path("copy").string();
    const Finished exported = tenon({"export", run.directory.string(), copy});
    BOOST_TEST_REQUIRE(exported.status == 0, exported.err);

    for (const DirectoryEntry& entry : list_directory(directory())) {
        remove_tree(path(entry.name));
    }

    const Finished verified = tenon_without_application({"verify", "--strict", copy});
    BOOST_TEST(verified.status == 0, verified.out << verified.err);
}

json::value AdaptorProject::description() const {
    const Finished described = tenon({"describe", route(), "--json"});
    BOOST_TEST_REQUIRE(described.status == 0, described.out << described.err);
    return described.json();
}

Finished AdaptorProject::tenon_without_application(std::vector<std::string> arguments) const {
    const std::string variable =
        "TENON_" + boost::to_upper_copy(boost::replace_all_copy(provider_, ".", "_"));

    Invocation call = invocation(std::move(arguments));
    call.env[variable] = path("absent").string();
    return run_program(call);
}

void AdaptorProject::check_bad_cases(const std::vector<BadCase>& cases, int status) const {
    for (const BadCase& bad : cases) {
        BOOST_TEST_INFO_SCOPE(bad.fields << " -> " << bad.message);
        for (const auto& [name, text] : bad.files) {
            write(name, text);
        }
        describe(bad.fields);

        const RunReply reply = run();
        BOOST_TEST(reply.status == status, reply.out);
        if (reply.status != 0) {
            BOOST_TEST(contains(reply.fault().message + '\n' + reply.fault().hint, bad.message));
        }
    }
}

json::object values_of(const RunReply& run, const std::string& node_id) {
    return run.trace(node_id).at("values").as_object();
}

Path output_of(const RunReply& run, const std::string& node_id, const std::string& output) {
    const json::value index = run.record("outputs/index.json");
    for (const json::value& entry : index.at("outputs").as_array()) {
        if (text_at(entry, "node_id") == node_id && text_at(entry, "name") == output) {
            return run.directory / text_at(entry, "path");
        }
    }
    BOOST_FAIL(node_id << " has no output " << output);
    return {};
}

json::array rows_of(const RunReply& run) {
    return run.record("results.json").at("rows").as_array();
}

void check_same_outputs(const RunReply& first, const RunReply& second) {
    BOOST_TEST(!output_digests(first).empty());
    BOOST_TEST(output_digests(second) == output_digests(first));
}

boost::test_tools::assertion_result is_close(const json::value& found, double expected,
                                             double share) {
    boost::test_tools::assertion_result result(found.is_number() &&
                                               std::abs(found.to_number<double>() - expected) <=
                                                   share * std::abs(expected));

    result.message() << fmt::format("expected {}, found {}", expected, compact_json(found));
    return result;
}

}  // namespace tenon::test
