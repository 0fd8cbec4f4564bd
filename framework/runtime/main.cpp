// tenon-worker. The coordinator starts it; it is not for people to run.

#include <cstdio>

#include "tenon/runtime/worker.hpp"
#include "tenon/sdk/fault.hpp"

int main(int argc, char* argv[]) {
    if (argc != 2) {
        std::fputs("tenon-worker is started by tenon\n", stderr);
        return 2;
    }

    try {
        tenon::runtime::serve_as_worker(argv[1]);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
