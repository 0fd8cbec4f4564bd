#include "tenon/evidence/live_files.hpp"

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::evidence {
namespace {

constexpr const char* distant_logs_note = "elsewhere";

}  // namespace

Path slurm_spool_of(const Path& run) {
    return OutputRoot(run.parent_path()).slurm_spools() / run_id_of(run);
}

Path detached_log_of(const Path& run) {
    return OutputRoot(run.parent_path()).detached_logs() / (run_id_of(run) + ".log");
}

std::string run_id_of(const Path& run) {
    const std::string name = run.filename().string();
    return name.substr(name.find('-') + 1);
}

void point_to_distant_logs(const Path& run, const Path& attempt, const Path& logs) {
    make_directories(attempt);
    write_new_file(attempt / distant_logs_note,
                   logs.lexically_relative(run.parent_path()).string());
}

std::optional<Path> distant_logs(const Path& run, const Path& attempt) {
    std::optional<File> note = File::open_if_present(attempt / distant_logs_note, Links::refuse);
    const std::string from_root = note ? note->read_all() : "";

    // A run may come from anyone, so its note must not lead to other logs beside it.
    const bool is_in_spool =
        is_inner_path(from_root) && is_within(from_root, OutputRoot("").slurm_spools().string());
    return is_in_spool ? std::optional(run / ".." / from_root) : std::nullopt;
}

}  // namespace tenon::evidence
