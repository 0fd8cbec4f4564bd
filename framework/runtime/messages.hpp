#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/evidence/fact.hpp"
#include "tenon/evidence/node_records.hpp"

// What the coordinator asks of a worker, and what it gets back.

namespace tenon::runtime {

/// The first part of a request, and its further parts -> those of the reply.
namespace request {
constexpr const char* describe = "describe";  ///< Library path -> PluginDescription.
constexpr const char* inspect = "inspect";    ///< RouteAddress, SourcesRequest... -> Inspection...
constexpr const char* measure = "measure";    ///< VersionQuery -> the version, or nothing.
constexpr const char* attempt = "attempt";    ///< AttemptJob -> AttemptReport.
constexpr const char* recheck = "recheck";    ///< RouteAddress, (CheckRequest, ms)s -> Rechecks.
constexpr const char* call = "call";          ///< RouteAddress, hook, its request -> its reply.
constexpr const char* can_observe = "can_observe";  ///< -> why not, or nothing.
}  // namespace request

/// The first part of a reply. After `refused` comes a Refusal.
namespace reply {
constexpr const char* done = "done";
constexpr const char* refused = "refused";
}  // namespace reply

/// The worker's end of the channel.
constexpr int worker_channel_descriptor = 3;

/// What a worker exits with when a plugin's hook overruns its time.
constexpr int hook_overran_exit_code = 124;

struct RouteAddress {
    Path library;
    Digest sha256;  ///< The worker refuses a library that has changed since it was described.
    std::string route;
};

BOOST_DESCRIBE_STRUCT(RouteAddress, (), (library, sha256, route))

struct VersionQuery {
    Path program;
    ApplicationDeclaration application;
};

BOOST_DESCRIBE_STRUCT(VersionQuery, (), (program, application))

struct Recheck {
    Verdict verdict;
    std::optional<RetainedInputs> retained;
};

BOOST_DESCRIBE_STRUCT(Recheck, (), (verdict, retained))

struct JobInput : InputFile {
    bool in_place = false;  ///< Staged as a link to the user's own file.
};

BOOST_DESCRIBE_STRUCT(JobInput, (InputFile), (in_place))

struct AttemptJob {
    RouteAddress address;
    json::object parameters;
    std::vector<JobInput> inputs;
    std::vector<std::string> directories;

    int attempt = 1;
    Path case_directory;
    Path run_directory;
    Path work_root;                        ///< The step's directory is made in it.
    Path folder;                           ///< The top document's.
    Path node_folder;                      ///< That of the document that declares the node.
    std::optional<std::string> reference;  ///< The text of the schema reference.

    std::map<std::string, Path> programs;
    std::optional<std::string> application;  ///< Which of them is the route's.
    bool has_own_path = false;  ///< They were found under the plan's PATH, not the caller's.

    /// By name alone. The worker has the coordinator's environment, so no value is ever sent.
    std::vector<std::string> passed_variables;
    std::vector<std::string> secrets;
    std::vector<int> gpus;

    std::map<std::string, std::string> variables;  ///< By value: what a replay takes from records.

    int cpus = 1;
    int tasks = 1;
    std::optional<std::int64_t> timeout_ms;

    bool observe = false;
    std::vector<Digest> known_reads;  ///< Fingerprints whose reads need not be sent again.
};

BOOST_DESCRIBE_STRUCT(AttemptJob, (),
                      (address, parameters, inputs, directories, attempt, case_directory,
                       run_directory, work_root, folder, node_folder, reference, programs,
                       application, has_own_path, passed_variables, secrets, gpus, variables, cpus,
                       tasks, timeout_ms, observe, known_reads))

struct ObservedRead : evidence::Fact {
    /// Of a file whose digest is still to be taken: it must keep this identity until then.
    std::optional<FileIdentity> identity;
};

BOOST_DESCRIBE_STRUCT(ObservedRead, (evidence::Fact), (identity))

struct ObservedReads {
    Digest fingerprint;
    std::vector<ObservedRead> reads;  ///< Sorted. Left out if the fingerprint is known.

    /// Why the reads do not describe the result, which must then not be cached.
    std::vector<std::string> doubts;

    /// Under Slurm, the reads of the compute node's own files, which are then not in `reads`.
    std::optional<std::vector<evidence::Fact>> node_local;
};

BOOST_DESCRIBE_STRUCT(ObservedReads, (), (fingerprint, reads, doubts, node_local))

struct AttemptReport {
    evidence::Status status = evidence::Status::failed;
    std::optional<int> exit_code;
    std::vector<Fault> faults;

    /// Without logs the attempt did not get as far as having them, or its worker died.
    std::optional<evidence::Logs> logs;
    bool reference_written = false;
    std::vector<Check> checks;
    json::object values;
    std::vector<evidence::OutputRecord> outputs;
    std::string recorded_directory;

    std::optional<ObservedReads> observed;        ///< Of an attempt that succeeded.
    std::optional<std::string> observer_refused;  ///< The kernel's reason.
    bool may_have_written_outside = true;
};

BOOST_DESCRIBE_STRUCT(AttemptReport, (),
                      (status, exit_code, faults, logs, reference_written, checks, values, outputs,
                       recorded_directory, observed, observer_refused, may_have_written_outside))

}  // namespace tenon::runtime
