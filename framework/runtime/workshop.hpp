#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "tenon/evidence/shared_files.hpp"
#include "tenon/registry/loader.hpp"
#include "tenon/runtime/messages.hpp"
#include "tenon/runtime/reused_directories.hpp"
#include "tenon/runtime/supervisor.hpp"

namespace tenon::runtime {

using Environment = std::map<std::string, std::string>;

/// Each as "NAME=value".
std::vector<std::string> environment_list(const Environment& environment);

/// What a worker keeps from one request to the next.
class Workshop {
public:
    /// `private_directory` is made when a step first needs it, for HOME and TMPDIR. It lies in the
    /// system's temporary directory, because the path of a socket in it may have only 107 bytes.
    Workshop(int channel, Path private_directory);

    Watchdog& watchdog() { return watchdog_; }

    Supervisor& supervisor() { return supervisor_; }

    evidence::SharedFiles& shared_files() { return shared_files_; }

    ReusedDirectories& directories() { return directories_; }

    const Path& private_directory() const { return private_directory_; }

    /// Loads it on first use.
    const registry::LoadedPlugin& plugin(const Path& library);

    /// Throws PLUGIN_CHANGED unless it is the library that the coordinator knows.
    const registry::LoadedPlugin& plugin(const RouteAddress& address);

    /// Null where the kernel refuses; `observer_refusal` then says why.
    Observer* observer();

    const std::string& observer_refusal() const { return observer_refusal_; }

    /// What every step gets, with a HOME and a TMPDIR that are empty.
    Environment clean_environment();

private:
    Path private_directory_;
    Watchdog watchdog_;
    Supervisor supervisor_;
    evidence::SharedFiles shared_files_;
    std::map<Path, registry::LoadedPlugin> plugins_;
    std::unique_ptr<Observer> observer_;
    std::string observer_refusal_;
    ReusedDirectories directories_;
};

}  // namespace tenon::runtime
