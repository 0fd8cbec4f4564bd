#include "store_scratch.hpp"

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/store/inspect.hpp"
#include "tenon/store/layout.hpp"

namespace tenon::test {

std::string demo_schema(std::string_view members) {
    return fmt::format(R"({{"properties": {{"version": {{"const": "demo/1"}}}}{}{}}})",
                       members.empty() ? "" : ", ", members);
}

store::Capture demo_capture(std::string_view members) {
    return {.provider = "demo",
            .document_version = "demo/1",
            .authored = true,
            .schema = parse_json(demo_schema(members), {.exact_integers = true})};
}

store::ExactCapture demo_exact(std::string name, std::string_view members) {
    return {.name = std::move(name),
            .provider = "demo",
            .document_version = "demo/1",
            .authored = true,
            .bytes = demo_schema(members)};
}

std::string demo_object(std::string_view members) {
    return store::object_path(store::reference_for(demo_capture(members)).sha256);
}

boost::test_tools::assertion_result fails_with(std::string_view code, std::string_view part,
                                               const std::function<void()>& action) {
    const Fault fault = fault_of(action);
    if (fault.code == code) {
        return contains(fault.message, part);
    }

    boost::test_tools::assertion_result result(false);
    result.message() << "expected " << code << ", found " << fault.code << ": " << fault.message;
    return result;
}

boost::test_tools::assertion_result is_invalid(std::string_view part,
                                               const std::function<void()>& action) {
    return fails_with("INVALID_SCHEMA_SNAPSHOT", part, action);
}

store::Captured StoreScratch::capture(const Path& directory, std::string_view members) const {
    return store::capture(path(directory), demo_capture(members));
}

std::string StoreScratch::schema_of(const Path& directory) const {
    return store::read(path(directory) / store::reference_name).bytes;
}

json::value StoreScratch::json_of(const Path& file) const {
    return parse_json(read(file));
}

void StoreScratch::edit(const Path& file, const std::function<void(json::object&)>& change) const {
    json::value content = json_of(file);
    change(content.as_object());
    write(file, canonical_json(content));
}

void StoreScratch::forge(const Path& directory, std::string_view bytes) const {
    const store::Reference reference{.provider = "demo",
                                     .document_version = "demo/1",
                                     .sha256 = Digest::of(bytes),
                                     .bytes = bytes.size()};
    write(directory / store::object_path(reference.sha256), bytes);
    write(directory / store::reference_name, reference.text());
}

void StoreScratch::make_tenon_run(const Path& run) const {
    write(run / "run.schema.json", R"({"version": "tenon.run-schema/1"})");
    capture(run, R"("title": "run")");
    capture(run / "nodes/a");

    for (const char* name :
         {"graph.snapshot.json", "lineage.snapshot.json", "documents/schema.snapshot.json",
          "nodes/a/other.snapshot.json", "nodes/a/outputs/schema.snapshot.json",
          "nodes/a/inputs/b/schema.snapshot.json"}) {
        write(run / name, "payload");
    }
}

void StoreScratch::link(const Path& name, const Path& target) const {
    make_directories(path(name).parent_path());
    boost::filesystem::create_symlink(target, path(name));
}

void StoreScratch::replace_by_link(const Path& name) const {
    const Path moved = path("moved-" + random_digits(8));
    rename_path(path(name), moved);
    link(name, moved);
}

void StoreScratch::remove(const Path& name) const {
    remove_tree(path(name));
}

std::map<std::string, std::string> StoreScratch::state_of(const Path& directory) const {
    std::map<std::string, std::string> state;
    for (const DirectoryEntry& entry : list_below(path(directory))) {
        const Path file = path(directory) / entry.name;
        const FileIdentity identity = status_of(file, Links::refuse).identity;
        state[entry.name] = fmt::format("{} {} {}", identity.inode, identity.changed_ns,
                                        entry.type == FileType::file ? read(file) : "");
    }
    return state;
}

std::string StoreScratch::faults_in(const Path& root) const {
    std::string messages;
    for (const Fault& fault : store::inspect(path(root)).faults) {
        messages += fault.message + '\n';
    }
    return messages;
}

}  // namespace tenon::test
