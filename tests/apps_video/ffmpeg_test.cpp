#include <random>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/media.hpp"
#include "video_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(ffmpeg_tests)

namespace {

struct Encoder : VideoProject {
    Encoder() : VideoProject("ffmpeg") {}

    Path result() const { return output_of(run_ok(), "ffmpeg", "media"); }

    /// Two seconds of 32 by 24 pixels at 10 frames a second, with a tone.
    void make_clips(const std::string& names) const {
        ffmpeg("-f lavfi -i testsrc2=s=32x24:r=10:d=2 -f lavfi -i sine=d=2 " + names);
    }
};

std::string one_pixel(char red, char green, char blue) {
    return std::string("P6 1 1 255\n") + red + green + blue;
}

std::string with_flipped_bit(std::string bytes) {
    bytes[bytes.size() * 3 / 4] ^= 1;
    return bytes;
}

struct FormatCase {
    std::string format;
    std::string codec;
    MediaSummary (*read)(std::string_view);
    bool has_video = true;
    bool has_crc = false;
};

/// Each shorter start is refused, and no changed byte does worse than that.
void check_reader_withstands_damage(const FormatCase& format, const std::string& bytes) {
    const auto is_refused = [&](const std::string& damaged) {
        try {
            format.read(damaged);
            return false;
        } catch (const Error& error) {
            return error.fault().code == "DAMAGED_FILE";
        }
    };

    std::mt19937 random(1);
    for (std::size_t size = 0; size < bytes.size(); size += 1 + random() % (bytes.size() / 40)) {
        BOOST_TEST(is_refused(bytes.substr(0, size)), "cut at " << size);

        std::string changed = bytes;
        changed[random() % bytes.size()] = static_cast<char>(random());
        is_refused(changed);
    }
    BOOST_TEST((!format.has_crc || is_refused(with_flipped_bit(bytes))));
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_gives_equal_bytes_and_verifies_alone, Encoder) {
    const RunReply example = run_example();

    json::object fine = values_of(example, "ffmpeg@crf=18");
    const Path file = output_of(example, "ffmpeg@crf=18", "media");
    BOOST_TEST(fine.at("size") == read_file(file).size());
    BOOST_TEST(fine.at("size").as_int64() >
               values_of(example, "ffmpeg@crf=36").at("size").as_int64());

    fine.erase("size");
    BOOST_TEST(canonical_json(fine) == canonical_json(parse_json(R"({
        "duration": 1, "frames": 25, "frame_rate": 25, "width": 160, "height": 90, "codec": "h264",
        "audio_codec": "aac", "sample_rate": 44100,
        "psnr": null, "ssim": null, "mean_volume": null, "max_volume": null})")));
    BOOST_TEST(probe(file, "codec_name,pix_fmt,nb_read_frames") == "h264,yuv420p,25");

    check_second_run_executes_nothing("example.yaml");
    check_same_outputs(example, run_ok({"--cache", "off", "-j", "1"}, "example.yaml"));
    check_damage_fails(example, "ffmpeg@crf=18", "media");
    check_export_verifies_alone(example);
}

BOOST_FIXTURE_TEST_CASE(each_format_is_measured_and_its_damage_is_noticed, Encoder) {
    const std::vector<FormatCase> formats = {{"mp4", "h264", read_mp4},
                                             {"mov", "h264", read_mp4},
                                             {"mkv", "h264", read_matroska, true, true},
                                             {"webm", "vp9", read_matroska},
                                             {"gif", "gif", read_gif},
                                             {"wav", "pcm_s16le", read_wav, false},
                                             {"flac", "flac", read_flac, false, true},
                                             {"mp3", "mp3", read_mp3, false},
                                             {"m4a", "aac", read_mp4, false},
                                             {"ogg", "vorbis", read_ogg, false, true},
                                             {"opus", "opus", read_ogg, false, true}};
    make_clips("clip.mp4");
    describe(R"(axes: {f: [mp4, mov, mkv, webm, gif, wav, flac, mp3, m4a, ogg, opus, jpg]}
media: clip.mp4
start: 0.5
duration: 1.2
format: ${{ axes.f }})");
    const RunReply all = run_ok();

    for (const FormatCase& format : formats) {
        BOOST_TEST_INFO_SCOPE(format.format);
        const std::string id = "ffmpeg@f=" + format.format;
        const json::object values = values_of(all, id);

        BOOST_TEST(values.at("codec").as_string() == format.codec);
        BOOST_TEST(is_close(values.at("duration"), 1.2, format.has_video ? 0.02 : 1e-3));
        BOOST_TEST(compact_json(json::array{values.at("frames"), values.at("frame_rate"),
                                            values.at("width"), values.at("height")}) ==
                   (format.has_video ? "[12,10,32,24]" : "[null,null,null,null]"));
        check_reader_withstands_damage(format, read_file(output_of(all, id, "media")));
    }

    BOOST_TEST(values_of(all, "ffmpeg@f=jpg").at("height") == 24);
    check_same_outputs(all, run_ok({"--cache", "off"}));
}

BOOST_FIXTURE_TEST_CASE(frames_keep_their_pixels_and_their_natural_order, Encoder) {
    write("my frames/-a%d 10.ppm", one_pixel(7, 8, 9));
    write("my frames/-a%d 2.ppm", one_pixel(4, 5, 6));
    write("my frames/-a%d 1.ppm", one_pixel(1, 2, 3));
    write("my frames/.DS_Store", "not a picture");
    write("my frames/Thumbs.db", "not a picture");
    write("pipe:0.ppm", one_pixel(10, 11, 12));

    describe(R"(frames: my frames
frame_rate: 3/2
media: "pipe:0.ppm"
filters: "[0]pad=2:1[wide]; [wide][1]overlay=1:0:format=rgb"
format: mkv
video: {codec: ffv1}
metadata: {title: "a=b; -y 'c'"})");
    const RunReply stacked = run_ok();
    const Path video = output_of(stacked, "ffmpeg", "media");
    BOOST_TEST(colours(video, 0, 0) == "010203 040506 070809");
    BOOST_TEST(colours(video, 1, 0) == "0a0b0c 0a0b0c 0a0b0c");
    BOOST_TEST(contains(read_file(video), "a=b; -y 'c'"));
    BOOST_TEST(values_of(stacked, "ffmpeg").at("codec") == "ffv1");
    BOOST_TEST(is_close(values_of(stacked, "ffmpeg").at("duration"), 2, 1e-3));

    describe(R"(frames: ["my frames/-a%d 10.ppm", "pipe:0.ppm"]
format: png
sequence: true
name: -50%d)");
    const RunReply sequence = run_ok();
    const Path pictures = output_of(sequence, "ffmpeg", "media");
    BOOST_TEST(pictures.filename() == "-50%d");
    BOOST_TEST(values_of(sequence, "ffmpeg").at("frames") == 2);
    write("second.png", read_file(pictures / "000002.png"));
    BOOST_TEST(colours("second.png", 0, 0) == "0a0b0c");
    check_damage_fails(sequence, "ffmpeg", "media/000002.png");
}

BOOST_FIXTURE_TEST_CASE(a_parameter_is_drawn_as_it_is_typed, Encoder) {
    const std::string graph = "format: png\nfilters: color=s=480x60, drawtext=fontcolor=white:";

    write("caption.txt", " it's 50%{pts} \\, [a];movie=x:y=<t> é\n\"$b\" ");
    describe(graph + "textfile=c:expansion=none\nfiles: {c: caption.txt}");
    const std::string from_file = read_file(result());

    const std::string parameter =
        "\nparameters: {t: " + compact_json(read("caption.txt").c_str()) + "}";
    for (const char* option : {"text=<t>", "text='<t>':expansion=none"}) {
        describe(fmt::format("{}{}{}", graph, option, parameter));
        BOOST_TEST((read_file(result()) == from_file), option);
    }
}

BOOST_FIXTURE_TEST_CASE(filters_measure_what_is_known, Encoder) {
    // A difference of 10 in each sample is 20 log10(255 / 10) dB, and a sine of amplitude 1/2 has
    // its peak at -6 dB and its mean 3 dB lower.
    write("a.ppm", one_pixel(20, 20, 20));
    write("b.ppm", one_pixel(30, 30, 30));
    describe(R"(media: [a.ppm, b.ppm]
filters: "[0][1]psnr; aevalsrc=<level>*sin(2*PI*100*t):d=1, volumedetect"
parameters: {level: 0.5}
format: none)");

    const json::object values = values_of(run_ok(), "ffmpeg");
    BOOST_TEST(is_close(values.at("psnr"), 28.130804, 1e-6));
    BOOST_TEST(values.at("max_volume") == -6);
    BOOST_TEST(values.at("mean_volume") == -9);
}

BOOST_FIXTURE_TEST_CASE(the_clips_of_a_concat_script_are_found_and_keyed, Encoder) {
    write("parts/12:30 it's.ppm", one_pixel(2, 2, 2));
    write("lists/INNER.FFCONCAT", "ffconcat version 1.0\nfile ../parts/12:30\\ it\\'s.ppm\n");
    write("all.txt", "\uFEFFfile './parts/12:30 it'\\''s.ppm'\r\nfile lists/INNER.FFCONCAT\r\n");
    describe("media: all.txt\nformat: mkv\nvideo: {codec: ffv1}");
    BOOST_TEST(colours(result(), 0, 0) == "020202 020202");

    write("parts/12:30 it's.ppm", one_pixel(3, 3, 3));
    BOOST_TEST(colours(result(), 0, 0) == "030303 030303");
}

BOOST_FIXTURE_TEST_CASE(an_input_that_is_cut_short_fails, Encoder) {
    make_clips(
        "-movflags +faststart c.mp4 c.mkv c.avi c.wav c.ogg c.gif c.ts c.mp3 c.flac "
        "-frames:v 1 -update 1 c.jpg");

    std::vector<BadCase> cases;
    for (const std::string name : {"c.mp4", "c.mkv", "c.avi", "c.wav", "c.ogg", "c.gif", "c.ts",
                                   "c.mp3", "c.flac", "c.jpg"}) {
        const std::string bytes = read(name);
        cases.push_back({"format: none\nmedia: " + name,
                         {{name, bytes.substr(0, bytes.size() * 5 / 6)}},
                         "damaged_input: allow"});
    }
    check_failed(cases);

    write("c.mp4", first_half(read("c.mp4")));
    describe("media: c.mp4\ndamaged_input: allow");
    const std::int64_t frames = values_of(run_ok(), "ffmpeg").at("frames").as_int64();
    BOOST_TEST((frames > 0 && frames < 20));
}

BOOST_FIXTURE_TEST_CASE(what_ffmpeg_would_pass_over_or_misread_fails, Encoder) {
    make_clips("clip.mp4");
    const std::string clip = "media: clip.mp4\n";
    const auto filters = [&](const std::string& graph, const std::string& value) {
        return fmt::format("{}filters: {}\nparameters: {{x: {}}}", clip, graph, value);
    };

    check_refused({
        {"format: mp4", {}, "there is nothing to encode"},
        {filters("scale=<xx>:-2", "16"), {}, "the filters have no parameter 'x'"},
        {filters("scale=<x>:<y>", "16"), {}, "<y> has no value"},
        {filters("<x>", "hflip"), {}, "cannot choose the filter"},
        {filters("scale=<x>", "'16:16,hflip'"), {}, "as a file's name or as code"},
        {filters("scale=<x>", "../clip.mp4"), {}, "as a file's name or as code"},
        {filters("lut3d=<x>", "look"), {}, "<x> could stand for a file of lut3d"},
        {filters("drawtext=textfile=<x>", "a"), {}, "as the textfile of drawtext"},
        {filters("scale=/w=<x>", "a"), {}, "as the /w of scale"},
        {"axes: {w: [2]}\nfilters: scale=${{ axes.w }}:2", {}, "parameters"},
        {"filters: testsrc2", {}, "testsrc2 never ends"},
        {"filters: color=black:16x16:25", {}, "color never ends"},
        {"filters: sine=d=-1", {}, "sine never ends"},
        {clip + "metadata: {scene: a}", {}, "mp4 cannot hold the tag 'scene'"},
        {clip + "format: png\nmetadata: {title: a}", {}, "png cannot hold the tag 'title'"},
        {clip + "filters: loop=-1:1", {}, "loop never ends"},
        {clip + "video: {y: other}", {}, "'y' is not an option of an encoder"},
        {clip + "audio: {nostdin: other}", {}, "'nostdin' is not an option of an encoder"},
        {clip + "video: {passlogfile: a}", {}, "would name a file"},
        {clip + "video: {x264-params: {dump-yuv: a}}", {}, "would name a file"},
        {clip + "video: {x264-params: 'stats=a'}", {}, "as a file's name or as code"},
        {clip + "video: {-crf: 1}", {}, "without a dash"},
        {clip + "container: {movflags: empty_moov}", {}, "a fragmented file cannot be checked"},
        {clip + "container: {loop: 0}", {}, "mp4 takes no option 'loop' here"},
        {clip + "format: wav\nvideo: {crf: 1}", {}, "the format wav holds no video"},
        {clip + "format: gif\naudio: {b: 96k}", {}, "the format gif holds no audio"},
        {clip + "format: none\nvideo: {crf: 1}", {}, "the format none holds no video"},
        {clip + "video: {ar: 8000}", {}, "'ar' is not an option for video"},
        {clip + "video: {q: 2}", {}, "the encoder libx264 would ignore 'q'"},
        {clip + "video: {codec: copy, s: 8x8}", {}, "the encoder copy would ignore 's'"},
        {clip + "format: wav\naudio: {b: 96k}", {}, "the encoder pcm_s16le would ignore 'b'"},
        {clip + "sequence: true", {}, "only pictures make a sequence"},
        {clip + "name: ../a", {}, "cannot be the name of a file"},
        {"media: a.ffconcat", {{"a.ffconcat", "file gone.mp4"}}, "gone.mp4, which is missing"},
        {"media: a.m3u8", {{"a.m3u8", "#EXTM3U\n#EXTINF:1,\nclip.mp4\n"}}, "has no end"},
    });

    check_failed({
        {"media: notes.mp4", {{"notes.mp4", "text"}}, "Invalid data found"},
        {clip + "filters: scael=2:2", {}, "No such filter: 'scael'"},
        {clip + "filters: drawtext=text=100% a", {}, "Stray %"},
        {clip + "filters: drawtext=text=a:fontfile=a.ttf", {}, "the font file a.ttf is missing"},
        {clip + "filters: drawtext=text=a:fontfile=a.ttf\nfiles: {a.ttf: a.ttf}",
         {{"a.ttf", "a pointer to a font"}},
         "it is not a font"},
        {filters("drawtext=text=a:font=<x>", "No Such"), {}, "drawtext needs the font 'No Such'"},
        {"media: [clip.mp4, b.mp4]", {{"b.mp4", read("clip.mp4")}}, "nothing of input 1, b.mp4"},
        {clip + "video: {crff: 1}", {}, "Unrecognized option 'crff:v'"},
        {clip + "video: {codec: mpeg4, crf: 1}", {}, "'crf' has not been used for any stream"},
        {clip + "video: {x264-params: {keyimt: 1}}", {}, "Error parsing option 'keyimt = 1'"},
        {clip + "video: {pix_fmt: rgb24}", {}, "Incompatible pixel format 'rgb24'"},
        {clip + "start: 9", {}, "is empty"},
        {clip + "start: 9\nformat: png", {}, "Output file is empty"},
        {"frames: f\nformat: gif",
         {{"f/1.ppm", one_pixel(1, 1, 1)}, {"f/2.ppm", "P6 2 1 255\nabcdef"}},
         "the frames differ in size"},
        {"frames: f", {{"f/notes.txt", "a"}}, "f/1.ppm and f/notes.txt are not of one format"},
    });
    check_missing_application("ffmpeg");
}

BOOST_FIXTURE_TEST_CASE(the_proxies_example_encodes_only_a_new_clip, Encoder) {
    copy_example("proxies");
    const RunReply first = run_ok({}, "study.yaml");
    BOOST_TEST(first.count("succeeded") == 7);
    BOOST_TEST(probe(output_of(first, "sheet", "media"), "width,height") == "1000,176");
    check_second_run_executes_nothing("study.yaml");

    ffmpeg(
        "-f lavfi -i color=red:s=32x18:d=0.4 -f lavfi -i sine=d=0.4 'file:clips/-0 12:30 $a.mkv'");
    const RunReply second = run_ok({}, "study.yaml");
    BOOST_TEST(second.count("cached") == 6);
    BOOST_TEST(second.count("succeeded") == 3);
    require_verifies(second.directory);

    // The new clip sorts first.
    const Path sheet = output_of(second, "sheet", "media");
    BOOST_TEST(hues(sheet, 128, 70) == "r");

    const json::value index = second.record("outputs/index.json");
    std::string proxies;
    for (const json::value& output : index.at("outputs").as_array()) {
        if (output.at("node") == "proxy") {
            const Path file = second.directory / output.at("path").as_string().c_str();
            proxies += fmt::format("{} {}\n", file.filename().string(),
                                   probe(file, "width,height,nb_read_frames"));
        }
    }
    BOOST_TEST(proxies == R"(-0 12:30 $a.mp4 320,180,10
-take 1.mp4 320,180,4
50%d speed, 'slow'.mp4 320,180,2
café [upright].mp4 120,180,3
)");
}

BOOST_AUTO_TEST_SUITE_END()
