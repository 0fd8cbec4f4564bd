#include "tenon/store/reference.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/fields.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {
namespace {

constexpr std::string_view reference_version = "schemaxis.schema-snapshot/2";
constexpr std::string_view manifest_version = "schemaxis.schema-snapshot/1";

Reference read_common_fields(const Fields& fields, std::string_view version) {
    fields.require("version", version);

    Reference reference{.provider = fields.text("provider"),
                        .document_version = fields.text("documentVersion"),
                        .authored = fields.flag("authored"),
                        .sha256 = fields.digest("sha256"),
                        .bytes = fields.size("bytes")};
    fields.require("schema", object_path(reference.sha256));
    return reference;
}

json::object common_fields(const Reference& reference, std::string_view version) {
    return {{"version", version},
            {"provider", reference.provider},
            {"documentVersion", reference.document_version},
            {"authored", reference.authored},
            {"schema", object_path(reference.sha256)},
            {"sha256", reference.sha256.hex()},
            {"bytes", reference.bytes}};
}

json::object fields_without_root(const Reference& reference) {
    json::object fields = common_fields(reference, reference_version);
    fields["canonicalisation"] = canonicalisation;
    fields["provenance"] = reference.provenance;
    return fields;
}

std::string read_root(const Fields& fields) {
    std::string root = fields.text("root");
    const auto is_parent = [](std::string_view step) { return step == ".."; };

    if (root != "." && !std::ranges::all_of(split(root, '/'), is_parent)) {
        refuse(fmt::format(R"('root' must be ".", or ".." joined by "/", not "{}")",
                           shortened(root, 60)));
    }
    return root;
}

}  // namespace

Reference Reference::parse(std::string_view text) {
    return checking({}, [&] { return from_tree(parse_stored(text)); });
}

Reference Reference::from_tree(const json::value& tree) {
    return checking({}, [&] {
        const Fields fields(tree, "the reference",
                            {"version", "provider", "documentVersion", "authored", "root", "schema",
                             "sha256", "bytes", "canonicalisation", "provenance"});

        Reference reference = read_common_fields(fields, reference_version);
        fields.require("canonicalisation", canonicalisation);
        reference.root = read_root(fields);
        reference.provenance = fields.map("provenance");
        return reference;
    });
}

std::size_t Reference::depth() const {
    return root == "." ? 0 : split(root, '/').size();
}

void Reference::set_depth(std::size_t levels) {
    root = levels == 0 ? "." : "..";
    for (std::size_t level = 1; level < levels; ++level) {
        root += "/..";
    }
}

std::string Reference::text() const {
    json::object fields = fields_without_root(*this);
    fields["root"] = root;
    return canonical_json(std::move(fields));
}

Digest Reference::digest_without_root() const {
    return Digest::of(canonical_json(fields_without_root(*this)));
}

bool is_manifest(const json::value& tree) {
    return tree.is_object() && has_text(tree.get_object(), "version", manifest_version);
}

Reference parse_manifest(const json::value& tree) {
    return checking({}, [&] {
        const Fields fields(
            tree, "the manifest",
            {"version", "provider", "documentVersion", "authored", "schema", "sha256", "bytes"});
        return read_common_fields(fields, manifest_version);
    });
}

std::string manifest_text(const Reference& reference) {
    return record_text(common_fields(reference, manifest_version));
}

}  // namespace tenon::store
