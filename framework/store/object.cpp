#include "tenon/store/object.hpp"

#include <boost/json/monotonic_resource.hpp>
#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/keywords.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/run_layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {
namespace {

std::string version_found_in(const json::value& document) {
    const json::object* map = document.if_object();
    const json::value* version = map == nullptr ? nullptr : map->if_contains("version");
    return version == nullptr ? "no version"
                              : "the version " + shortened(compact_json(*version), 80);
}

}  // namespace

std::string check_shared_object(std::string_view bytes) {
    json::monotonic_resource memory(4 * bytes.size());
    const json::value schema = parse_stored(bytes, &memory);

    if (canonical_json(schema) != bytes) {
        refuse(fmt::format("the schema is not in the canonical form {}", canonicalisation));
    }
    require_standalone(schema);
    return declared_version(schema);
}

std::string check_exact_object(std::string_view bytes) {
    return declared_version(parse_stored(bytes));
}

void check_document_in(const Path& directory, const Reference& reference) {
    const Path path = directory / authored_name;
    if (!exists_as(path, FileType::file)) {
        return;
    }

    checking(path, [&] {
        const json::value document = parse_stored(read_stored(path));
        if (!document.is_object() ||
            !has_text(document.get_object(), "version", reference.document_version)) {
            refuse(fmt::format("the document has {}, but its schema is for '{}'",
                               version_found_in(document), reference.document_version));
        }
    });
}

}  // namespace tenon::store
