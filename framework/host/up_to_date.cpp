#include "tenon/host/up_to_date.hpp"

#include <atomic>
#include <future>

#include "tenon/evidence/history.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/store/store.hpp"

namespace tenon::host {
namespace {

namespace run_file = evidence::run_file;

// Looking further back would make a run that has something to do pay for a long history.
constexpr std::size_t most_manifests_read = 200;
constexpr std::size_t most_runs_tried = 8;

constexpr std::size_t checks_in_batch = 256;

/// Stops soon after the first item that fails.
template <class Item, class Test>
bool holds_for_all(const std::vector<Item>& items, int threads, const Test& test) {
    std::atomic<bool> holds = true;
    const std::size_t batches = (items.size() + checks_in_batch - 1) / checks_in_batch;

    parallel_for(batches, threads, [&](std::size_t batch) {
        const std::size_t end = std::min(items.size(), (batch + 1) * checks_in_batch);
        for (std::size_t i = batch * checks_in_batch; i < end && holds; ++i) {
            if (!test(items[i])) {
                holds = false;
            }
        }
    });
    return holds;
}

bool are_records_intact(Site& site, const CurrentRun& run) {
    for (const auto& [name, digest] : run.manifest.fingerprints.evidence) {
        const Path path = run.directory / name;
        const FileStatus status = status_of(path, Links::refuse);
        if (!status.is_file() || site.memo.content_of(path, status).sha256 != digest) {
            return false;
        }
    }

    if (run.manifest.schema_snapshot) {
        store::read(run.directory / std::string(store::reference_name));
    }
    return is_present(run.directory / run_file::seal);
}

bool is_world_unchanged(Site& site, const Path& run) {
    const auto provenance =
        evidence::read_record_file<evidence::Provenance>(run / run_file::provenance);

    const auto fact_holds = [&](const evidence::Fact& fact) {
        return site.surroundings.holds(fact);
    };
    const auto reads_hold = [&](const Digest& digest) {
        const cache::SharedReads reads =
            site.read_sets.load(run / evidence::read_set_path(digest), digest);
        return site.read_sets.changes(*reads).empty();
    };
    return holds_for_all(provenance.facts, site.jobs, fact_holds) &&
           std::ranges::all_of(provenance.read_sets, reads_hold);
}

bool are_outputs_intact(Site& site, const Path& run, const evidence::OutputIndex& index) {
    return holds_for_all(index.outputs, site.jobs, [&](const evidence::IndexedOutput& output) {
        return site.memo.holds(run / output.path, output);
    });
}

bool is_current(Site& site, const CurrentRun& run) {
    try {
        // Reading the index takes one core about as long as checking the facts takes another.
        std::future<evidence::OutputIndex> index = std::async(std::launch::async, [&run] {
            return evidence::read_record_file<evidence::OutputIndex>(run.directory /
                                                                     run_file::output_index);
        });

        return is_world_unchanged(site, run.directory) && are_records_intact(site, run) &&
               are_outputs_intact(site, run.directory, index.get());
    } catch (const Error&) {
        // It is damaged, or is being removed. A new run takes its place.
        return false;
    }
}

}  // namespace

std::optional<CurrentRun> find_current_run(
    Site& site, const std::function<bool(const evidence::Fingerprints&)>& matches) {
    if (site.request.cache == evidence::CacheMode::off) {
        return std::nullopt;
    }

    std::size_t tried = 0;
    for (const evidence::RunEntry& entry : evidence::recent_runs(site.root, most_manifests_read)) {
        std::optional<evidence::Manifest> manifest =
            entry.finished ? evidence::read_record_if_sound<evidence::Manifest>(
                                 entry.directory / run_file::finalized_manifest)
                           : std::nullopt;
        if (!manifest || !manifest->reusable || manifest->document != site.document ||
            !matches(manifest->fingerprints)) {
            continue;
        }

        CurrentRun run{entry.directory, std::move(*manifest)};
        if (is_current(site, run)) {
            return run;
        }
        if (++tried == most_runs_tried) {
            break;
        }
    }
    return std::nullopt;
}

}  // namespace tenon::host
