#include "tenon/parallel/slurm/commands.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/runtime/slurm/task.hpp"
#include "tenon/runtime/supervisor.hpp"

namespace tenon::parallel::slurm {
namespace {

Path require_command(const std::string& name) {
    std::optional<Path> program =
        cache::find_program(name, cache::search_directories(cache::step_search_path()));
    if (!program) {
        throw Error("SLURM_MISSING", fmt::format("Slurm's command {} is not on PATH", name),
                    "run this on a login node of the cluster, or pass --executor local");
    }
    return std::move(*program);
}

/// Each command takes defaults from variables, and so does a job from those of an enclosing job.
bool steers_slurm(std::string_view variable) {
    const auto has_prefix = [&](std::string_view prefix) { return variable.starts_with(prefix); };
    constexpr std::array steering = {"SBATCH_",   "SQUEUE_", "SCANCEL_",
                                     "SCONTROL_", "SINFO_",  "SLURM_"};
    constexpr std::array for_connecting = {"SLURM_CONF=", "SLURM_CONF_SERVER=", "SLURM_JWT="};
    return std::ranges::any_of(steering, has_prefix) &&
           std::ranges::none_of(for_connecting, has_prefix);
}

Descriptor memory_file(std::string_view bytes) {
    Descriptor file(::memfd_create("tenon-slurm", MFD_CLOEXEC));
    if (!file || ::pwrite(file.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
        throw_system_error("create", "a file in memory");
    }
    return file;
}

/// A stream of a command, and all that it has said.
struct CapturedStream : runtime::Pipe {
    void read_on() {
        std::array<char, 16UL * 1024> block;
        const ssize_t size = TEMP_FAILURE_RETRY(::read(reading.get(), block.data(), block.size()));
        if (size > 0) {
            text.append(block.data(), static_cast<std::size_t>(size));
        } else {
            reading = {};
        }
    }

    std::string text;
};

/// False if the command is not to be waited for any longer.
bool read_to_end(CapturedStream& out, CapturedStream& err, std::array<int, 2> stop_signals) {
    const auto deadline = runtime::Clock::now() + runtime::slurm::patience();

    while (out.reading || err.reading) {
        std::array<pollfd, 4> watched = {{{out.reading.get(), POLLIN, 0},
                                          {err.reading.get(), POLLIN, 0},
                                          {stop_signals[0], POLLIN, 0},
                                          {stop_signals[1], POLLIN, 0}}};
        const int ready =
            ::poll(watched.data(), watched.size(), runtime::milliseconds_until(deadline));
        if (watched[0].revents != 0) {
            out.read_on();
        }
        if (watched[1].revents != 0) {
            err.read_on();
        }

        const bool is_stopped = watched[2].revents != 0 || watched[3].revents != 0;
        if (ready == 0 || is_stopped || err.text.find(sbatch_waits) != std::string::npos) {
            return false;
        }
    }
    return true;
}

std::vector<std::string> joined(std::vector<std::string> first,
                                const std::vector<std::string>& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
}

}  // namespace

void require_slurm_commands() {
    // It is asked for every case.
    static std::atomic<bool> were_found = false;
    if (were_found) {
        return;
    }

    for (const char* name : {"sbatch", "squeue", "scancel"}) {
        require_command(name);
    }
    were_found = true;
}

Commands::Commands(const std::string& run_id, std::array<int, 2> stop_signals)
    : name_prefix_(fmt::format("tenon-{}-", run_id)), stop_signals_(stop_signals) {}

CommandResult Commands::run(std::vector<std::string> argv, std::string_view input) const {
    try {
        return run_or_throw(std::move(argv), input);
    } catch (const Error& error) {
        return {.err = error.what()};
    }
}

CommandResult Commands::run_or_throw(std::vector<std::string> argv, std::string_view input) const {
    const Path program = require_command(argv.front());

    std::vector<std::string> environment = runtime::own_environment();
    std::erase_if(environment, steers_slurm);

    const Descriptor in = memory_file(input);
    CapturedStream out;
    CapturedStream err;
    const pid_t id =
        runtime::spawn({.program = program,
                        .argv = std::move(argv),
                        .environment = std::move(environment),
                        .descriptors = {in.get(), out.writing.get(), err.writing.get()}},
                       runtime::Lifetime::step);
    out.writing = {};
    err.writing = {};

    const bool has_ended = read_to_end(out, err, stop_signals_);
    if (!has_ended) {
        ::kill(-id, SIGKILL);
    }
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(id, &status, 0));

    return {.succeeded = has_ended && status == 0,
            .was_cut_short = !has_ended,
            .out = std::move(out.text),
            .err = std::move(err.text)};
}

SubmitReply Commands::submit(const JobArray& array) const {
    std::string variables;
    for (const std::string& variable : array.environment) {
        variables += variable + '\0';
    }
    const Descriptor exported = memory_file(variables);

    // Tenon's own come last, and so win. The first only restates a default, because a user's flag
    // that needs a value would take the word after it.
    const std::vector<std::string> own = {
        "--export=ALL",
        fmt::format("--export-file=/proc/{}/fd/{}", ::getpid(), exported.get()),
        "--parsable",
        "--job-name=" + name_prefix_ + array.submission,
        fmt::format("--array=0-{}", array.tasks - 1),
        "--chdir=/",
        "--output=/dev/null"};
    return read_submit_reply(
        run(joined(joined({"sbatch"}, array.options), own), runtime::slurm::batch_script));
}

std::vector<QueuedTask> Commands::queue() const {
    const CommandResult result = run({"squeue", "--noheader", "--all", "--array", "--states=all",
                                      fmt::format("--user={}", ::getuid()), queue_format});
    if (!result.succeeded) {
        throw Error("SLURM_UNREACHABLE", "squeue failed: " + result.complaint());
    }
    return read_queue(result.out, name_prefix_);
}

void Commands::cancel(const std::vector<std::string>& jobs) const {
    run(joined({"scancel"}, jobs));
}

void Commands::cancel_pending(const std::vector<std::string>& jobs) const {
    run(joined({"scancel", "--state=PENDING"}, jobs));
}

PartitionLimits Commands::partition_limits() const {
    return read_partition_limits(run({"sinfo", "--noheader", "--all", "--format=%P|%l"}).out);
}

std::string Commands::configuration() const {
    return run({"scontrol", "show", "config"}).out;
}

}  // namespace tenon::parallel::slurm
