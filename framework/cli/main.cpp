#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "tenon/cli/program.hpp"

namespace {

/// Otherwise the next file opened would take a closed stream's number, and get its text.
void reopen_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) {
            ::open("/dev/null", O_RDWR);
        }
    }
}

}  // namespace

int main(int count, char** words) {
    reopen_closed_streams();

    // A closed pipe or a file size limit then fails one write, and cannot end a run half way.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    return tenon::cli::run_program({words + 1, words + count});
}
