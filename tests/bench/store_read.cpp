// Times verified reads of a schema, beside the same check in Python.
//
// Usage: bench_store_read SCHEMA. The schema is read as it is, and repeated to 4 MB.

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"
#include "tenon/store/capture.hpp"
#include "tenon/store/keywords.hpp"
#include "tenon/store/stored_file.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/process.hpp"
#include "tenon/support/scratch.hpp"

namespace {

using namespace tenon;

constexpr std::size_t large_size = 4'000'000;

json::value enlarged(const json::value& schema) {
    json::value large = schema;
    json::array& repeated = large.as_object()["allOf"].emplace_array();

    const std::size_t copies = large_size / canonical_json(schema).size();
    repeated.insert(repeated.end(), copies, schema);
    return large;
}

/// CPU time, so that other work on the machine matters little.
double cpu_milliseconds() {
    timespec now{};
    ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

double tenon_milliseconds(const Path& reference, std::size_t repeats) {
    std::vector<double> times(repeats);
    for (double& time : times) {
        const double start = cpu_milliseconds();
        store::read(reference);
        time = cpu_milliseconds() - start;
    }
    std::ranges::sort(times);
    return times[repeats / 2];
}

double python_milliseconds(const Path& reference, std::size_t repeats) {
    const Path script = test::source_directory() / "tests/bench/store_read.py";
    const test::Finished python =
        test::run_program({.argv = {test::system_python, script.string(), reference.string(),
                                    std::to_string(repeats)}});
    if (python.status != 0) {
        throw Error("BENCHMARK_FAILED", python.err);
    }
    return std::stod(python.out);
}

void compare_reads(const json::value& schema, std::size_t repeats) {
    const test::Scratch scratch;
    const store::Captured captured = store::capture(
        scratch.path("outputs/run"), {.provider = "bench",
                                      .document_version = store::declared_version(schema),
                                      .schema = schema});

    const double ours = tenon_milliseconds(captured.path, repeats);
    const double theirs = python_milliseconds(captured.path, repeats);
    fmt::print("{:>9} bytes: Tenon {:.3f} ms, Python {:.3f} ms, {:.1f} times as fast\n",
               captured.reference.bytes, ours, theirs, theirs / ours);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 2) {
            fmt::print(stderr, "usage: bench_store_read SCHEMA\n");
            return 2;
        }

        const json::value schema = store::parse_stored(read_file(argv[1]));
        compare_reads(schema, 1001);
        compare_reads(enlarged(schema), 21);
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
