#include "tenon/host/sealed_run.hpp"

#include <fmt/format.h>

#include "tenon/evidence/event_log.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/shell_word.hpp"

namespace tenon::host {

bool has_seal(const Path& run) {
    return status_of(run / evidence::run_file::seal, Links::refuse).exists();
}

void refuse_archive(const Path& given) {
    if (given.extension() == ".zip" && status_of(given).is_file()) {
        throw Error(
            Fault{.code = "NOT_A_RUN",
                  .message = fmt::format("{} is an archive, not a run's directory", given.string()),
                  .hint = fmt::format("unpack it with `unzip {} -d DIR`, and name DIR",
                                      shell_word(given.string())),
                  .path = given.string()});
    }
}

void require_sealed(const Path& run) {
    if (has_seal(run)) {
        return;
    }

    const char* seal = evidence::run_file::seal;
    if (!has_unfinished_name(run)) {
        throw Error(Fault{
            .code = "FILE_MISSING", .message = fmt::format("{} is missing", seal), .path = seal});
    }

    evidence::hold_idle_run(run);
    throw Error(
        Fault{.code = "RUN_UNFINISHED",
              .message = fmt::format("the run was interrupted, and has no {}", seal),
              .hint = fmt::format("`tenon resume {}` finishes it", shell_word(run.string())),
              .path = seal});
}

void read_verified_bytes(File& file, const Digest& sha256,
                         const std::function<void(std::string_view)>& take) {
    Hasher hasher;
    file.read_blocks([&](std::string_view block) {
        hasher.add(block);
        take(block);
    });

    if (hasher.finish() != sha256) {
        refuse_late_change(file.path());
    }
}

void refuse_late_change(const Path& path) {
    throw Error(Fault{.code = "FILE_CHANGED",
                      .message = fmt::format("{} changed while the run was in use", path.string()),
                      .path = path.string()});
}

}  // namespace tenon::host
