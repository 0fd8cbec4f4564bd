#include "tenon/evidence/run_writer.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tenon/evidence/history.hpp"
#include "tenon/evidence/record_file.hpp"
#include "tenon/evidence/run_schema.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::evidence {

RunWriter::RunWriter(const OutputRoot& root, const std::string& id)
    : root_(root),
      id_(id),
      directory_(root.unfinished_run(id)),
      resumed_(!make_directory(directory_)),
      log_(directory_) {
    if (resumed_) {
        clear_interrupted_run();
    }

    write(run_file::schema, run_schema_text());
    for (const char* folder :
         {run_file::nodes, run_file::outputs, run_file::promotions, run_file::documents}) {
        make_directory(directory_ / folder);
    }
    log_.append({.event = resumed_ ? EventKind::run_resumed : EventKind::run_started});
}

/// Keeps what a further resume would need, should this one be killed at once.
void RunWriter::clear_interrupted_run() {
    // The seal goes first: it must never vouch for a run that is being changed.
    remove_tree(directory_ / run_file::seal);

    const std::set<std::string_view> kept = {
        run_file::nodes,    run_file::log,    run_file::manifest, run_file::provenance,
        run_file::authored, run_file::schema, run_file::reads,    store::reference_name};
    for (const DirectoryEntry& entry : list_directory(directory_)) {
        if (!kept.contains(entry.name)) {
            remove_tree(directory_ / entry.name);
        }
    }
}

void RunWriter::write(const std::string& path, std::string_view bytes) {
    note(path, write_record_file(directory_ / path, bytes));
}

void RunWriter::note(const std::string& path, const Digest& sha256) {
    const std::lock_guard guard(mutex_);
    sealed_[path] = sha256;
}

DocumentRecord RunWriter::keep_document(const std::string& source, std::string_view text) {
    const Digest digest = Digest::of(text);
    const std::string name = valid_utf8(Path(source).filename().string());

    std::string path = fmt::format("{}/{}", run_file::documents, name);
    if (const auto taken = sealed_.find(path); taken != sealed_.end() && taken->second != digest) {
        path = fmt::format("{}/{}{}", run_file::documents, digest.hex(),
                           Path(name).extension().string());
    }
    write(path, text);
    return {.source = source, .path = path, .sha256 = digest};
}

void RunWriter::keep_read_set(const Digest& digest, std::string_view text) {
    const std::string path = read_set_path(digest);

    const std::lock_guard guard(mutex_);
    if (!sealed_.contains(path)) {
        make_directory(directory_ / run_file::reads);
        sealed_[path] = write_record_file(directory_ / path, text);
    }
}

void RunWriter::write_reference(std::string_view text) {
    write_record_file(directory_ / std::string(store::reference_name), text);
}

void RunWriter::write_manifest(const Manifest& manifest) {
    write_record_file(directory_ / run_file::manifest, record_text(manifest, 3));
}

Digest RunWriter::seal(Manifest manifest, const std::vector<const CaseSummary*>& cases) {
    remove_tree(directory_ / run_file::work);
    if (resumed_) {
        remove_stale_cases(cases);
    }

    log_.append(
        {.event = EventKind::run_finished, .status = std::string(name_of(manifest.status))});
    seal_events();

    for (const auto& [path, digest] : sealed_) {
        if (!is_within(path, run_file::reads)) {
            manifest.fingerprints.evidence[path] = digest;
        }
    }
    write(run_file::finalized_manifest, record_text(manifest, 3));
    write_manifest(manifest);
    return write_seal(cases);
}

void RunWriter::finalize(RunStatus status) {
    // Sync, rename, sync: after power loss a run named run-<id> is whole.
    sync_file_system(directory_);
    if (status == RunStatus::cancelled) {
        return;
    }
    const Path finished = root_.finished_run(id_);
    rename_path(directory_, finished);
    directory_ = finished;
    point_latest_at(root_, finished);
    sync_directory(root_.directory());
}

/// An interrupted run may have left cases and sets of reads that this one did not come to.
void RunWriter::remove_stale_cases(const std::vector<const CaseSummary*>& cases) const {
    std::set<std::string_view> ids;
    for (const CaseSummary* summary : cases) {
        ids.insert(summary->node_id);
    }
    for (const DirectoryEntry& entry : list_directory(directory_ / run_file::nodes)) {
        if (!ids.contains(entry.name)) {
            remove_tree(directory_ / node_path(entry.name));
        }
    }

    for (const DirectoryEntry& entry : list_directory(directory_ / run_file::reads)) {
        const std::string path = fmt::format("{}/{}", run_file::reads, entry.name);
        if (!sealed_.contains(path)) {
            remove_tree(directory_ / path);
        }
    }
}

void RunWriter::seal_events() {
    log_.close();
    note(run_file::log, Content::of_path(directory_ / run_file::log).sha256);

    ListFile events(directory_ / run_file::events, events_version, "events");
    for_each_line(directory_ / run_file::log,
                  [&](std::string_view line) { events.add_text(line); });
    note(run_file::events, events.finish());
}

Digest RunWriter::write_seal(const std::vector<const CaseSummary*>& cases) const {
    RecordFile list(directory_ / run_file::seal);
    std::string lines;

    // Lines are in byte order of path, in which "a/" sorts after "a-b/".
    std::vector<std::pair<std::string, const CaseSummary*>> folders;
    folders.reserve(cases.size());
    for (const CaseSummary* summary : cases) {
        folders.emplace_back(node_path(summary->node_id) + '/', summary);
    }
    std::ranges::sort(folders);

    const auto after_nodes = sealed_.lower_bound(run_file::nodes);
    for (auto file = sealed_.begin(); file != after_nodes; ++file) {
        append_seal_line(lines, file->first, file->second);
    }
    for (const auto& [folder, summary] : folders) {
        for (const SealedFile& file : summary->files) {
            append_seal_line(lines, folder + file.path, file.sha256);
        }
        if (lines.size() >= RecordFile::block_size) {
            list.write(lines);
            lines.clear();
        }
    }
    for (auto file = after_nodes; file != sealed_.end(); ++file) {
        append_seal_line(lines, file->first, file->second);
    }

    list.write(lines);
    return list.finish();
}

}  // namespace tenon::evidence
