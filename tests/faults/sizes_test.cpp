// Large things pass through in bounded memory. TENON_EXHAUSTIVE=sizes needs 35 GB of disk.

#include <fmt/format.h>

#include "exhaustive.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"
#include "tenon/support/sanitizers.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

struct LargeProject : Project {
    const bool is_full_size = is_exhaustive("sizes");

    /// `make` leaves `out`, which the cases of `use` are given as `in`.
    void define(const std::string& make, const std::string& use, int cases = 1) const {
        write("flow.yaml", fmt::format(R"(version: tenon.workflow/1
inputs: {{again: 0}}
axes: {{n: {{from: 1, to: {}, step: 1}}}}
nodes:
  make:
    route: tenon.command/1
    with: {{shell: "{}", outputs: {{out: out}}}}
  use:
    route: tenon.command/1
    each: [n]
    with:
      files: {{in: "${{{{ nodes.make.outputs.out }}}}"}}
      env: {{AGAIN: "${{{{ inputs.again }}}}"}}
      shell: "{}"
      outputs: {{out: out}}
)",
                                       cases, make, use));
    }

    /// The test ends unless the command succeeds with so much memory for each of its processes.
    void require_within(int megabytes, const std::string& command) const {
        shell(fmt::format("{}; '{}' {} > /dev/null", memory_limit(megabytes),
                          program_under_test().string(), command));
    }

    void require_all_within(int megabytes) const {
        require_within(megabytes, "run -j 2 flow.yaml");
        require_within(megabytes, "run -j 2 flow.yaml --set again=1");
        require_within(megabytes, "verify outputs/latest");
        require_within(megabytes, "logs outputs/latest make");
    }

    std::string result() const { return read("outputs/latest/nodes/use@n=1/outputs/out"); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sizes_tests, LargeProject)

BOOST_AUTO_TEST_CASE(a_log_with_no_line_end) {
    const std::uint64_t size = is_full_size ? 1UL << 30 : 128UL << 20;
    define(fmt::format("head -c {} /dev/zero; touch out", size), "cp in out");

    require_all_within(100);
    BOOST_TEST(status_of(path("outputs/latest/nodes/make/stdout.log")).identity.size == size);
}

BOOST_AUTO_TEST_CASE(an_output) {
    const std::uint64_t size = is_full_size ? 10UL << 30 : 128UL << 20;
    define(fmt::format("head -c {} /dev/zero > out", size), "stat -c %s in > out");

    require_all_within(100);
    BOOST_TEST(result() == fmt::format("{}\n", size));
}

BOOST_AUTO_TEST_CASE(a_directory_of_many_files) {
    const int files = is_full_size ? 100'000 : 1'000;
    define(fmt::format("mkdir out; cd out; seq {} | split -l 1 -a 5", files),
           "ls in | wc -l > out");

    require_all_within(is_full_size ? 600 : 100);
    BOOST_TEST(result() == fmt::format("{}\n", files));
}

// ext4 gives a file at most 65,000 names. The quick share uses up all but a few beforehand.
BOOST_AUTO_TEST_CASE(an_output_with_more_consumers_than_a_file_has_links) {
    const int cases = is_full_size ? 66'000 : 20;
    define("echo shared > out", "read -r word < in; echo $word > out", cases);

    if (!is_full_size) {
        run_ok({"--only", "make"});
        const Path original = run_ok({"--only", "use@n=1"}).directory / "nodes/make/outputs/out";
        make_directory(path("links"));
        for (int link = 0; link < 64'990; ++link) {
            BOOST_TEST_REQUIRE(try_link(original, path("links") / std::to_string(link)));
        }
    }

    const RunReply reply = run_ok();
    BOOST_TEST(reply.count("succeeded") + reply.count("cached") == cases + 1);
    BOOST_TEST(reply.output(fmt::format("use@n={}", cases), "out") == "shared\n");
    require_verifies(reply.directory);
}

BOOST_AUTO_TEST_SUITE_END()
