#include "tenon/host/verify/crate_check.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/host/case_finder.hpp"
#include "tenon/host/verify/findings.hpp"
#include "tenon/sdk/percent_encoding.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::host {
namespace {

constexpr std::string_view crate_root_id = "./";

[[noreturn]] void refuse_crate(std::string problem) {
    throw Error("CRATE_INVALID", std::move(problem));
}

/// False for a fragment, a blank node and an absolute URI.
bool is_path_id(std::string_view id) {
    const std::string_view first_name = id.substr(0, id.find('/'));
    return id.find('#') == std::string_view::npos && first_name.find(':') == std::string_view::npos;
}

/// True unless the entity gives the property with another value, as text or as a number.
bool allows(const json::object& entity, std::string_view key, const std::string& value) {
    const json::value* given = entity.if_contains(key);
    return given == nullptr || store::has_text(entity, key, value) || compact_json(*given) == value;
}

void check_data_entity(const json::object& entity, std::string_view id, const VerifiedRun& run) {
    const bool is_directory = id.ends_with('/');
    const std::string path = percent_decoded(id.substr(0, id.size() - (is_directory ? 1 : 0)));

    // A sealed path is known to stay in the run.
    const evidence::SealedFile* sealed = evidence::find_sealed(run.sealed, path);
    const Path place = sealed != nullptr ? run.directory / path : path_in_run(run.directory, path);
    const FileStatus status = status_of(place, Links::refuse);
    if (is_directory ? !status.is_directory() : !status.exists()) {
        refuse_crate(fmt::format("it describes {}, which the run does not have", id));
    }
    if (!status.is_file()) {
        return;
    }

    const Digest sha256 = sealed != nullptr ? sealed->sha256 : Content::of_path(place).sha256;
    if (!allows(entity, "sha256", sha256.hex()) ||
        !allows(entity, "contentSize", std::to_string(status.identity.size))) {
        refuse_crate(fmt::format("it gives {} another digest or size than it has", id));
    }
}

/// JSON-LD allows one value or a list of them.
bool has_value(const json::object& entity, std::string_view key, const json::value& value) {
    const json::value* given = entity.if_contains(key);
    if (given != nullptr && given->is_array()) {
        return std::ranges::count(given->get_array(), value) > 0;
    }
    return given != nullptr && *given == value;
}

void check_crate_text(const std::string& text, const VerifiedRun& run) {
    json::monotonic_resource memory;
    const json::value crate = parse_record_json(text, &memory);
    const json::value* graph =
        crate.is_object() ? crate.get_object().if_contains("@graph") : nullptr;
    if (graph == nullptr || !graph->is_array() || !crate.get_object().contains("@context")) {
        refuse_crate("it lacks its @context or its @graph");
    }

    bool has_descriptor = false;
    bool names_seal = false;
    for (const json::value& item : graph->get_array()) {
        const json::value* id = item.is_object() ? item.get_object().if_contains("@id") : nullptr;
        if (id == nullptr || !id->is_string()) {
            refuse_crate("an entity has no @id");
        }

        const json::object& entity = item.get_object();
        const std::string_view name = id->get_string();
        if (name == evidence::run_file::crate) {
            has_descriptor = has_value(entity, "about", json::object{{"@id", crate_root_id}});
        } else if (name == crate_root_id) {
            names_seal = has_value(entity, "identifier", json::string("sha256:" + run.seal.hex()));
        } else if (is_path_id(name)) {
            check_data_entity(entity, name, run);
        }
    }

    if (!has_descriptor) {
        refuse_crate("it has no descriptor that is about its root");
    }
    if (!names_seal) {
        refuse_crate("the identifier of its root is not the digest of this run's seal");
    }
}

}  // namespace

void check_crate(SealedFolder& top, const VerifiedRun& run) {
    const char* path = evidence::run_file::crate;
    if (!top.has_file(path)) {
        return;
    }

    try {
        check_crate_text(*top.require(path).text, run);
    } catch (const Error& error) {
        throw Error(file_fault("CRATE_INVALID", path,
                               fmt::format("does not fit the run: {}", error.what()),
                               "remove it, and export the run again with --ro-crate"));
    }
}

}  // namespace tenon::host
