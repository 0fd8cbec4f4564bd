#include "tenon/host/case_logs.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <set>

#include <fmt/format.h>

#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/live_files.hpp"
#include "tenon/host/case_finder.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::host {
namespace {

/// No event comes from a writer on another machine, nor reliably from one that is killed.
constexpr int longest_wait_ms = 1000;

std::string attempt_folder(const std::string& node_id, int attempt) {
    return evidence::node_path(node_id) + '/' + evidence::attempt_path(attempt);
}

/// Zero before the first.
int latest_attempt(const Path& run, const std::string& node_id) {
    int attempt = 0;
    while (is_present(run / attempt_folder(node_id, attempt + 1))) {
        ++attempt;
    }
    return attempt;
}

bool has_trace(const Path& run, const std::string& node_id) {
    return is_present(run / evidence::node_path(node_id) / evidence::node_file::trace);
}

LogFiles logs_in(const Path& run, const std::string& folder) {
    if (const std::optional<Path> distant = evidence::distant_logs(run, path_in_run(run, folder))) {
        return {*distant / evidence::node_file::stdout_log,
                *distant / evidence::node_file::stderr_log};
    }
    return {path_in_run(run, folder + '/' + evidence::node_file::stdout_log),
            path_in_run(run, folder + '/' + evidence::node_file::stderr_log)};
}

/// Each "axis=value".
std::vector<std::string_view> labels_in_id(std::string_view id) {
    const std::size_t at = id.find('@');
    return at != std::string_view::npos ? split(id.substr(at + 1), ',')
                                        : std::vector<std::string_view>();
}

/// Whether a case is inside the workflow that `holder` names, and differs from it on no axis.
bool lies_inside(std::string_view id, std::string_view holder) {
    const auto axis_of = [](std::string_view label) { return label.substr(0, label.find('=')); };

    for (const std::string_view outer : labels_in_id(holder)) {
        for (const std::string_view inner : labels_in_id(id)) {
            if (axis_of(inner) == axis_of(outer) && inner != outer) {
                return false;
            }
        }
    }
    return id.starts_with(std::string(node_of(holder)) + '.');
}

class LogFollower {
public:
    LogFollower(const Path& run, const LogSink& sink)
        : directory_(::open(run.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)),
          run_(fmt::format("/proc/self/fd/{}", directory_.get())),
          events_(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK)),
          sink_(sink) {
        if (!directory_ || !events_) {
            throw_system_error("watch", run.string());
        }
    }

    Path follow(const std::string& node) {
        if (const std::optional<std::string> id = await_case(node)) {
            follow_case(*id);
        }
        return resolved_path(run_);
    }

private:
    bool may_grow() const { return !has_seal(run_) && evidence::is_live(run_); }

    std::optional<std::string> await_case(const std::string& node) {
        watch(evidence::run_file::nodes);
        while (true) {
            const bool was_live = may_grow();
            const std::vector<std::string> ids = find_logged_cases(run_, node);
            if (ids.size() > 1) {
                throw Error("BAD_USAGE",
                            fmt::format("-f follows one case, and '{}' has several", node),
                            choices_hint("", ids, "name one of"));
            }
            if (!ids.empty()) {
                return ids.front();
            }
            if (!was_live) {
                return std::nullopt;
            }
            await_change();
        }
    }

    void follow_case(const std::string& id) {
        attempt_ = std::max(1, latest_attempt(run_, id));

        // Whether it has ended is asked first, so that the last reading misses nothing.
        bool is_over = false;
        while (!is_over && is_wanted_) {
            watch(evidence::node_path(id));
            watch(evidence::node_path(id) + '/' + evidence::node_file::attempts);
            is_over = has_trace(run_, id) || !may_grow();

            read_attempts(id);
            if (!is_over && is_wanted_) {
                await_change();
            }
        }

        // A cached case has logs, and no attempt.
        if (latest_attempt(run_, id) == 0) {
            read_on(logs_in(run_, evidence::node_path(id)));
        }
    }

    void read_attempts(const std::string& id) {
        while (true) {
            const bool has_next = is_present(run_ / attempt_folder(id, attempt_ + 1));
            watch(attempt_folder(id, attempt_));
            read_on(logs_in(run_, attempt_folder(id, attempt_)));
            if (!has_next) {
                return;
            }

            ++attempt_;
            out_.reset();
            err_.reset();
        }
    }

    void read_on(const LogFiles& logs) {
        read_on(out_, logs.out);
        read_on(err_, logs.err);
    }

    void read_on(std::optional<File>& file, const Path& path) {
        if (!file) {
            file = File::open_if_present(path, Links::refuse);
        }
        if (file) {
            file->read_blocks([this](std::string_view bytes) { is_wanted_ = sink_(bytes); });
        }
    }

    /// A folder that does not exist yet is watched on a later turn, which its parent brings about.
    void watch(const std::string& folder) const {
        ::inotify_add_watch(events_.get(), (run_ / folder).c_str(), IN_CREATE | IN_MODIFY);
    }

    void await_change() const {
        pollfd watched{events_.get(), POLLIN, 0};
        ::poll(&watched, 1, longest_wait_ms);

        std::array<char, 4096> discarded{};
        while (::read(events_.get(), discarded.data(), discarded.size()) > 0) {
        }
    }

    /// A run is renamed when it ends, so it is reached through a descriptor.
    Descriptor directory_;
    Path run_;

    Descriptor events_;
    const LogSink& sink_;
    bool is_wanted_ = true;
    int attempt_ = 1;
    std::optional<File> out_;
    std::optional<File> err_;
};

}  // namespace

std::vector<std::string> find_logged_cases(const Path& run, const std::string& node) {
    std::vector<std::string> named = find_cases(run, node);

    std::vector<std::string> inner = list_cases(run);
    std::erase_if(inner, [&](const std::string& id) { return !lies_inside(id, node); });

    // Those that hold further workflows have no logs either.
    std::set<std::string, std::less<>> holders;
    for (const std::string& id : inner) {
        const std::string_view name = node_of(id);
        holders.emplace(name.substr(0, name.rfind('.')));
    }
    std::erase_if(inner, [&](const std::string& id) { return holders.contains(node_of(id)); });
    return inner.empty() ? named : inner;
}

LogFiles log_files(const Path& run, const std::string& node_id) {
    const int attempt = has_trace(run, node_id) ? 0 : latest_attempt(run, node_id);
    return logs_in(run,
                   attempt > 0 ? attempt_folder(node_id, attempt) : evidence::node_path(node_id));
}

Path follow_logs(const Path& run, const std::string& node, const LogSink& sink) {
    return LogFollower(run, sink).follow(node);
}

}  // namespace tenon::host
