#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "tenon/cli/command.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/evidence/history.hpp"
#include "tenon/host/case_logs.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::cli {

struct LogTail {
    Path path;
    std::uint64_t size = 0;
    std::string text;
    bool truncated = false;
};

BOOST_DESCRIBE_STRUCT(LogTail, (), (path, size, text, truncated))

/// A log that does not exist is left out.
struct CaseLogTails {
    std::string node_id;
    std::optional<LogTail> stdout_;
    std::optional<LogTail> stderr_;
};

BOOST_DESCRIBE_STRUCT(CaseLogTails, (), (node_id, stdout_, stderr_))

struct LogsReply {
    Path run;
    std::vector<CaseLogTails> cases;
};

BOOST_DESCRIBE_STRUCT(LogsReply, (), (run, cases))

namespace {

constexpr std::uint64_t longest_tail_replied = 1UL << 20;

std::optional<LogTail> tail_of(const Path& log) {
    const FileStatus status = status_of(log);
    if (!status.exists()) {
        return std::nullopt;
    }
    return LogTail{.path = log,
                   .size = status.identity.size,
                   .text = read_tail(log, longest_tail_replied),
                   .truncated = status.identity.size > longest_tail_replied};
}

class LogsCommand : public Command {
public:
    LogsCommand() : Command("logs", "Print a node's logs, also while it runs") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, run_help);
        arguments.add("NODE", node_, node_help);
        arguments.add_flag("-f,--follow", follow_, "Go on until the case has ended");
    }

    int run(Console& console) override {
        is_terminal_ = ::isatty(STDOUT_FILENO) == 1;

        Path directory = evidence::resolve_run(run_);
        if (follow_) {
            directory = host::follow_logs(directory, node_, [&](std::string_view bytes) {
                return console.wants_json() || pass_on(console, bytes);
            });
        }

        if (console.wants_json()) {
            reply(console, directory);
        } else if (!follow_) {
            show(console, directory);
        }
        return exit_done;
    }

private:
    /// A pipe gets the exact bytes. False once nobody reads them.
    bool pass_on(const Console& console, std::string_view bytes) const {
        if (is_terminal_) {
            console.write(printable(boost::replace_all_copy(std::string(bytes), "\r\n", "\n")));
        } else {
            console.write(bytes);
        }
        return !console.has_lost_output();
    }

    void reply(const Console& console, const Path& directory) const {
        LogsReply reply{.run = directory};
        for (const std::string& id : host::find_logged_cases(directory, node_)) {
            const host::LogFiles logs = host::log_files(directory, id);
            reply.cases.push_back({id, tail_of(logs.out), tail_of(logs.err)});
        }
        console.reply(reply);
    }

    void show(const Console& console, const Path& directory) const {
        std::vector<std::pair<std::string, Path>> written;
        const std::vector<std::string> ids = host::find_logged_cases(directory, node_);
        for (const std::string& id : ids) {
            const host::LogFiles logs = host::log_files(directory, id);
            for (const Path& log : {logs.out, logs.err}) {
                if (status_of(log).identity.size > 0) {
                    written.emplace_back(id, log);
                }
            }
        }

        if (written.empty()) {
            console.note(printable(node_) + " has written nothing");
        }
        for (const auto& [id, log] : written) {
            if (written.size() > 1 || ids.size() > 1 || id.starts_with(node_ + '.')) {
                console.note(console.coloured(
                    Colour::bold, fmt::format("== {} {}", printable(id), log.filename().string())));
            }
            File::open(log).read_blocks([&](std::string_view bytes) { pass_on(console, bytes); });
        }
    }

    std::string run_;
    std::string node_;
    bool follow_ = false;
    bool is_terminal_ = false;
};

}  // namespace

void add_logs_command(Commands& commands) {
    commands.push_back(std::make_unique<LogsCommand>());
}

}  // namespace tenon::cli
