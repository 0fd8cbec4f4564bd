#include "tenon/cache/surroundings.hpp"

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/cache/listing.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cache {
namespace {

std::string_view subject_noun(FactKind kind) {
    switch (kind) {
        case FactKind::source:
            return "the source";
        case FactKind::listing:
            return "the directory";
        case FactKind::link:
            return "the link";
        case FactKind::glob:
            return "the set of files that match";
        case FactKind::program:
            return "the program";
        case FactKind::variable:
            return "the variable";
        case FactKind::plugin:
            return "the plugin of";
        case FactKind::application:
            return "the application of";
        default:
            return "the file";
    }
}

}  // namespace

std::string content_answer(const Content& content) {
    return content.sha256.hex() + (content.executable ? " executable" : "");
}

std::string glob_answer(const std::vector<std::string>& matches) {
    Hasher hasher;
    for (const std::string& match : matches) {
        hasher.add_field(match);
    }
    return hasher.finish().hex();
}

std::string presence_answer(const FileStatus& status) {
    if (status.is_file()) {
        return fmt::format("{} of {}", status.executable ? "executable" : "file",
                           counted(status.identity.size, "byte"));
    }
    if (status.is_directory()) {
        return "directory";
    }
    return status.exists() ? "special file" : missing_answer;
}

std::string describe_change(const Fact& fact, const std::string& now) {
    if (fact.kind == FactKind::observation) {
        return fmt::format("observing reads was {} and is now {}", fact.answer, now);
    }

    std::string change = "has changed";
    if (now == missing_answer) {
        change = "has gone";
    } else if (fact.answer == missing_answer) {
        change = "was missing and now exists";
    } else if (fact.kind == FactKind::listing) {
        change = "has gained or lost a file";
    } else if (fact.kind == FactKind::program || fact.kind == FactKind::link) {
        change = fmt::format("was {} and is now {}", fact.answer, now);
    }
    return fmt::format("{} {} {}", subject_noun(fact.kind), fact.subject, change);
}

Surroundings::Surroundings(Sources sources, Plugins plugins, DigestMemo& memo)
    : sources_(std::move(sources)),
      plugins_(std::move(plugins)),
      memo_(memo),
      search_path_(search_directories(step_search_path())) {}

Surroundings Surroundings::seen_from(const Path& other_folder) const {
    return {{.folder = other_folder, .excluded = excluded()}, plugins_, memo_};
}

Path Surroundings::locate(const std::string& subject) const {
    return subject.starts_with('/') ? Path(subject) : folder() / subject;
}

std::string Surroundings::subject_of(const std::string& path) const {
    const std::string& base = folder().string();
    if (base == "/" || !is_within(path, base)) {
        return path;
    }
    return path.size() > base.size() + 1 ? path.substr(base.size() + 1) : ".";
}

Content Surroundings::source_content(const std::string& source, const ReadFile& read) const {
    const auto read_one = [&](const Path& file, const FileStatus& status) {
        return read ? read(file, status) : memo_.content_of(file, status);
    };

    const Path path = locate(source);
    const FileStatus status = status_of(path);
    if (!status.is_directory()) {
        return read_one(path, status);
    }

    std::vector<Member> members;
    for (const DirectoryEntry& entry : workflow::list_source_directory(path, excluded())) {
        const Path inner = path / entry.name;
        if (entry.type == FileType::directory) {
            members.push_back({.path = entry.name, .kind = ContentKind::directory});
        } else {
            members.push_back(read_one(inner, status_of(inner)).as_member(entry.name));
        }
    }
    return Content::of_members(std::move(members));
}

std::string Surroundings::answer(FactKind kind, const std::string& subject) const {
    try {
        return answer_or_throw(kind, subject);
    } catch (const Error& error) {
        if (kind == FactKind::source && !is_present(locate(subject))) {
            return missing_answer;
        }

        // The cause alone, since the path in the message may be absolute.
        const std::string_view message = error.what();
        return fmt::format("unreadable:{}", message.substr(message.rfind(':') + 1));
    }
}

std::string Surroundings::answer_or_throw(FactKind kind, const std::string& subject) const {
    switch (kind) {
        case FactKind::source:
            return content_answer(source_content(subject));
        case FactKind::file:
            return file_answer(locate(subject));
        case FactKind::presence:
            return presence_answer(status_of(locate(subject)));
        case FactKind::listing:
            return listing_answer(locate(subject));
        case FactKind::link:
            return link_answer(locate(subject));
        case FactKind::glob:
            return glob_answer(workflow::match_glob(folder(), subject, excluded()));
        case FactKind::program:
            return program_answer(subject);
        case FactKind::variable: {
            const std::optional<std::string> value = environment_value(subject);
            return value ? Digest::of(*value).hex() : missing_answer;
        }
        case FactKind::plugin:
        case FactKind::application:
            return route_answer(kind, subject);
        case FactKind::observation:
            break;
    }
    return plugins_.can_observe() ? "allowed" : "refused";
}

std::string Surroundings::file_answer(const Path& path) const {
    const FileStatus status = status_of(path);
    return status.is_file() ? content_answer(memo_.content_of(path, status))
                            : presence_answer(status);
}

std::string Surroundings::link_answer(const Path& path) const {
    boost::system::error_code not_a_link;
    const Path target = boost::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) {
        return is_present(path) ? "no link" : missing_answer;
    }
    return subject_of(target.string());
}

std::string Surroundings::program_answer(const std::string& subject) const {
    if (subject.find('/') == std::string::npos) {
        const std::optional<Path> program = find_program(subject, search_path_);
        return program ? subject_of(program->string()) : missing_answer;
    }

    const std::string path = subject.starts_with("./") ? subject.substr(2) : subject;
    return is_executable_file(locate(path)) ? path : missing_answer;
}

std::string Surroundings::route_answer(FactKind kind, const std::string& name) const {
    const registry::Route* route = plugins_.registry->find(name);
    if (route == nullptr) {
        return missing_answer;
    }
    if (kind == FactKind::plugin) {
        return route->plugin().sha256.hex();
    }

    const std::optional<Path> application = route->description().application
                                                ? find_application(*route, plugins_.applications)
                                                : std::nullopt;
    return application ? file_answer(*application) : missing_answer;
}

void FactSheet::note(Fact fact) {
    const std::lock_guard guard(mutex_);
    const auto [known, is_new] =
        answers_.try_emplace({fact.kind, std::move(fact.subject)}, fact.answer);
    if (!is_new && known->second != fact.answer) {
        consistent_ = false;
    }
}

std::vector<Fact> FactSheet::facts() const {
    const std::lock_guard guard(mutex_);
    std::vector<Fact> facts;
    facts.reserve(answers_.size());
    for (const auto& [question, answer] : answers_) {
        facts.push_back({question.first, question.second, answer});
    }
    return facts;
}

bool FactSheet::is_consistent() const {
    const std::lock_guard guard(mutex_);
    return consistent_;
}

}  // namespace tenon::cache
