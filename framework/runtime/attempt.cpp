#include "tenon/runtime/attempt.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/runtime/log_capture.hpp"
#include "tenon/runtime/output_collector.hpp"
#include "tenon/runtime/staging.hpp"
#include "tenon/runtime/step_commands.hpp"
#include "tenon/runtime/undeclared_file.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::runtime {
namespace {

using evidence::Status;
namespace node_file = evidence::node_file;

constexpr std::uint64_t log_tail_searched = 4096;

void enter_directory(const Path& directory) {
    if (::chdir(directory.c_str()) != 0) {
        throw_system_error("enter", directory.string());
    }
}

class Attempt {
public:
    Attempt(Workshop& workshop, const AttemptJob& job)
        : workshop_(workshop),
          job_(job),
          work_(step_directory(job, ::getpid())),
          log_directory_(job.case_directory / evidence::attempt_path(job.attempt)),
          secrets_(job.secrets),
          out_(log_directory_ / node_file::stdout_log, secrets_),
          err_(log_directory_ / node_file::stderr_log, secrets_),
          collector_(work_, job.case_directory / node_file::outputs) {}

    AttemptReport perform() {
        workshop_.watchdog().set_scratch({work_, workshop_.private_directory()});
        report_.recorded_directory = work_.string();

        noting_faults([this] {
            prepare();
            run_step();
            judge();
            report_.status = Status::succeeded;
        });

        // However a cancelled step exits, it may have stopped short.
        if (workshop_.supervisor().is_cancelled()) {
            report_ = {.status = Status::cancelled,
                       .logs = report_.logs,
                       .reference_written = report_.reference_written};
        }
        noting_faults([this] { clean_up(); });
        return std::move(report_);
    }

private:
    void noting_faults(const std::function<void()>& action) {
        try {
            action();
        } catch (...) {
            report_.status = report_.status == Status::succeeded ? Status::failed : report_.status;
            for (Fault& fault : current_faults()) {
                for (std::string* text :
                     {&fault.message, &fault.hint, &fault.excerpt, &fault.path}) {
                    *text = secrets_.masked(*text);
                }
                report_.faults.push_back(std::move(fault));
            }
        }
    }

    void prepare() {
        make_directory(log_directory_.parent_path());
        make_directory(log_directory_);

        plugin_ = &workshop_.plugin(job_.address);
        {
            const Watchdog::Deadline deadline(workshop_.watchdog(), planning_limit());
            plan_ = plugin_->plan(route(), {job_.parameters, job_.cpus, job_.tasks});
        }

        workshop_.directories().clear(work_);
        is_staged_ = true;
        stage(work_, job_, plan_);
        enter_directory(work_);

        if (job_.observe) {
            observer_ = workshop_.observer();
            if (observer_ == nullptr) {
                report_.observer_refused = workshop_.observer_refusal();
            } else {
                recorder_.emplace(job_, work_, workshop_.private_directory());
                observer_->report_to(&*recorder_);
            }
        }
    }

    void run_step() {
        if (job_.timeout_ms) {
            deadline_ = Clock::now() + std::chrono::milliseconds(*job_.timeout_ms);
        }

        call_step_hook("prepare");
        const Environment environment = step_environment(workshop_, job_, plan_);
        for (const Command& command : plan_.commands) {
            run_command(command, environment);
        }
        call_step_hook("execute");
        application_returned();
    }

    void call_step_hook(const char* hook) {
        if (!plugin_->has_hook(route(), hook)) {
            return;
        }

        StepRequest request{.parameters = job_.parameters, .directory = work_};
        for (const JobInput& input : job_.inputs) {
            request.inputs.push_back({input.name, work_ / input.name, input.source});
        }

        std::optional<std::chrono::milliseconds> left;
        if (deadline_) {
            left = std::chrono::ceil<std::chrono::milliseconds>(*deadline_ - Clock::now());
        }
        const Watchdog::Deadline deadline(workshop_.watchdog(), left);
        workshop_.supervisor().call(observer_,
                                    [&] { plugin_->call<json::value>(route(), hook, request); });
    }

