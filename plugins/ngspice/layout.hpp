#pragma once

// What the adaptor makes in a step's directory, and the marks that it leaves in ngspice's log.
// ngspice turns most of a netlist into lower case and splits at spaces, so these have neither.

namespace tenon::ngspice {

/// The netlist that ngspice is given. The user's own is never edited.
constexpr const char* driven_netlist = "tenon-netlist.cir";

/// Holds the other files that ngspice is given, and what it writes.
constexpr const char* driver_directory = "tenon-ngspice";

constexpr const char* init_file = ".spiceinit";
constexpr const char* finish_script = "tenon-ngspice/finish.sp";

/// Written by the finish script, which also prints the mark.
constexpr const char* raw_file = "tenon-ngspice/plots.raw";
constexpr const char* finished_mark = "tenon: finished";

/// Starts a line of the log that names a measurement which must give a value.
constexpr const char* expected_mark = "tenon: expects ";

/// Starts the name of a measurement that repeats another with all its digits.
constexpr const char* exact_prefix = "tenon_exact_";

/// A variable that is set before each of the netlist's own commands that runs an analysis.
constexpr const char* has_run_variable = "tenon_has_run";

constexpr const char* vectors_file = "vectors.csv";
constexpr const char* contents_file = "vectors.json";

}  // namespace tenon::ngspice
