#include "tenon/cache/entry.hpp"

#include <fmt/format.h>

#include "tenon/cache/payload.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::cache {
namespace {

namespace entry_file = evidence::entry_file;
namespace node_file = evidence::node_file;

constexpr std::string_view checksum_label = "\"checksum\": \"";

/// Puts a digest in the place of the manifest's checksum. False if it has no such place.
bool set_checksum(std::string& text, const Digest& checksum) {
    const std::string hex = checksum.hex();
    const std::size_t label = text.find(checksum_label);
    if (label == std::string::npos || label + checksum_label.size() + hex.size() > text.size()) {
        return false;
    }
    text.replace(label + checksum_label.size(), hex.size(), hex);
    return true;
}

evidence::FileRecord write_entry_record(const Path& path, const std::string& text) {
    write_new_file(path, text, Access::read_only);
    return {text.size(), Digest::of(text)};
}

std::array<std::pair<const char*, Content>, 2> named_logs(const evidence::Logs& logs) {
    return {{{node_file::stdout_log, logs.stdout.content()},
             {node_file::stderr_log, logs.stderr.content()}}};
}

std::string output_in_entry(const evidence::OutputRecord& output) {
    return fmt::format("{}/{}", node_file::outputs, output.path);
}

std::string log_in_entry(const char* name) {
    return fmt::format("{}/{}", entry_file::logs, name);
}

/// outputs/ itself exists already.
void make_output_parents(const Path& directory, const evidence::OutputRecord& output) {
    if (output.path.find('/') != std::string::npos) {
        make_directories((directory / output_in_entry(output)).parent_path());
    }
}

}  // namespace

std::optional<Entry> Entry::open(const Path& directory, const Digest& key) {
    if (!status_of(directory, Links::refuse).exists()) {
        return std::nullopt;
    }

    Entry entry(directory);
    std::optional<File> file;
    try {
        file = File::open_if_present(directory / entry_file::manifest, Links::refuse);
    } catch (const Error& error) {
        entry.refuse(error.what());
    }

    // It may have been pruned since the first look.
    if (!file && !status_of(directory, Links::refuse).exists()) {
        return std::nullopt;
    }
    if (!file) {
        entry.refuse(fmt::format("{} is missing", entry_file::manifest));
    }
    entry.read_manifest(*file, key);
    return entry;
}

void Entry::read_manifest(File& file, const Digest& key) {
    const std::string changed = fmt::format("{} has changed", entry_file::manifest);
    std::string text = file.read_all();
    try {
        manifest_ = parse_record<EntryManifest>(text);
    } catch (const Error&) {
        refuse(changed);
    }

    if (!set_checksum(text, Digest()) || Digest::of(text) != manifest_.checksum ||
        manifest_.cache_key != key) {
        refuse(changed);
    }
    for (const evidence::OutputRecord& output : result().outputs) {
        if (!evidence::stays_inside(output.path, output)) {
            refuse(fmt::format("{} names a path outside the entry", entry_file::manifest));
        }
    }
}

void Entry::write(const Path& directory, EntryManifest manifest, const EntryMeta& meta,
                  const Path& case_directory, std::string_view reads, DigestMemo& memo,
                  evidence::SharedFiles& shared) {
    make_directory(directory);
    make_directory(directory / node_file::outputs);
    make_directory(directory / entry_file::logs);

    const evidence::StepResult& result = manifest.result;
    for (const evidence::OutputRecord* output : evidence::outermost_outputs(result.outputs)) {
        const std::string name = output_in_entry(*output);
        make_output_parents(directory, *output);
        copy_retained(memo, case_directory / name, directory / name, *output);
    }
    for (const auto& [name, content] : named_logs(result.logs)) {
        if (content.size == 0) {
            shared.write(directory / log_in_entry(name), "");
        } else {
            copy_retained(memo, case_directory / name, directory / log_in_entry(name), content);
        }
    }
    if (result.observation.reads) {
        shared.write(directory / entry_file::reads, reads);
    }

    const evidence::NodeOutputIndex index{.outputs = result.outputs};
    manifest.output_index =
        write_entry_record(directory / node_file::output_index, record_text(index));
    manifest.meta = write_entry_record(directory / entry_file::meta, record_text(meta));

    std::string text = record_text(manifest);
    set_checksum(text, Digest::of(text));
    write_new_file(directory / entry_file::manifest, text, Access::read_only);
}

Path Entry::output_location(const evidence::OutputRecord& output) const {
    return directory_ / output_in_entry(output);
}

void Entry::verify(DigestMemo& memo) const {
    const auto require = [&](const std::string& name, const Content& content) {
        require_file(memo, directory_ / name, name, content);
    };

    require(entry_file::meta, manifest_.meta.content());
    require(node_file::output_index, manifest_.output_index.content());
    for (const auto& [name, content] : named_logs(result().logs)) {
        require(log_in_entry(name), content);
    }
    for (const evidence::OutputRecord* output : evidence::outermost_outputs(result().outputs)) {
        require(output_in_entry(*output), *output);
    }
}

void Entry::restore(evidence::CaseWriter& writer, DigestMemo& memo,
                    evidence::SharedFiles& shared) const {
    // Each file is checked after it is linked: the entry may be replaced at any moment, but what
    // the run holds cannot.
    const auto bring = [&](const std::string& name, const Path& to, const Content& content) {
        try {
            link_retained(memo, directory_ / name, to, content);
        } catch (const Error&) {
            require_file(memo, directory_ / name, name, content);
            throw;
        }
        require_file(memo, to, name, content);
    };

    const Path& destination = writer.directory();
    require_file(memo, directory_ / entry_file::meta, entry_file::meta, manifest_.meta.content());

    make_directory(destination / node_file::outputs);
    bring(node_file::output_index, destination / node_file::output_index,
          manifest_.output_index.content());
    for (const evidence::OutputRecord* output : evidence::outermost_outputs(result().outputs)) {
        make_output_parents(destination, *output);
        bring(output_in_entry(*output), destination / output_in_entry(*output), *output);
    }

    for (const auto& [name, content] : named_logs(result().logs)) {
        if (content.size == 0) {
            require_file(memo, directory_ / log_in_entry(name), log_in_entry(name), content);
            shared.write(destination / name, "");
        } else {
            bring(log_in_entry(name), destination / name, content);
        }
    }

    writer.record_outputs(result().outputs, manifest_.output_index.sha256);
    writer.record_restored_logs(result().logs);
}

void Entry::require_file(DigestMemo& memo, const Path& path, const std::string& name,
                         const Content& expected) const {
    bool is_intact = false;
    try {
        is_intact = memo.holds(path, expected);
    } catch (const Error& error) {
        refuse(error.what());
    }

    if (!is_intact) {
        const bool exists = status_of(path, Links::refuse).exists();
        refuse(fmt::format("{} {}", name, exists ? "has changed" : "is missing"));
    }
}

void Entry::refuse(std::string_view cause) const {
    throw Error(Fault{.code = "CACHE_DAMAGED",
                      .message = fmt::format("the cache entry is damaged: {}", cause),
                      .path = directory_.string()});
}

}  // namespace tenon::cache
