#include "tenon/host/sealed_run.hpp"

#include <fmt/format.h>

#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/layout.hpp"

namespace tenon::host {

void require_sealed(const Path& run) {
    const char* seal = evidence::run_file::seal;
    if (status_of(run / seal, Links::refuse).exists()) {
        return;
    }

    if (!run.filename().string().starts_with(evidence::unfinished_run_prefix)) {
        throw Error(Fault{
            .code = "FILE_MISSING", .message = fmt::format("{} is missing", seal), .path = seal});
    }

    evidence::hold_idle_run(run);
    throw Error(Fault{.code = "RUN_UNFINISHED",
                      .message = fmt::format("the run was interrupted, and has no {}", seal),
                      .hint = fmt::format("`tenon resume {}` finishes it", run.string()),
                      .path = seal});
}

}  // namespace tenon::host
