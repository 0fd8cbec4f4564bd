#include <fmt/format.h>

#include "tenon/cli/amount_option.hpp"
#include "tenon/cli/command.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/root_argument.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/housekeeping.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/model/quantity.hpp"

namespace tenon::cli {
namespace {

std::string entries_text(std::uint64_t count) {
    return fmt::format("{} {}", count, count == 1 ? "entry" : "entries");
}

void show_cache_stats(const Console& console, const cache::CacheStats& stats) {
    console.line(fmt::format("{}: {}, {}", shown_path(stats.cache), entries_text(stats.entries),
                             size_text(stats.bytes)));
    if (stats.set_aside > 0) {
        console.line(fmt::format("{} set aside as damaged; `tenon cache prune` frees that space",
                                 entries_text(stats.set_aside)));
    }
}

void show_cache_verification(const Console& console, const cache::CacheVerification& result) {
    show_first_faults(console, result.faults);
    console.line(fmt::format("{}: {}, {} damaged", shown_path(result.cache),
                             entries_text(result.entries), result.faults.size()));
}

void show_pruned(const Console& console, const cache::Pruned& pruned) {
    console.line(fmt::format("{}: {} {} ({}); {} left ({})", shown_path(pruned.cache),
                             pruned.dry_run ? "would remove" : "removed",
                             entries_text(pruned.removed), size_text(pruned.removed_bytes),
                             entries_text(pruned.kept), size_text(pruned.kept_bytes)));
}

class CacheCommand : public Command {
public:
    using Command::Command;

    void declare(Arguments& arguments) override {
        arguments.add("-o,--output", root_, root_help);
        arguments.add("--cache-dir", directory_, "The cache. Default: 'cache' in the output root");
    }

protected:
    Path cache() const {
        return directory_ ? existing_directory(*directory_) : chosen_root(root_).cache();
    }

    /// A cache elsewhere says nothing of which output root is meant.
    std::optional<evidence::OutputRoot> root() const {
        return root_ || !directory_ ? std::optional(chosen_root(root_)) : std::nullopt;
    }

private:
    std::optional<std::string> root_;
    std::optional<std::string> directory_;
};

class CacheStatsCommand : public CacheCommand {
public:
    CacheStatsCommand() : CacheCommand("cache stats", "Count the cache's entries and bytes") {}

    int run(Console& console) override {
        console.present(cache::cache_stats(cache()), show_cache_stats);
        return exit_done;
    }
};

class CacheVerifyCommand : public CacheCommand {
public:
    CacheVerifyCommand() : CacheCommand("cache verify", "Hash every entry of the cache again") {}

    int run(Console& console) override {
        const cache::CacheVerification result = cache::verify_cache(cache());
        console.present(result, show_cache_verification);
        return result.faults.empty() ? exit_done : exit_failed;
    }
};

class CachePruneCommand : public CacheCommand {
public:
    CachePruneCommand() : CacheCommand("cache prune", "Remove old or damaged cache entries") {}

    void declare(Arguments& arguments) override {
        CacheCommand::declare(arguments);
        arguments.add("--max-size", max_size_,
                      "Keep this much, such as 10G, of what was used last");
        arguments.add("--older-than", older_than_, "Remove what has been unused that long: 30d");
        arguments.add_flag("--dry-run", dry_run_, "Only say how much would go");
    }

    int run(Console& console) override {
        const cache::PruneRules rules{
            .max_size = amount_option("--max-size", max_size_, workflow::read_memory),
            .older_than = amount_option("--older-than", older_than_, workflow::read_duration),
            .dry_run = dry_run_};
        console.present(host::prune(cache(), root(), rules), show_pruned);
        return exit_done;
    }

private:
    std::optional<std::string> max_size_;
    std::optional<std::string> older_than_;
    bool dry_run_ = false;
};

}  // namespace

void add_cache_command(Commands& commands) {
    commands.push_back(std::make_unique<CacheStatsCommand>());
    commands.push_back(std::make_unique<CacheVerifyCommand>());
    commands.push_back(std::make_unique<CachePruneCommand>());
}

}  // namespace tenon::cli
