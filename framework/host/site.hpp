#pragma once

#include "tenon/cache/read_sets.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/host/host.hpp"
#include "tenon/host/request.hpp"
#include "tenon/parallel/worker_pool.hpp"

namespace tenon::host {

/// Where one request is carried out: its document's text, its directories, its workers, and its
/// view of the world. Making one reads the document, and neither writes nor starts anything.
struct Site {
    /// The arguments must outlive it.
    Site(const Host& its_host, const RunRequest& its_request, const Controls& controls);

    /// A path as the manifest gives it.
    std::string from_root(const Path& path) const;

    /// Covers the document's text and this Tenon, with the inputs and the selection as typed.
    Digest request_fingerprint() const;

    /// The same, with the inputs as they were resolved.
    Digest execution_fingerprint(const json::object& inputs) const;

    const Host& host;
    const RunRequest& request;
    const int jobs;

    const std::string text;
    const Path folder;  ///< The document's, resolved.
    const evidence::OutputRoot root;
    const Path cache_directory;
    const std::string document;  ///< From the root.

    cache::DigestMemo memo;
    parallel::WorkerPool workers;
    cache::Surroundings surroundings;
    cache::ReadSets read_sets;
};

}  // namespace tenon::host
