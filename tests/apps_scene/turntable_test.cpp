#include "tenon/sdk/file.hpp"
#include "tenon/support/adaptor_checks.hpp"

namespace tenon::test {

BOOST_AUTO_TEST_SUITE(turntable_tests)

BOOST_FIXTURE_TEST_CASE(a_new_title_makes_a_new_video_and_renders_no_frame, Project) {
    copy_example("turntable");
    std::vector<std::string> small = {"--set",     "frames=4", "--set",
                                      "samples=1", "--set",    "width=96"};
    const RunReply first = run_ok(small, "study.yaml");

    const json::object video = values_of(first, "video");
    BOOST_TEST(video.at("frames") == 4);
    BOOST_TEST(video.at("width") == 96);
    BOOST_TEST(video.at("height") == 72);
    BOOST_TEST(is_close(video.at("duration"), 4 / 12.0, 0.01));
    BOOST_TEST(compact_json(values_of(first, "studio").at("materials")) ==
               R"(["Door","Roof","Wall"])");

    const Path frames = output_of(first, "render", "images");
    BOOST_TEST((read_file(frames / "0001.png") != read_file(frames / "0003.png")));

    small.insert(small.end(), {"--set", "title=Tom & Jerry's <house>"});
    const RunReply second = run_ok(small, "study.yaml");

    BOOST_TEST(second.cases_with("succeeded") == "title video");
    BOOST_TEST((read_file(output_of(second, "video", "media")) !=
                read_file(output_of(first, "video", "media"))));
    require_verifies(second.directory);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tenon::test
