#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tenon/cache/digest_memo.hpp"
#include "tenon/cache/programs.hpp"
#include "tenon/evidence/fact.hpp"
#include "tenon/registry/registry.hpp"
#include "tenon/workflow/source_tree.hpp"

namespace tenon::cache {

using evidence::Fact;
using evidence::FactKind;

/// The answer about anything that does not exist.
constexpr const char* missing_answer = "missing";

/// The answer about a file or a source with this content.
std::string content_answer(const Content& content);

/// The answer about a glob with these matches.
std::string glob_answer(const std::vector<std::string>& matches);

/// The answer about the presence of something with this status.
std::string presence_answer(const FileStatus& status);

/// "the file lib/a.py has changed", for a fact that now has another answer.
std::string describe_change(const Fact& fact, const std::string& now);

/// Answers questions about the world outside Tenon, afresh each time. Recording and checking a fact
/// go through the same code, so they cannot disagree. Safe to use from many threads.
class Surroundings {
public:
    struct Sources {
        Path folder;  ///< The document's, resolved.
        workflow::Excluded excluded;
    };

    struct Plugins {
        const registry::Registry* registry = nullptr;
        ApplicationPaths applications;
        std::function<bool()> can_observe;
    };

    using ReadFile = std::function<Content(const Path&, const FileStatus&)>;

    Surroundings(Sources sources, Plugins plugins, DigestMemo& memo);

    const Path& folder() const { return sources_.folder; }

    const workflow::Excluded& excluded() const { return sources_.excluded; }

    const Plugins& plugins() const { return plugins_; }

    const std::vector<std::string>& search_path() const { return search_path_; }

    DigestMemo& memo() const { return memo_; }

    /// The same world, seen from another document's folder.
    Surroundings seen_from(const Path& folder) const;

    /// A subject as an absolute path.
    Path locate(const std::string& subject) const;

    /// An absolute path as a subject: relative if it lies in the document's folder.
    std::string subject_of(const std::string& path) const;

    /// Of a file or a directory of the user's. Each file is read by `read`, or through the memo.
    Content source_content(const std::string& source, const ReadFile& read = {}) const;

    /// What cannot be read has the cause for its answer.
    std::string answer(FactKind kind, const std::string& subject) const;

    Fact ask(FactKind kind, const std::string& subject) const {
        return {kind, subject, answer(kind, subject)};
    }

    bool holds(const Fact& fact) const { return answer(fact.kind, fact.subject) == fact.answer; }

private:
    std::string answer_or_throw(FactKind kind, const std::string& subject) const;
    std::string file_answer(const Path& path) const;
    std::string link_answer(const Path& path) const;
    std::string program_answer(const std::string& subject) const;
    std::string route_answer(FactKind kind, const std::string& name) const;

    Sources sources_;
    Plugins plugins_;
    DigestMemo& memo_;
    std::vector<std::string> search_path_;
};

/// The facts that a run has relied on. Safe to use from many threads.
class FactSheet {
public:
    void note(Fact fact);

    /// Sorted, each with its first answer.
    std::vector<Fact> facts() const;

    /// False if a question got two answers: no state of the world then gives this run.
    bool is_consistent() const;

private:
    mutable std::mutex mutex_;
    std::map<std::pair<FactKind, std::string>, std::string> answers_;
    bool consistent_ = true;
};

}  // namespace tenon::cache
