#include "video_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(shotcut_tests)

namespace {

struct Timeline : VideoProject {
    Timeline() : VideoProject("shotcut") {}

    Path video() const { return output_of(run_ok(), "shotcut", "video"); }

    /// At 10 frames a second: five frames of one colour, then five of the other.
    void make_clip(const std::string& name, const std::string& first,
                   const std::string& second) const {
        ffmpeg("-filter_complex 'color=" + first + ":s=32x32:r=10:d=0.5[a];color=" + second +
               ":s=32x32:r=10:d=0.5[b];[a][b]concat' -movflags +faststart made.mp4");
        write(name, read("made.mp4"));
    }
};

std::string mlt_of(const std::string& content) {
    return R"(<mlt><profile description="test" width="32" height="32" progressive="1"
        sample_aspect_num="1" sample_aspect_den="1" display_aspect_num="1" display_aspect_den="1"
        frame_rate_num="10" frame_rate_den="1" colorspace="601"/>)" +
           content + "</mlt>";
}

std::string card_with(const std::string& filter) {
    return mlt_of(R"(<producer id="card" out="1" mlt_service="color" resource="black">)" + filter +
                  "</producer>");
}

constexpr const char* small_profile = "size: [32, 32]\nframe_rate: 10\n";

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_draws_its_titles_and_verifies_alone, Timeline) {
    const RunReply example = run_example();
    const std::string id = "shotcut@greeting=Welcome";

    const json::object values = values_of(example, id);
    BOOST_TEST(values.at("frames") == 25);
    BOOST_TEST(is_close(values.at("duration"), 1, 0.03));

    const Path welcome = output_of(example, id, "video");
    BOOST_TEST(hues(welcome, 80, 20) == std::string(15, 'b') + std::string(10, 'r'));
    BOOST_TEST(pixels(welcome) !=
               pixels(output_of(example, "shotcut@greeting=Bienvenue", "video")));
    BOOST_TEST(contains(read_file(output_of(example, id, "project")), ">Welcome<"));

    check_second_run_executes_nothing("example.yaml");
    check_same_outputs(example, run_ok({"--cache", "off"}, "example.yaml"));
    check_damage_fails(example, id, "video");
    check_damage_fails(example, id, "project");
    check_export_verifies_alone(example);
}

BOOST_FIXTURE_TEST_CASE(cuts_are_exact_to_the_frame, Timeline) {
    make_clip("-a?b=1 50%.mp4", "red", "blue");
    describe(std::string(small_profile) + R"(format: mkv
audio: false
video: {codec: ffv1, pix_fmt: yuv422p}
cuts:
  - {clip: "-a?b=1 50%.mp4", from: 0.3, to: 0.7}
  - {color: "#000000", to: 0.6}
  - {color: "#ffffff", to: 0.5, dissolve: 0.4}
  - {clip: "-a?b=1 50%.mp4", from: 0.4})");

    const RunReply cut = run_ok();
    const Path file = output_of(cut, "shotcut", "video");
    const std::string shown = hues(file, 16, 16);
    BOOST_TEST(shown.substr(0, 7) == "rrbbkkk");
    BOOST_TEST(shown.substr(9) == "wwrbbbbb");

    // The four frames of the dissolve grow lighter.
    const std::string all = colours(file, 16, 16);
    for (std::size_t frame = 6; frame < 9; ++frame) {
        BOOST_TEST(all.substr(7 * frame, 6) < all.substr(7 * frame + 7, 6));
    }
    BOOST_TEST(probe(file, "pix_fmt") == "yuv422p");
    BOOST_TEST(values_of(cut, "shotcut").at("frame_rate") == 10);
    BOOST_TEST(values_of(cut, "shotcut").at("codec") == "ffv1");
    BOOST_TEST(values_of(cut, "shotcut").at("audio_codec").is_null());
}

