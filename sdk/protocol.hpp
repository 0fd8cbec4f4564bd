#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <boost/describe/class.hpp>

#include "tenon/sdk/content.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/sdk/path.hpp"

// What the hooks of a plugin take and return. Each struct crosses the ABI as the JSON object with
// the same field names.
//
// `parameters` has passed the route's schema and has its defaults filled. Each file field holds
// the name under which the file is staged in the step's directory.

namespace tenon {

/// How the host finds an application and reads its version.
struct ApplicationDeclaration {
    std::string name;                   ///< Stands for the application in a command.
    std::vector<std::string> programs;  ///< Names on PATH or absolute paths; the first found wins.
    std::vector<std::string> version_arguments;
    std::string version_pattern;  ///< Searched in what that prints; group 1 is the version.
    std::string package;          ///< The Debian package that provides it.
};

BOOST_DESCRIBE_STRUCT(ApplicationDeclaration, (),
                      (name, programs, version_arguments, version_pattern, package))

struct RouteDeclaration {
    std::string route;     ///< The document version: "tenon.gmsh/1".
    std::string provider;  ///< "gmsh". Also the name of a standalone document's node.
    std::string summary;
    std::optional<ApplicationDeclaration> application;
    std::map<std::string, std::string> outputs;  ///< Name -> description, for `tenon describe`.
    std::map<std::string, std::string> values;   ///< Likewise.

    /// File name -> text. "example.yaml" is a document that runs beside the others.
    std::map<std::string, std::string> example;
};

BOOST_DESCRIBE_STRUCT(RouteDeclaration, (),
                      (route, provider, summary, application, outputs, values, example))

/// The reply of "declare".
struct PluginDeclaration {
    std::string name;
    std::string version;
    std::vector<RouteDeclaration> routes;
};

BOOST_DESCRIBE_STRUCT(PluginDeclaration, (), (name, version, routes))

struct PlanRequest {
    json::object parameters;
    int cpus = 1;  ///< Not in the cache key, so neither may change the results.
    int tasks = 1;
};

BOOST_DESCRIBE_STRUCT(PlanRequest, (), (parameters, cpus, tasks))

struct Command {
    std::vector<std::string> argv;

    /// The arguments that name a program, which the host replaces with its path: the declared
    /// application, a staged file, a relative path beside the document, or a name on PATH.
    std::vector<std::size_t> program_arguments = {0};

    std::optional<std::string> input;   ///< A name in the step's directory, as standard input.
    std::optional<std::string> output;  ///< Likewise for standard output, instead of the log.
};

BOOST_DESCRIBE_STRUCT(Command, (), (argv, program_arguments, input, output))

struct DeclaredOutput {
    std::string name;
    std::string path;                       ///< In the step's directory.
    std::optional<ContentKind> kind;        ///< Either, if not given.
    std::optional<std::string> media_type;  ///< By extension, if not given.
};

BOOST_DESCRIBE_STRUCT(DeclaredOutput, (), (name, path, kind, media_type))

struct Plan {
    std::map<std::string, std::string> files;  ///< Name -> text, written before the commands run.
    std::map<std::string, std::string> env;
    std::vector<Command> commands;  ///< Run in order, until one exits with a status other than 0.
    std::vector<DeclaredOutput> outputs;

    /// Further words that may name programs. Those that do are part of the cache key.
    std::vector<std::string> programs;

    /// Whether `check` returns values. A step with no outputs and no values is not cached.
    bool has_values = false;
};

BOOST_DESCRIBE_STRUCT(Plan, (), (files, env, commands, outputs, programs, has_values))

/// A file or directory that a step is given.
struct InputFile {
    std::string name;  ///< In the step's directory.

    /// Where its bytes can be read now. Absent for the output of a node that has yet to run.
    std::optional<Path> location;

    /// For a source, its path from the document. Absent for the output of a node.
    std::optional<std::string> source;
};

BOOST_DESCRIBE_STRUCT(InputFile, (), (name, location, source))

struct SourcesRequest {
    json::object parameters;
    std::vector<InputFile> inputs;  ///< A source's location is the user's own file.
};

BOOST_DESCRIBE_STRUCT(SourcesRequest, (), (parameters, inputs))

struct FoundSource {
    std::string name;  ///< Where to stage it. No input may have that name already.
    Path location;     ///< Absolute.
};

BOOST_DESCRIBE_STRUCT(FoundSource, (), (name, location))

struct FoundSources {
    std::vector<FoundSource> sources;

    /// Absolute paths that were looked for and missing, whose appearing would change the answer.
    std::vector<Path> absent;

    /// The names of all values that `check` will return, if the files tell. A misspelt one is
    /// then caught before the run.
    std::optional<std::vector<std::string>> value_names;
};

BOOST_DESCRIBE_STRUCT(FoundSources, (), (sources, absent, value_names))

/// The request of "prepare" and "execute". Write into `directory` with `write_step_file`.
struct StepRequest {
    json::object parameters;
    Path directory;
    std::vector<InputFile> inputs;  ///< In `directory`: copies, or links if used in place.
};

BOOST_DESCRIBE_STRUCT(StepRequest, (), (parameters, directory, inputs))

struct OutputFile {
    std::string name;
    std::string path;  ///< As declared.
    Path location;     ///< Where its bytes can be read now.
};

BOOST_DESCRIBE_STRUCT(OutputFile, (), (name, path, location))

/// The request of "check", "diagnose" and "retainedInputs". All of it is read-only, and none of it
/// needs the application or the user's files.
struct CheckRequest {
    json::object parameters;
    std::vector<InputFile> inputs;    ///< Locations are the run's retained copies.
    std::vector<OutputFile> outputs;  ///< For "diagnose", only those that exist.
    Path stdout_log;
    Path stderr_log;

    /// Where the step ran. It no longer exists: use `locate_recorded`.
    std::string recorded_directory;

    /// The location of a declared output.
    const Path& output(std::string_view name) const;

    /// The location of an input, by its staged name.
    const Path& input(std::string_view name) const;

    /// Maps a path that the application wrote into its own files, absolute or relative to where
    /// it ran, to the output or input in this copy of the run. A path that leaves that directory,
    /// holds "..", passes through a link or was not retained is a fault (INVALID_RECORDED_PATH).
    Path locate_recorded(std::string_view recorded) const;
};

BOOST_DESCRIBE_STRUCT(CheckRequest, (),
                      (parameters, inputs, outputs, stdout_log, stderr_log, recorded_directory))

struct Check {
    std::string name;
    bool passed = false;
    std::string message;  ///< Of a failed check: the cause, in the application's own words.

    bool operator==(const Check&) const = default;
};

BOOST_DESCRIBE_STRUCT(Check, (), (name, passed, message))

/// The reply of "check". The same evidence must always give the same verdict.
struct Verdict {
    std::vector<Check> checks;
    json::object values;
};

BOOST_DESCRIBE_STRUCT(Verdict, (), (checks, values))

/// The reply of "diagnose".
struct Diagnosis {
    std::string message;  ///< Why the application failed, in its own words. Empty if unknown.
};

BOOST_DESCRIBE_STRUCT(Diagnosis, (), (message))

/// The reply of "retainedInputs".
struct RetainedInputs {
    std::map<std::string, Digest> sources;
};

BOOST_DESCRIBE_STRUCT(RetainedInputs, (), (sources))

/// The reply of any hook that fails.
struct Refusal {
    std::vector<Fault> faults;
};

BOOST_DESCRIBE_STRUCT(Refusal, (), (faults))

}  // namespace tenon
