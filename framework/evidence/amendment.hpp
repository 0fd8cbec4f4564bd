#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/file.hpp"

namespace tenon::evidence {

/// The sole right to write the files of a sealed run that its seal leaves out. Readers need no
/// lock. A kill leaves at most the lock and a draft, which the next amendment removes.
class Amendment {
public:
    /// Waits for any other. Throws RUN_UNFINISHED for a run that can still be resumed, which would
    /// discard what was added.
    explicit Amendment(Path run);
    Amendment(const Amendment&) = delete;
    Amendment& operator=(const Amendment&) = delete;
    ~Amendment();

    const Path& run() const { return run_; }

    /// Gives a file these bytes, atomically and durably, unless it has them. `path` is from the
    /// run.
    void write(const std::string& path, std::string_view bytes);

    /// Gives up the right. Unlike the destructor, it throws if the lock stays in the run.
    void finish();

private:
    Path run_;
    File lock_;
    bool is_finished_ = false;
};

/// Whether a path from the run is the lock or the draft.
bool is_amendment_scratch(std::string_view path);

}  // namespace tenon::evidence
