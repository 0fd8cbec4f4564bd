#include "tenon/runtime/observe/sighting.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/cache/left_files.hpp"
#include "tenon/runtime/observe/path_rules.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime {
namespace {

using evidence::FactKind;

std::string_view last_name(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view module_name(std::string_view path) {
    const std::string_view name = last_name(path);
    return name.substr(0, name.find('.'));
}

class ReadList {
public:
    ReadList(Sightings sightings, const cache::Surroundings& surroundings)
        : sightings_(std::move(sightings)), surroundings_(surroundings) {}

    /// An interpreter that finds valid bytecode only examines the source, yet depends on it.
    void read_sources_of(const std::set<std::string>& bytecode) {
        std::set<std::string_view> modules;
        for (const std::string& path : bytecode) {
            modules.insert(module_name(path));
        }
        for (auto& [path, sighting] : sightings_) {
            if (sighting.probed && path.ends_with(".py") && modules.contains(module_name(path))) {
                sighting.read = true;
            }
        }
    }

    /// So does a build tool that finds a target newer than its sources.
    void read_what_build_tools_examine() {
        const auto is_build_tool = [](const auto& sighted) {
            const std::string_view name = last_name(sighted.first);
            return sighted.second.executed && sighted.second.status.is_file() &&
                   (name == "make" || name == "gmake" || name == "ninja");
        };
        if (std::ranges::none_of(sightings_, is_build_tool)) {
            return;
        }
        for (auto& [path, sighting] : sightings_) {
            sighting.read = sighting.read || (sighting.probed && sighting.status.is_file());
        }
    }

    /// A name that was tried in each directory of PATH in turn becomes a question to ask of
    /// whatever PATH is later.
    void fold_path_searches(const AttemptJob& job) {
        const std::vector<std::string>& directories = surroundings_.search_path();
        if (directories.empty()) {
            return;
        }

        std::map<std::string, std::string> found;
        const std::string first = tidy_path(directories.front()) + '/';
        for (auto tried = sightings_.lower_bound(first);
             tried != sightings_.end() && tried->first.starts_with(first); ++tried) {
            const std::string name = tried->first.substr(first.size());
            if (std::optional<std::string> answer = follow_search(name)) {
                found[name] = std::move(*answer);
            }
        }

        // The coordinator did the search for the programs that a command names.
        for (const auto& [word, path] : job.programs) {
            const auto run = sightings_.find(tidy_path(path.string()));
            const bool from_path = !found.contains(word) && run != sightings_.end() &&
                                   run->second.executed && word != job.application &&
                                   word.find('/') == std::string::npos && !job.has_own_path;
            if (from_path) {
                found[word] = surroundings_.subject_of(path.string());
            }
        }

        for (auto& [name, answer] : found) {
            add(FactKind::program, name, std::move(answer));
        }
    }

    ObservedReads finish() {
        for (const auto& [path, sighting] : sightings_) {
            add_sighting(path, sighting);
        }

        std::ranges::sort(observed_.reads, std::less<evidence::Fact>());
        std::string text;
        for (const ObservedRead& read : observed_.reads) {
            text += static_cast<char>(read.kind);
            text.append(read.subject.c_str(), read.subject.size() + 1);
            text.append(read.answer.c_str(), read.answer.size() + 1);
            const FileIdentity identity = read.identity.value_or(FileIdentity());
            text.append(reinterpret_cast<const char*>(&identity), sizeof identity);
        }
        observed_.fingerprint = Digest::of(text);
        return std::move(observed_);
    }

private:
    /// Nothing unless the step searched PATH for the name. Its failed tries are then dropped.
    std::optional<std::string> follow_search(const std::string& name) {
        if (name.find('/') != std::string::npos) {
            return std::nullopt;
        }

        std::vector<Sighting*> failures;
        std::string answer = cache::missing_answer;
        for (const std::string& directory : surroundings_.search_path()) {
            const std::string candidate = (Path(directory) / name).string();
            const auto tried = sightings_.find(tidy_path(candidate));
            if (tried == sightings_.end()) {
                return std::nullopt;
            }
            if (tried->second.status.is_file() && tried->second.status.executable) {
                answer = surroundings_.subject_of(candidate);
                break;
            }
            failures.push_back(&tried->second);
        }

        // A step that tried to read it was after a file, which need not be executable.
        const auto was_read = [](const Sighting* tried) { return tried->read && !tried->executed; };
        if (std::ranges::any_of(failures, was_read)) {
            return std::nullopt;
        }
        for (Sighting* failure : failures) {
            failure->folded = !failure->status.is_file();
        }
        return answer;
    }

    void add_sighting(const std::string& path, const Sighting& sighting) {
        if (sighting.folded) {
            return;
        }
        if (find_invalid_utf8(path) != std::string::npos) {
            observed_.doubts.push_back(
                fmt::format("it read {}, whose name is not UTF-8", valid_utf8(path)));
            return;
        }

        const std::string subject = surroundings_.subject_of(path);
        if (sighting.link) {
            add(FactKind::link, subject, *sighting.link);
        }

        if (sighting.left_behind) {
            const FactKind kind = sighting.listing ? FactKind::listing : FactKind::file;
            add(kind, subject, cache::left_file_answer(surroundings_.answer(kind, subject)));
        } else if (sighting.changed) {
            observed_.doubts.push_back(changed_while_running(subject));
        } else if (sighting.unreadable) {
            add(FactKind::presence, subject, *sighting.unreadable);
        } else if (sighting.listing) {
            add(FactKind::listing, subject, *sighting.listing);
        } else if (sighting.read && sighting.status.is_file()) {
            add_file(path, subject, sighting);
        } else if ((sighting.read || sighting.probed) && sighting.status.type != FileType::other) {
            add(FactKind::presence, subject, cache::presence_answer(sighting.status));
        }
    }

    void add_file(const std::string& path, const std::string& subject, const Sighting& sighting) {
        const bool unchanged =
            status_of(path).identity == sighting.status.identity &&
            (!sighting.early_answer ||
             *sighting.early_answer == surroundings_.answer(FactKind::file, subject));
        if (!unchanged) {
            observed_.doubts.push_back(changed_while_running(subject));
        }

        add(FactKind::file, subject, sighting.early_answer.value_or(""));
        if (!sighting.early_answer) {
            observed_.reads.back().identity = sighting.status.identity;
        }
    }

    void add(FactKind kind, const std::string& subject, std::string answer) {
        observed_.reads.push_back({{kind, subject, std::move(answer)}, std::nullopt});
    }

    Sightings sightings_;
    const cache::Surroundings& surroundings_;
    ObservedReads observed_;
};

}  // namespace

std::string changed_while_running(std::string_view subject) {
    return fmt::format("{} changed while the step ran", subject);
}

ObservedReads to_observed_reads(Sightings sightings, const std::set<std::string>& bytecode,
                                const AttemptJob& job, const cache::Surroundings& surroundings) {
    ReadList list(std::move(sightings), surroundings);
    list.read_sources_of(bytecode);
    list.fold_path_searches(job);
    list.read_what_build_tools_examine();
    return list.finish();
}

}  // namespace tenon::runtime
