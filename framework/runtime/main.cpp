// tenon-worker. The coordinator starts it, or Slurm does; it is not for people to run.

#include <cstdio>

#include "tenon/runtime/slurm/task.hpp"
#include "tenon/runtime/worker.hpp"
#include "tenon/sdk/fault.hpp"

int main(int argc, char* argv[]) {
    if (argc != 2) {
        std::fputs("tenon-worker is started by tenon\n", stderr);
        return 2;
    }

    try {
        if (argv[1] == tenon::runtime::slurm::task_argument) {
            return tenon::runtime::slurm::serve_as_task();
        }
        tenon::runtime::serve_as_worker(argv[1]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
