#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(command_route_tests)

BOOST_AUTO_TEST_CASE(a_script_runs_a_program_from_beside_the_document_wherever_a_command_starts) {
    const AdaptorProject project("command");
    for (const std::string name : {"a", "b", "c", "d"}) {
        project.write_program("bin/" + name, "#!/bin/sh\nprintf " + name);
    }
    project.describe(R"yaml(stdout: out
outputs: {out: out}
shell: |
  "bin/a"
  WORDS="x y" bin/b
  case x in x) bin/c ;; esac
  echo "$(bin/d)" bin/a
)yaml");

    BOOST_TEST(project.run_ok().output("command", "out") == "abcd bin/a\n");
}

BOOST_AUTO_TEST_CASE(stdout_may_not_empty_a_file_that_the_program_is_to_read) {
    AdaptorProject("command").check_refused(
        {{"argv: [sort, a]\nfiles: {a: a}\nstdout: ./a", {{"a", "1\n"}}, "that `files` gives"},
         {"argv: [sort]\nfiles: {a: a}\nstdin: a\nstdout: a", {}, "that stdin reads"}});
}

BOOST_AUTO_TEST_CASE(a_value_that_is_no_number_is_named_after_any_text) {
    AdaptorProject("command").check_failed({{"argv: [cp, a, b]\nfiles: {a: a}\nvalues: b",
                                             {{"a", R"({"σ°": NaN})"}},
                                             "b:1:8: a value is NaN or infinite"}});
}

BOOST_AUTO_TEST_SUITE_END()