BOOST_FIXTURE_TEST_CASE(a_projects_files_are_found_and_keyed, Timeline) {
    make_clip("clips/a?50%: b.mp4", "red", "blue");
    make_clip("other.mp4", "white", "white");
    ffmpeg("-f lavfi -i color=lime:s=32x32 -frames:v 2 -start_number 7 f%02d.png");

    write("edit/part/inner.MLT", mlt_of(R"(<producer mlt_service="timewarp"
        resource="-1:../../clips/a\?50%: b.mp4"/>)"));
    write("edit/main.mlt", mlt_of(R"(<consumer mlt_service="null"/>
        <chain id="a"><property name="resource">../clips/a\?50%: b.mp4</property>
          <filter mlt_service="not installed" disable="1" resource="gone.png"/></chain>
        <producer id="backwards" mlt_service="xml" resource="part/inner.MLT"/>
        <producer id="stills" mlt_service="qimage" resource="../f%02d.png?begin=7" ttl="1"/>
        <producer id="moved" resource="C:\Users\me\intro.mp4"/>
        <playlist>
          <entry producer="a" in="00:00:00,300" out="00:00:00,500"/>
          <entry producer="backwards" in="4" out="5"/>
          <entry producer="stills" in="0" out="1"/><entry producer="moved" in="0" out="1"/>
        </playlist>)"));

    describe(
        "project: edit/main.mlt\nfiles: {intro.mp4: other.mp4}\nrange: [1, 7]\nsize: [64, 64]");
    BOOST_TEST(hues(video(), 16, 16) == "rbbrggw");
    BOOST_TEST(probe(video(), "width,r_frame_rate") == "64,10/1");

    ffmpeg("-f lavfi -i color=black:s=32x32 -frames:v 1 -update 1 f08.png");
    make_clip("clips/a?50%: b.mp4", "blue", "red");
    BOOST_TEST(hues(video(), 16, 16) == "brrbgkw");
}

BOOST_FIXTURE_TEST_CASE(a_title_is_drawn_as_it_is_typed, Timeline) {
    const auto titled = [](const std::string& service, const std::string& text) {
        return card_with(R"(<filter id="title" mlt_service=")" + service + R"(" argument=")" +
                         text +
                         R"(" family="Sans" size="9" weight="400" fgcolour="white" outline="0"
                         bgcolour="black" pad="0" halign="left" valign="top"
                         geometry="0/0:32x32:100"/>)");
    };
    write("typed.mlt", titled("qtext", "@1 #frame#&lt;"));
    write("form.mlt", titled("dynamictext", "old"));

    describe("project: typed.mlt");
    const std::string typed = pixels(video());

    describe("project: form.mlt\nproperties: {title: {argument: '@1 #frame#<'}}");
    BOOST_TEST(pixels(video()) == typed);
}

BOOST_FIXTURE_TEST_CASE(what_melt_would_pass_over_or_misread_fails, Timeline) {
    make_clip("clip.mp4", "red", "blue");
    write("a.mlt", card_with(R"(<filter id="look" mlt_service="brightness" level="1" luma=""/>)"));
    const std::string project = "project: a.mlt\n";
    const std::string cuts = std::string(small_profile) + "cuts: ";

    check_refused({
        {"format: mp4", {}, "give either `project` or `cuts`"},
        {project + "properties: {lok: {level: 1}}", {}, "did you mean 'look'?"},
        {project + "properties: {look: {levl: 1}}", {}, "did you mean 'level'?"},
        {project + "properties: {look: {luma: a.pgm}}", {}, "as a file's name or as code"},
        {project + "properties: {look: {mlt_service: a}}", {}, "as a file's name or as code"},
        {project + "files: {intro.mp4: clip.mp4}", {}, "no linked file is named intro.mp4"},
        {project + "video: {codec: mpeg4, crf: 3}", {}, "mpeg4 has no option 'crf'"},
        {project + "format: webm\nvideo: {preset: slow}", {}, "vp9 has no option 'preset'"},
        {project + "video: {pix_fmt: rgb24}", {}, "the encoder libx264 does not take rgb24"},
        {project + "audio: {codec: flac, b: 96k}", {}, "the encoder flac would ignore 'b'"},
        {"project: b.mlt\nfiles: {ip.mp4: clip.mp4}",
         {{"b.mlt", mlt_of(R"(<producer resource="clip.mp4"/>)")}},
         "no linked file is named ip.mp4"},
        {"project: b.mlt\nproperties: {a: {'shotcut:caption': b}}",
         {{"b.mlt", mlt_of(R"(<producer id="a"><property name="shotcut:caption"/></producer>)")}},
         "which melt ignores"},
        {project + "video: {pix_fmt: yuv420pp}", {}, "there is no pixel format 'yuv420pp'"},
        {project + "video: {pix_fmt: yuv422p10lee}", {}, "did you mean 'yuv422p10le'?"},
        {"project: b.mlt",
         {{"b.mlt",
           mlt_of(R"(<producer id="card"/><playlist><entry producer="cart"/></playlist>)")}},
         "b.mlt has no producer 'cart' before the <entry> that uses it"},
        {"project: b.mlt",
         {{"b.mlt", mlt_of(R"(<producer resource="c.mlt"/>)")},
          {"c.mlt", mlt_of(R"(<tractor><track producer="late"/></tractor><playlist id="late"/>)")}},
         "c.mlt has no producer 'late' before the <track> that uses it"},
        {"project: b.mlt",
         {{"b.mlt", mlt_of(R"(<tractor><track producer=""/><track producer="x"/></tractor>)")}},
         "has no producer 'x'"},
        {cuts + "[{clip: a.mlt}]", {}, "a project cannot be the clip of a cut"},
        {project + "range: [2, 1]", {}, "the last frame comes before the first"},
        {"project: b.mlt",
         {{"b.mlt", mlt_of(R"(<producer resource="../gone.mp4"/>)")}},
         "b.mlt uses ../gone.mp4, which is missing"},
        {"project: b.mlt", {{"b.mlt", mlt_of(R"(<producer resource="b.mlt"/>)")}}, "holds itself"},
        {"project: b.mlt",
         {{"b.mlt", mlt_of(R"(<producer resource="c.mlt"/>)")},
          {"c.mlt", R"(<mlt><profile width="32" height="32" frame_rate_num="20"/></mlt>)"}},
         "c.mlt is 32x32 at 20 frames a second, in a project of 32x32 at 10"},
        {"project: b.mlt", {{"b.mlt", "<mlt><producer"}}, "line 1 is not XML"},
        {cuts + "[{color: '#000000'}]", {}, "has no end of its own"},
        {cuts + "[{clip: clip.mp4, from: 1, to: 1}]", {}, "the cut has no frame"},
        {cuts + "[{clip: clip.mp4, dissolve: 1}]", {}, "needs a cut before it"},
        {cuts + "[{clip: clip.mp4, to: 0.5}, {clip: clip.mp4, dissolve: 1}]", {}, "is longer than"},
    });

    ffmpeg("-f lavfi -i sine=d=1 tone.wav");
    const std::string bytes = read("clip.mp4");
    check_failed({
        {cuts + "[{clip: clip.mp4, to: 1.2}]", {}, "has 10 frames instead of 12"},
        {cuts + "[{clip: clip.mp4, from: 2}]", {}, "clip.mp4 lasts 1 s, and is used at 2 s"},
        {"project: b.mlt\nfiles: {long.mp4: clip.mp4}",
         {{"b.mlt", mlt_of(R"(<producer id="a" resource="long.mp4" length="900"/>
             <playlist><entry producer="a" out="00:01:00.500"/></playlist>)")}},
         "long.mp4 lasts 1 s, and is used at 60.5 s"},
        {cuts + "[{clip: cut.mp4}]",
         {{"cut.mp4", bytes.substr(0, bytes.size() - 50)}},
         "cut.mp4 is damaged"},
        {cuts + "[{clip: tone.wav, from: 2}]", {}, "tone.wav lasts 1 s, and is used at 2 s"},
        {"project: b.mlt\nrange: [0, 1]",
         {{"b.mlt", mlt_of(R"(<producer mlt_service="avformat-novalidate" resource="notes.mp4"
             length="2" out="1"/>)")},
          {"notes.mp4", "text"}},
         "failed to load producer"},
        {"project: b.mlt\nfiles: {parts: {path: parts, retain: false}}",
         {{"b.mlt", mlt_of(R"(<producer resource="parts/c.mlt"/>)")},
          {"parts/c.mlt", card_with("")}},
         "its folder is used in place"},
        {"project: b.mlt",
         {{"b.mlt", card_with(R"(<filter mlt_service="sparkle"/>)")}},
         "failed to load filter \"sparkle\""},
        {"project: b.mlt",
         {{"b.mlt", card_with(R"(<filter id="t" mlt_service="qtext" family="No Such"/>)")}},
         "the filter 't' of b.mlt needs the font 'No Such', which is not installed"},
        {project + "format: webm\nvideo: {profile: main}", {}, "Unable to parse option value"},
        {project + "audio: {codec: acc}", {}, "audio codec acc unrecognised"},
    });
    check_missing_application("melt");
}

BOOST_AUTO_TEST_SUITE_END()