    void run_command(const Command& command, const Environment& environment) {
        const Redirections files(work_, command);
        const Ending ending =
            workshop_.supervisor().run(resolve_command(job_, command, environment),
                                       {.input = files.input ? files.input->descriptor() : -1,
                                        .output = files.output ? files.output->descriptor() : -1,
                                        .out = [this](std::string_view bytes) { out_.take(bytes); },
                                        .err = [this](std::string_view bytes) { err_.take(bytes); },
                                        .deadline = deadline_,
                                        .observer = observer_});

        const int status = ending.wait_status;
        report_.exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        if (ending.cause == Ending::Cause::cancelled) {
            throw Error("CANCELLED", "the run was stopped");
        }
        if (ending.cause == Ending::Cause::timed_out) {
            report_.status = Status::timed_out;
            throw Error(timeout_fault(job_));
        }
        if (report_.exit_code != 0) {
            application_returned();
            throw Error(diagnosed({.code = "COMMAND_FAILED",
                                   .message = fmt::format("{} {}", shown_program(command),
                                                          describe_wait_status(status))}));
        }
    }

    /// The application, also where a wrapper starts it.
    const std::string& shown_program(const Command& command) const {
        for (const std::size_t index : command.program_arguments) {
            if (command.argv[index] == job_.application) {
                return command.argv[index];
            }
        }
        return command.argv.front();
    }

    /// The host captures the schema itself, before any plugin code judges the result.
    void application_returned() {
        finish_logs();
        const Path reference = job_.case_directory / std::string(store::reference_name);
        if (job_.reference && (job_.attempt == 1 || !is_present(reference))) {
            workshop_.shared_files().write(reference, *job_.reference);
        }
        report_.reference_written = job_.reference.has_value();
    }

    void finish_logs() {
        if (!std::exchange(logs_closed_, true)) {
            evidence::SharedFiles& shared = workshop_.shared_files();
            report_.logs = {out_.finish(shared), err_.finish(shared)};
        }
    }

    void judge() {
        if (recorder_) {
            report_.observed = recorder_->finish();
        }

        try {
            report_.outputs = collector_.collect(plan_.outputs, secrets_);
        } catch (const Error& error) {
            throw error.fault().code == "OUTPUT_MISSING" ? Error(diagnosed(error.fault())) : error;
        }

        CheckRequest request = check_request();
        for (const evidence::OutputRecord& output : report_.outputs) {
            request.outputs.push_back({output.name, output.declared_path,
                                       job_.case_directory / node_file::outputs / output.path});
        }
        accept(call_judging_hook<Verdict>("check", request));
    }

    void accept(Verdict verdict) {
        std::vector<Fault> failures;
        for (Check& check : verdict.checks) {
            check.message = secrets_.masked(check.message);
            if (!check.passed) {
                failures.push_back({.code = "CHECK_FAILED",
                                    .message = fmt::format("the check '{}' failed: {}", check.name,
                                                           check.message)});
            }
        }
        report_.checks = std::move(verdict.checks);

        json::value values = std::move(verdict.values);
        normalise_numbers(values);
        if (const std::string* secret =
                secrets_.empty() ? nullptr : secrets_.find_in(compact_json(values))) {
            collector_.discard();
            throw Error("SECRET_IN_OUTPUT", fmt::format("a value holds the secret {}", *secret),
                        "the values were not retained; keep the secret out of them");
        }
        if (!failures.empty()) {
            throw Error(std::move(failures));
        }
        report_.values = std::move(values.get_object());
    }

