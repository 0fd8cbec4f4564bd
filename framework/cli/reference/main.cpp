// A step of the build. It is not installed.

#include <cstdio>

#include "reference.hpp"
#include "tenon/cli/program.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"

namespace {

void write_generated(const tenon::Path& path, const std::string& text) {
    tenon::make_directories(path.parent_path());
    tenon::publish_file(path, text, {.replace = true, .durable = false});
}

}  // namespace

int main(int count, char** words) {
    using namespace tenon::cli;

    if (count != 4) {
        std::fputs("expected the paths of the manual page and of two completions\n", stderr);
        return exit_bad_usage;
    }

    try {
        const Commands commands = all_commands();
        write_generated(words[1], manual_page(commands));
        write_generated(words[2], bash_completion(commands));
        write_generated(words[3], zsh_completion(commands));
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return exit_failed;
    }
    return exit_done;
}
