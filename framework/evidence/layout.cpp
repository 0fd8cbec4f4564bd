#include "tenon/evidence/layout.hpp"

#include <fmt/format.h>

#include "tenon/evidence/clock.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/workflow/source_tree.hpp"

namespace tenon::evidence {

Path OutputRoot::finished_run(std::string_view id) const {
    return directory_ / fmt::format("{}{}", finished_run_prefix, id);
}

Path OutputRoot::unfinished_run(std::string_view id) const {
    return directory_ / fmt::format("{}{}", unfinished_run_prefix, id);
}

Path OutputRoot::state() const {
    return directory_ / std::string(workflow::state_directory_name);
}

bool has_unfinished_name(const Path& run) {
    return run.filename().string().starts_with(unfinished_run_prefix);
}

bool has_run_name(const Path& path) {
    return has_unfinished_name(path) || path.filename().string().starts_with(finished_run_prefix);
}

std::string node_path(std::string_view node_id) {
    return fmt::format("{}/{}", run_file::nodes, node_id);
}

std::string attempt_path(int number) {
    return fmt::format("{}/{}", node_file::attempts, number);
}

std::string read_set_path(const Digest& digest) {
    return fmt::format("{}/{}.json", run_file::reads, digest.hex());
}

std::string promotion_path(const Digest& digest) {
    return fmt::format("{}/{}.json", run_file::promotions, digest.hex());
}

std::string new_run_id() {
    std::string time = timestamp(now());
    std::erase_if(time, [](char c) { return c == '-' || c == ':' || c == '.' || c == 'Z'; });

    // 20270102T181400123456 becomes 20270102-181400-123456 and some random digits.
    return fmt::format("{}-{}-{}{}", time.substr(0, 8), time.substr(9, 6), time.substr(15),
                       random_digits(4));
}

}  // namespace tenon::evidence
