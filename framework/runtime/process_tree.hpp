#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "tenon/sdk/file.hpp"

// Starting and ending processes. A worker adopts the orphans of its steps, so that every process
// that a step starts stays its descendant, whatever group or session it moves to.

namespace tenon::runtime {

/// Both ends close on exec.
struct Pipe {
    Pipe();

    Descriptor reading;
    Descriptor writing;
};

struct Launch {
    Path program;
    std::vector<std::string> argv;
    std::vector<std::string> environment;  ///< Each "NAME=value".

    /// These become descriptors 0, 1, 2 and so on. None may be below its own new number.
    std::vector<int> descriptors;
};

enum class Lifetime {
    /// In a process group of its own, and killed if the calling thread ends.
    step,

    /// In a session of its own, out of reach of the terminal's signals.
    worker,
};

/// This process's, each as "NAME=value".
std::vector<std::string> own_environment();

/// Starts a program in this process's working directory, with no signal blocked. Throws
/// PROGRAM_NOT_STARTED with the cause.
pid_t spawn(const Launch& launch, Lifetime lifetime);

/// Sends a signal to every descendant of this process.
void signal_descendants(int signal);

/// Kills every descendant of this process, and reaps it.
void end_descendants();

/// Kills what a dead worker's steps left in its session.
void end_session(pid_t session);

/// "exited with status 3", "was killed by signal 11 (SIGSEGV)".
std::string describe_wait_status(int wait_status);

}  // namespace tenon::runtime
