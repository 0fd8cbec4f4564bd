#include "tenon/store/inspect.hpp"

#include <fmt/format.h>

#include "tenon/store/faults.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/stored_file.hpp"
#include "tenon/store/survey.hpp"
#include "tenon/store/writer.hpp"

namespace tenon::store {
namespace {

void check_tree(Survey& survey) {
    const std::vector<ScannedEntry> entries = scan(survey.root(), Payload::skip);
    survey.check_snapshots(entries);
    survey.check_links(entries);
}

/// A directory of version 1 captures alone has no index by design.
void check_index_exists(Survey& survey) {
    bool has_manifests = false;
    bool has_references = false;
    for (const auto& [path, snapshot] : survey.snapshots()) {
        has_references = has_references || survey.is_own(snapshot);
        has_manifests = has_manifests || (snapshot.is_manifest && snapshot.root == survey.root());
    }

    const bool needs_index = has_references || (!has_manifests && !survey.objects().empty());
    if (needs_index && !status_of(survey.root() / index_path, Links::refuse).exists()) {
        survey.add_fault(missing_index_fault(survey.root()));
    }
}

/// An object that nothing refers to may be absent from the index: a killed writer leaves that.
void check_references_are_indexed(Survey& survey) {
    if (!survey.index()) {
        return;
    }

    for (const auto& [path, snapshot] : survey.snapshots()) {
        const Digest& digest = snapshot.reference.sha256;
        if (survey.is_own(snapshot) && !survey.index()->entries().contains(digest)) {
            survey.add_fault(fault_at(survey.root() / index_path,
                                      fmt::format("the index lacks {}", object_path(digest)),
                                      std::string(rebuild_hint)));
        }
    }
}

Inspection report_of(const Survey& survey) {
    Inspection report{.root = survey.root(), .faults = survey.faults()};
    for (Fault& fault : report.faults) {
        fault.path = Path(fault.path).lexically_relative(report.root).string();
    }
    for (const auto& [digest, bytes] : survey.objects()) {
        report.objects.push_back({.sha256 = digest, .bytes = bytes});
    }

    std::set<Path> stores = {report.root / store_name};
    for (const auto& [path, snapshot] : survey.snapshots()) {
        report.references.push_back(
            {.path = path, .sha256 = snapshot.reference.sha256, .bytes = snapshot.reference.bytes});
        stores.insert(snapshot.root / store_name);
    }
    report.protected_paths.assign(stores.begin(), stores.end());
    return report;
}

template <class Item, class Convert>
json::array json_list(const std::vector<Item>& items, const Convert& convert) {
    json::array list;
    list.reserve(items.size());
    for (const Item& item : items) {
        list.emplace_back(convert(item));
    }
    return list;
}

}  // namespace

json::object Inspection::to_json() const {
    const auto object_json = [](const VerifiedObject& object) -> json::object {
        return {{"sha256", object.sha256.hex()}, {"bytes", object.bytes}, {"status", "verified"}};
    };
    const auto reference_json = [](const VerifiedReference& reference) -> json::object {
        return {{"path", reference.path},
                {"sha256", reference.sha256.hex()},
                {"bytes", reference.bytes},
                {"status", "verified"}};
    };
    const auto fault_json = [](const Fault& fault) -> json::object {
        return {{"code", fault.code}, {"path", fault.path}, {"message", fault.message}};
    };
    const auto path_json = [](const Path& path) { return path.string(); };

    return {{"root", root.string()},
            {"objects", json_list(objects, object_json)},
            {"references", json_list(references, reference_json)},
            {"faults", json_list(faults, fault_json)},
            {"protectedPaths", json_list(protected_paths, path_json)},
            {"usageComplete", false}};
}

Inspection inspect(const Path& root) {
    return reporting_io_as(storage_error, [&] {
        Survey survey(root);
        check_tree(survey);
        survey.load_index();
        survey.check_objects();
        survey.check_names();

        survey.check_index();
        check_index_exists(survey);
        check_references_are_indexed(survey);
        return report_of(survey);
    });
}

json::object rebuild_index(const Path& root) {
    return reporting_io_as(storage_error, [&] {
        Survey survey(root);
        if (!exists_as(survey.root() / store_name, FileType::directory)) {
            // Making one would add files to whatever was named by mistake, such as a sealed run.
            throw Error(fault_at(survey.root(), "there is no schema store here",
                                 "name the output root, which holds the directory 'schemas'"));
        }

        const Writer writer(survey.root());
        refuse_other_than(survey.root() / index_path, FileType::file);
        check_tree(survey);
        survey.check_objects();
        survey.check_names();
        survey.throw_faults();

        Index index;
        for (const auto& [digest, bytes] : survey.objects()) {
            index.add_object(digest, bytes);
        }
        for (const auto& [path, snapshot] : survey.snapshots()) {
            if (survey.is_own(snapshot)) {
                index.add(snapshot.reference);
            }
        }
        index.save(survey.root());
        return json::object(parse_stored(index.text()).as_object());
    });
}

}  // namespace tenon::store
