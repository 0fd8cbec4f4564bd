#include "tenon/host/site.hpp"

#include <set>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/host/utf8_path.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/workflow/element.hpp"
#include "tenon/workflow/workflow.hpp"

namespace tenon::host {
namespace {

std::string document_hint(const Path& document) {
    const bool is_directory = status_of(document).is_directory();
    const Path folder =
        is_directory ? document : boost::filesystem::absolute(document).parent_path();

    std::vector<std::string> names;
    for (const DirectoryEntry& entry : list_directory(folder)) {
        if (entry.name.ends_with(".yaml") || entry.name.ends_with(".yml")) {
            names.push_back(entry.name);
        }
    }
    return names.empty() ? "give a YAML or JSON file"
                         : choices_hint(document.filename().string(), names, "the folder has");
}

std::string read_document(const Path& document) {
    const FileStatus status = status_of(document);
    if (!status.is_file()) {
        const char* cause = status.exists() ? "is not a file" : "does not exist";
        throw Error(Fault{.code = "MISSING_FILE",
                          .message = fmt::format("the document {} {}", document.string(), cause),
                          .hint = document_hint(document),
                          .path = document.string()});
    }
    return read_file(document, workflow::document_size_limit);
}

Path directory_option(std::string_view option, const std::optional<Path>& given,
                      const Path& by_default) {
    Path directory = resolved_path(given.value_or(by_default));
    const FileStatus status = status_of(directory);
    if (status.exists() && !status.is_directory()) {
        throw Error("BAD_USAGE", fmt::format("{} is not a directory", directory.string()),
                    fmt::format("choose another place with {}", option));
    }
    return directory;
}

Hasher start_fingerprint(const Site& site) {
    Hasher hasher;
    hasher.add_field(evidence::generator().version);
    hasher.add_field(site.text);

    const std::set<std::string> only(site.request.only.begin(), site.request.only.end());
    hasher.add_field(message_text(std::vector(only.begin(), only.end())));
    return hasher;
}

}  // namespace

Site::Site(const Host& its_host, const RunRequest& its_request, const Controls& controls)
    : host(its_host),
      request(its_request),
      jobs(request.allowance.jobs.value_or(allowed_cpus())),
      text(read_document(request.document)),
      folder(workflow::folder_of(request.document)),
      root(directory_option("-o", request.output_root,
                            evidence::OutputRoot::beside(folder).directory())),
      cache_directory(directory_option("--cache-dir", request.cache_dir, root.cache())),
      document(from_root(folder / request.document.filename())),
      memo(root.digest_memo()),
      workers(host.worker_program(), controls.cancellation),
      surroundings({.folder = folder, .excluded = {{root.directory(), cache_directory}}},
                   {.registry = &host.registry(),
                    .applications = host.applications(),
                    .can_observe = [this] { return workers.observer_refusal().empty(); }},
                   memo),
      read_sets(surroundings) {
    for (const Path& directory : {folder, root.directory(), cache_directory}) {
        require_utf8_path(directory);
    }
    if (request.allowance.work_dir) {
        require_utf8_path(resolved_path(*request.allowance.work_dir));
    }

    // It is read twice, for the fingerprint and for its values, which a pipe does not allow.
    if (request.inputs_file && status_of(*request.inputs_file).type == FileType::other) {
        throw Error(
            "BAD_USAGE",
            fmt::format("--inputs: {} is not a regular file", request.inputs_file->string()),
            "write the inputs to a file, or give each with --set");
    }
}

std::string Site::from_root(const Path& path) const {
    return path.lexically_relative(root.directory()).string();
}

Digest Site::request_fingerprint() const {
    Hasher hasher = start_fingerprint(*this);

    // A file that either of these names is found from where the user stands.
    if (!request.settings.empty() || request.inputs_file) {
        hasher.add_field(resolved_path(".").lexically_relative(folder).string());
    }
    for (const std::string& setting : request.settings) {
        hasher.add_field(setting);
    }
    if (request.inputs_file) {
        const std::string file = resolved_path(*request.inputs_file).string();
        hasher.add_field(surroundings.subject_of(file));
        hasher.add_field(surroundings.answer(evidence::FactKind::file, file));
    }
    return hasher.finish();
}

Digest Site::execution_fingerprint(const json::object& inputs) const {
    Hasher hasher = start_fingerprint(*this);
    hasher.add_field(compact_json(inputs));
    return hasher.finish();
}

}  // namespace tenon::host