    /// Adds the application's own account of a failure.
    Fault diagnosed(Fault fault) {
        if (!plugin_->has_hook(route(), "diagnose")) {
            return fault;
        }

        CheckRequest request = check_request();
        for (const DeclaredOutput& output : plan_.outputs) {
            if (is_present(work_ / output.path)) {
                request.outputs.push_back({output.name, output.path, work_ / output.path});
            }
        }
        const auto diagnosis = call_judging_hook<Diagnosis>("diagnose", request);
        if (!diagnosis.message.empty()) {
            fault.message = fmt::format("{} ({})", diagnosis.message, fault.message);
            fault.hint.clear();
        }
        return fault;
    }

    CheckRequest check_request() const {
        return {.parameters = job_.parameters,
                .inputs = {job_.inputs.begin(), job_.inputs.end()},
                .stdout_log = out_.path(),
                .stderr_log = err_.path(),
                .recorded_directory = work_.string()};
    }

    template <class Reply>
    Reply call_judging_hook(const char* hook, const CheckRequest& request) {
        std::optional<std::chrono::milliseconds> limit;
        if (job_.timeout_ms) {
            limit.emplace(*job_.timeout_ms);
        }
        const Watchdog::Deadline deadline(workshop_.watchdog(), limit);
        return plugin_->call<Reply>(route(), hook, request);
    }

    void clean_up() {
        enter_directory("/");
        if (recorder_) {
            observer_->report_to(nullptr);
            report_.may_have_written_outside = recorder_->has_written_outside();
        }
        finish_logs();

        if (report_.status != Status::succeeded) {
            report_.outputs.clear();
            report_.observed.reset();
            collector_.undo();
        }
        if (report_.status == Status::succeeded || report_.status == Status::cancelled) {
            free_scratch_space();
        } else if (is_staged_ && is_present(work_)) {
            suggest_undeclared_file();
            secrets_.scrub(work_);
            move_directory(work_, job_.case_directory / node_file::work);
        }
    }

    /// A failure here must not cost a finished result. The directory is cleared again before the
    /// next step and at the end of the run, which report it.
    void free_scratch_space() {
        try {
            workshop_.directories().clear(work_);
        } catch (const Error&) {
            return;
        }
    }

    void suggest_undeclared_file() {
        Fault& fault = report_.faults.front();
        if (fault.code == "SECRET_IN_OUTPUT" || report_.status == Status::timed_out) {
            return;
        }

        const UndeclaredFileSearch search{
            .work = work_,
            .folder = job_.node_folder,
            .plan = plan_,
            .asked_for = recorder_ ? recorder_->asked_for_inside() : std::set<std::string>(),
            .said = read_tail(err_.path(), log_tail_searched) + '\n' + fault.message};
        if (std::string hint = search.hint(); !hint.empty()) {
            fault.hint = std::move(hint);
        }
    }

    const std::string& route() const { return job_.address.route; }

    Workshop& workshop_;
    const AttemptJob& job_;
    const Path work_;
    const Path log_directory_;
    const Secrets secrets_;
    LogCapture out_;
    LogCapture err_;
    bool logs_closed_ = false;
    bool is_staged_ = false;
    OutputCollector collector_;

    const registry::LoadedPlugin* plugin_ = nullptr;
    Plan plan_;
    std::optional<Clock::time_point> deadline_;
    Observer* observer_ = nullptr;
    std::optional<ReadRecorder> recorder_;
    AttemptReport report_;
};

}  // namespace

Path step_directory(const AttemptJob& job, pid_t worker) {
    return job.work_root / fmt::to_string(worker);
}

Fault timeout_fault(const AttemptJob& job) {
    const double seconds = static_cast<double>(*job.timeout_ms) / 1000;
    return {.code = "TIMEOUT",
            .message = fmt::format("the step did not end within {} s", number_text(seconds)),
            .hint = "raise the node's `timeout` if it needs longer"};
}

AttemptReport perform_attempt(Workshop& workshop, const AttemptJob& job) {
    return Attempt(workshop, job).perform();
}

}  // namespace tenon::runtime
