#include "tenon/store/bundle.hpp"

#include <fmt/format.h>

#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/fields.hpp"
#include "tenon/store/keywords.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/schema_set.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {
namespace {

constexpr std::string_view bundle_version = "schemaxis.schema-bundle/1";

template <class Checks>
auto checking_bundle(const Path& path, const Checks& checks) {
    return checking(path, checks, {}, invalid_bundle);
}

/// The members are left without their schemas.
Bundle parse_bundle_manifest(const json::value& tree) {
    const Fields fields(
        tree, "the manifest",
        {"version", "provider", "documentVersion", "authored", "entryPoint", "files"});
    fields.require("version", bundle_version);

    Bundle bundle{.provider = fields.text("provider"),
                  .document_version = fields.text("documentVersion"),
                  .authored = fields.flag("authored"),
                  .entry_point = fields.text("entryPoint")};
    for (const json::key_value_pair& file : fields.map("files")) {
        if (!is_simple_name(file.key())) {
            refuse(fmt::format("the member '{}' is not a simple file name",
                               shortened(file.key(), 80)));
        }
        const Fields record(file.value(), "a member's entry", {"sha256", "bytes"});
        bundle.members[file.key()] = {.sha256 = record.digest("sha256"),
                                      .bytes = record.size("bytes")};
    }

    if (!bundle.members.contains(bundle.entry_point)) {
        refuse(fmt::format("the entry point '{}' is not among the files",
                           shortened(bundle.entry_point, 80)));
    }
    return bundle;
}

/// Members keep the order of their keys, which is the order that an editor shows.
std::string member_text(const json::value& schema) {
    return record_text(schema);
}

Bundle bundle_of(const Capture& capture) {
    require_same_version(declared_version(capture.schema), capture.document_version);
    SplitSchema split = split_by_category(capture.schema, capture.provider);
    require_closed(split.members);

    Bundle bundle{.provider = capture.provider,
                  .document_version = capture.document_version,
                  .authored = capture.authored,
                  .entry_point = split.entry_point};
    for (auto& [name, schema] : split.members) {
        const std::string text = member_text(schema);
        bundle.members[name] = {
            .sha256 = Digest::of(text), .bytes = text.size(), .schema = std::move(schema)};
    }
    return bundle;
}

void write_files(const Path& directory, const Bundle& bundle) {
    std::vector<std::pair<Path, std::string>> files;
    files.reserve(bundle.members.size() + 1);
    for (const auto& [name, member] : bundle.members) {
        files.emplace_back(directory / name, member_text(member.schema));
    }
    files.emplace_back(directory / bundle_manifest_name, record_text(bundle.to_json()));

    for (const auto& [path, text] : files) {
        refuse_conflict(path, text);
    }
    make_durable_directories(directory);
    for (const auto& [path, text] : files) {
        publish_once(path, text);
    }
}

Bundle read_files(const Path& directory) {
    const Path manifest = directory / bundle_manifest_name;
    Bundle bundle = checking_bundle(manifest, [&] {
        return parse_bundle_manifest(parse_stored(read_stored(manifest, largest_snapshot)));
    });

    SchemaSet schemas;
    for (const auto& named : bundle.members) {
        const Path path = directory / named.first;
        schemas[named.first] = checking_bundle(path, [&] {
            return parse_stored(read_recorded(path, named.second.bytes, named.second.sha256));
        });
    }

    checking_bundle(directory / bundle.entry_point, [&] {
        require_same_version(declared_version(schemas.at(bundle.entry_point)),
                             bundle.document_version);
    });
    checking_bundle(directory, [&] { require_closed(schemas); });

    for (auto& [name, schema] : schemas) {
        bundle.members[name].schema = std::move(schema);
    }
    return bundle;
}

}  // namespace

json::object Bundle::to_json() const {
    json::object files;
    for (const auto& [name, member] : members) {
        files[name] = json::object{{"sha256", member.sha256.hex()}, {"bytes", member.bytes}};
    }
    return {{"version", bundle_version},           {"provider", provider},
            {"documentVersion", document_version}, {"authored", authored},
            {"entryPoint", entry_point},           {"files", std::move(files)}};
}

Bundle write_bundle(const Path& directory, const Capture& capture) {
    Bundle bundle = checking_bundle({}, [&] { return bundle_of(capture); });
    reporting_io_as(storage_error, [&] { write_files(resolved_path(directory), bundle); });
    return bundle;
}

Bundle read_bundle(const Path& directory) {
    return reporting_io_as(invalid_bundle, [&] { return read_files(directory); });
}

}  // namespace tenon::store
