#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/process.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(json_suite_tests)

BOOST_AUTO_TEST_CASE(every_valid_file_is_read_as_python_reads_it_unless_it_repeats_a_key) {
    const Path folder = test_data_or_skip("json-test-suite");
    Invocation python{.argv = {system_python, "-c", R"(
import json, sys
for name in sys.argv[1:]:
    value = json.load(open(name, 'rb'))
    text = json.dumps(value, sort_keys=True, separators=(',', ':'), ensure_ascii=False)
    sys.stdout.buffer.write(text.encode() + b'\n')
)"},
                      .directory = folder};

    std::string ours;
    for (const DirectoryEntry& entry : list_directory(folder)) {
        const std::string text = read_file(folder / entry.name);
        const auto parse = [&] { return parse_json(text, {.exact_integers = true}); };

        if (entry.name.starts_with("y_object_duplicated_key")) {
            BOOST_TEST(fault_of(parse).code == "DUPLICATE_KEY");
        } else if (entry.name.starts_with("y_")) {
            ours += canonical_json(parse());
            python.argv.push_back(entry.name);
        }
    }

    BOOST_TEST(python.argv.size() > 90U);
    BOOST_TEST(ours == run_program(python).out);
}

BOOST_AUTO_TEST_SUITE_END()
