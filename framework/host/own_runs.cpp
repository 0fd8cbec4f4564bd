#include "tenon/host/own_runs.hpp"

#include <optional>
#include <string>

#include "tenon/cache/programs.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon::host {
namespace {

std::optional<Path> list_of_own_runs() {
    const std::optional<Path> state = cache::user_directory("XDG_STATE_HOME", ".local/state");
    return state ? std::optional(*state / "tenon/own-runs") : std::nullopt;
}

}  // namespace

void note_own_run(const Digest& seal) {
    const std::optional<Path> list = list_of_own_runs();
    if (!list) {
        return;
    }

    try {
        make_directories(list->parent_path());
        File::append(*list).write(seal.hex() + '\n');
    } catch (const Error&) {
        return;
    }
}

bool is_own_run(const Digest& seal) {
    const std::optional<Path> list = list_of_own_runs();

    // Not by line: a full disk may have left the line before it without its end.
    return list && is_present(*list) && read_file(*list).find(seal.hex()) != std::string::npos;
}

}  // namespace tenon::host
