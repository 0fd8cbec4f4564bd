#include "tenon/host/plugin_check/trial.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <thread>

#include <fmt/format.h>

#include "tenon/host/case_finder.hpp"
#include "tenon/host/node_report.hpp"
#include "tenon/host/run.hpp"
#include "tenon/host/study.hpp"
#include "tenon/host/verify/adaptor_check.hpp"
#include "tenon/runtime/supervisor.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::host::conformance {
namespace {

constexpr const char* example_document = "example.yaml";

/// A cancellation that follows the caller's, and also comes by itself after some time.
class TimeLimit {
public:
    TimeLimit(std::chrono::seconds limit, const Cancellation* callers)
        : thread_([this, limit, callers] { cancel_after(limit, callers); }) {}

    TimeLimit(const TimeLimit&) = delete;
    TimeLimit& operator=(const TimeLimit&) = delete;

    ~TimeLimit() {
        cancellation_.cancel();
        thread_.join();
    }

    const Cancellation* cancellation() const { return &cancellation_; }

private:
    void cancel_after(std::chrono::seconds limit, const Cancellation* callers) {
        const auto end = runtime::Clock::now() + limit;
        std::array<pollfd, 2> watched = {
            {{cancellation_.descriptor(), POLLIN, 0},
             {callers != nullptr ? callers->descriptor() : -1, POLLIN, 0}}};

        TEMP_FAILURE_RETRY(
            ::poll(watched.data(), watched.size(), runtime::milliseconds_until(end)));
        cancellation_.cancel();
    }

    Cancellation cancellation_;
    std::thread thread_;
};

TriedCase tried_case(const evidence::Trace& trace, const CaseDetails& details) {
    TriedCase tried{.id = trace.node_id};
    for (const evidence::InputRecord& input : details.inputs) {
        if (!input.path) {
            throw Error("PLUGIN_NONCONFORMING",
                        fmt::format("the example does not retain its source {}", input.name),
                        "leave `retain: false` out of the example");
        }
        if (input.source) {
            tried.sources[*input.source] = input.sha256;
        }
    }

    const CaseRecords records{trace, details.parameters, details.inputs, details.outputs};
    tried.evidence = check_request_for(details.directory, records, nullptr);
    return tried;
}

/// The cases of an example mostly fail alike, so the first stands for all.
std::vector<Fault> faults_of_example(const RunReport& report) {
    std::vector<Fault> faults = report.faults;
    if (!report.failures.empty()) {
        const std::vector<Fault>& first = report.failures.front().faults;
        faults.insert(faults.end(), first.begin(), first.end());
    }
    return faults;
}

}  // namespace

Trial::Trial(const Host& host, const registry::Route& route, Path folder,
             const PluginCheckOptions& options)
    : host_(host),
      route_(route),
      folder_(std::move(folder)),
      options_(options),
      workers_(host.worker_program(), options.cancellation) {}

RunRequest Trial::example_request() {
    const std::map<std::string, std::string>& files = route_.description().example;
    if (!files.contains(example_document)) {
        fail(fmt::format("it declares no {}", example_document),
             "give the declaration an `example` with that document and the files that it names");
    }
    for (const auto& [name, text] : files) {
        if (!is_inner_path(name)) {
            fail(fmt::format("the example's file '{}' is not a path inside its folder", name), {});
        }
    }

    if (!std::exchange(is_example_written_, true)) {
        for (const auto& [name, text] : files) {
            make_directories((folder_ / name).parent_path());
            write_new_file(folder_ / name, text);
        }
    }
    return {.document = folder_ / example_document};
}

std::vector<json::object> Trial::planned_parameters() {
    const RunRequest request = example_request();
    Site site(host_, request, {.cancellation = options_.cancellation});
    Study study(site);

    std::vector<json::object> parameters;
    study.graph().check(1, [&](workflow::VertexId id, const workflow::Step& step, bool certain) {
        if (certain && study.graph().node(id).route == &route_) {
            parameters.push_back(step.parameters);
        }
    });
    return parameters;
}

void Trial::run_example() {
    const RunRequest request = example_request();
    const TimeLimit limit(options_.timeout, options_.cancellation);
    const RunReport report = host::run(host_, request, {.cancellation = limit.cancellation()});

    if (report.status == evidence::RunStatus::cancelled) {
        fail(fmt::format("its example did not end within {} s", options_.timeout.count()),
             "--timeout sets that time");
    }
    if (report.status != evidence::RunStatus::succeeded) {
        throw Error(faults_of_example(report));
    }

    read_cases(*report.run);
    if (cases_.empty()) {
        fail("no case of its example uses it", {});
    }
    run_ = report.run;
}

void Trial::read_cases(const Path& run) {
    for (const std::string& id : list_cases(run)) {
        const NodeReport report = report_node(run, id);
        const evidence::Trace& trace = report.cases.at(0);
        if (trace.route == route_.name() && trace.outputs) {
            cases_.push_back(tried_case(trace, report.details.value()));
        }
    }
}

std::string Trial::call(const char* hook, const std::string& request) {
    const runtime::Message question = {runtime::request::call,
                                       message_text(parallel::address_of(route_)), hook, request};
    return workers_.ask(question, route_.plugin().path, "being checked").at(0);
}

void Trial::fail(std::string_view cause, std::string hint) const {
    throw Error(Fault{.code = "PLUGIN_NONCONFORMING",
                      .message = fmt::format("{}: {}", route_.name(), cause),
                      .hint = std::move(hint),
                      .path = route_.plugin().path.string()});
}

}  // namespace tenon::host::conformance
