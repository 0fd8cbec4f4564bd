#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tenon/sdk/file.hpp"
#include "tenon/sdk/json.hpp"

namespace tenon::test {

/// Debian's Python, which has the modules that `./dev` installs.
constexpr const char* system_python = "/usr/bin/python3";

struct Invocation {
    std::vector<std::string> argv;
    Path directory = ".";
    std::map<std::string, std::string> env;  ///< On top of this process's.
};

struct Finished {
    int status = 0;  ///< 128 + the signal, if one ended it.
    std::string out;
    std::string err;

    json::value json() const { return parse_json(out); }
};

/// A running program in a process group of its own. It is killed if nobody waits for it.
class Process {
public:
    explicit Process(const Invocation& invocation);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t id() const { return id_; }

    Finished wait();

private:
    Descriptor out_;
    Descriptor err_;
    pid_t id_ = 0;
};

Finished run_program(const Invocation& invocation);

/// False if the condition does not come to hold within 30 seconds.
bool eventually(const std::function<bool()>& condition);

}  // namespace tenon::test
