#include <zlib.h>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hostile_files.hpp"
#include "premiere/expectations.hpp"
#include "premiere/project.hpp"
#include "premiere/tables.hpp"
#include "premiere/timecode.hpp"
#include "premiere_files.hpp"
#include "sprite_files.hpp"
#include "tenon/sdk/adaptor/formats/deflate.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(premiere_tests)

namespace {

std::string film_with(const std::string& from, const std::string& to) {
    BOOST_TEST_REQUIRE(contains(film(), from));
    return boost::replace_first_copy(film(), from, to);
}

/// The same deflate stream as in zlib's wrapping, with gzip's header and sums.
std::string gzipped(const std::string& text) {
    const std::string stream = deflated(text);
    const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
    return little(1, {0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3}) + stream.substr(2, stream.size() - 6) +
           little(4, {static_cast<std::int64_t>(sum), std::ssize(text)});
}

std::string repeated(const std::string& text, std::size_t count) {
    std::string result;
    while (count-- > 0) {
        result += text;
    }
    return result;
}

void list_everything(std::string_view file) {
    const premiere::Timeline timeline = premiere::read_project(file);
    record_text(timeline);
    premiere::csv_files(timeline);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_project_gives_its_sequences_clips_markers_and_media) {
    const premiere::Timeline timeline = premiere::read_project(gzipped(film()));
    BOOST_TEST(record_text(timeline) == record_text(premiere::read_project(film())));

    const std::vector<premiere::CsvFile> tables = premiere::csv_files(timeline);
    BOOST_TEST(tables[0].text ==
               R"(name,width,height,frame_rate,duration,frames,start_timecode,clips,gaps
Film,1920,1080,25,6,150,01:00:00:00,5,2
Inner,640,480,29.97002997002997,0,0,"00;00;00;00",0,0
)");
    BOOST_TEST(tables[1].text.substr(tables[1].text.find('\n')) == R"(
Film,V1,"'=Dawn & ""dusk""",0,2,2,50,01:00:00:00,01:00:02:00,file,D:\Día\shot.mov,10,14,2,true,false,true,Blur
Film,V1,Off,2,3,1,25,01:00:02:00,01:00:03:00,file,D:\Día\shot.mov,0,0,1,false,false,false,
Film,V1,Nest,3,5,2,50,01:00:03:00,01:00:05:00,sequence,Inner,0,0,1,false,false,true,
Film,V2,Title,2,4,2,50,01:00:02:00,01:00:04:00,generated,,0,0,1,false,true,true,
Film,A1,Sound,1,6,5,125,01:00:01:00,01:00:06:00,file,D:\Día\shot.mov,0,0,1,false,false,true,
)");
    BOOST_TEST(contains(tables[2].text, "\nFilm,One,Chapter,1.5,1,01:00:01:13,\"a, b\"\n"));
    BOOST_TEST(tables[3].text == R"(path,relative_path,offline,clips
/spare.wav,./spare.wav,false,0
D:\Día\shot.mov,,true,3
)");

    const json::value tree = parse_json(record_text(timeline));
    for (const auto& [pointer, expected] : std::map<std::string, std::string>{
             {"/saved_by", R"("25.1.0")"},
             {"/sequences/0/sample_rate", "48000.0"},
             {"/sequences/0/gaps/0/start", R"({"ticks":508032000000,"seconds":2.0})"},
             {"/sequences/0/gaps/1/end/seconds", "6.0"},
             {"/sequences/0/tracks/0/transitions/0/name", R"("Cross Dissolve")"},
             {"/sequences/0/tracks/2/name", R"("Voice")"},
             {"/sequences/0/tracks/2/locked", "true"}}) {
        BOOST_TEST(compact_json(tree.at_pointer(pointer)) == expected);
    }
}

BOOST_AUTO_TEST_CASE(drop_frame_timecode_skips_labels_and_reads_back) {
    const premiere::Sequence ntsc{.frame_rate = 30000.0 / 1001, .drop_frame = true};
    const premiere::Sequence doubled{.frame_rate = 60000.0 / 1001, .drop_frame = true};

    for (const auto& [frames, timecode] : std::map<int, std::string>{{1799, "00;00;59;29"},
                                                                     {1800, "00;01;00;02"},
                                                                     {17982, "00;10;00;00"},
                                                                     {107892, "01;00;00;00"}}) {
        BOOST_TEST(premiere::timecode_of(ntsc, frames) == timecode);
    }
    BOOST_TEST(premiere::timecode_of(doubled, 3600) == "00;01;00;04");
    BOOST_TEST(premiere::timecode_of({.frame_rate = 24000.0 / 1001}, 1440) == "00:01:00:00");

    for (const char* absent : {"00;01;00;01", "00:00:00:30", "00:60:00:00", "1:2:3", "1:2:3:4:5"}) {
        BOOST_TEST(!premiere::frames_of(ntsc, absent), absent);
    }
    for (const premiere::Sequence& sequence : {ntsc, doubled}) {
        for (std::int64_t frames = 0; frames < 80000; frames += 29) {
            BOOST_TEST_REQUIRE(
                premiere::frames_of(sequence, premiere::timecode_of(sequence, frames)).value() ==
                frames);
        }
    }
}

BOOST_AUTO_TEST_CASE(each_expectation_that_is_not_met_gets_a_sentence) {
    const premiere::Sequence sequence = premiere::read_project(film(), "Film").sequences.at(0);
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"("duration": "00:00:06:00", "frame_rate": 25, "width": 1920, "height": 1080)", ""},
        {R"("duration": 6.02)", ""},
        {R"("duration": 6.04)", "duration is 6 s instead of 6.04 s"},
        {R"("duration": 6.04, "tolerance": 1)", ""},
        {R"("frame_rate": 24, "height": 720)",
         "frame_rate is 25 instead of 24; height is 1080 instead of 720"},
        {R"("clips": [{"name": "Nest", "start": "01:00:03:00", "end": 5, "duration": "00:00:02:00"}])",
         ""},
        {R"("clips": [{"name": "Nest", "track": "V2", "start": "00:00:03:00"}])",
         "for the clip 'Nest', track is V1 instead of V2, start is 01:00:03:00 instead of "
         "00:00:03:00"},
        {R"("clips": [{"source": "Día/shot.mov", "source_in": 10}])", ""},
        {R"("clips": [{"source": "shot.mov", "track": "A1", "end": 7}])",
         "for the clip 'shot.mov', end is 6 s instead of 7 s"},
        {R"("clips": [{"source": "hot.mov"}])", "there is no enabled clip 'hot.mov'"},
        {R"("clips": [{"name": "Off"}])", "there is no enabled clip 'Off'"},
        {R"("clips": [{"source": "shot.mov"}, {"source": "Inner"}], "other_clips": false)",
         "the clip 'Title' on V2 at 01:00:02:00 is not expected"},
    };

    for (const auto& [fields, sentences] : cases) {
        const auto expected = parse_record<premiere::Expectations>('{' + fields + '}');
        BOOST_TEST(fmt::to_string(fmt::join(premiere::unmet_expectations(sequence, expected),
                                            "; ")) == sentences);
    }
}

BOOST_AUTO_TEST_CASE(a_damaged_or_oversized_project_is_refused_with_place_and_cause) {
    const std::string damaged = "DAMAGED_FILE";
    const std::string too_large = "LIMIT_EXCEEDED";

    std::string wrong_sum = gzipped(film());
    wrong_sum[wrong_sum.size() - 6] ^= 1;

    const std::string track = R"(<Track ObjectURef="v1"/>)";
    const std::string item = R"(<TrackItem ObjectRef="13"/>)";
    const std::string multiplied = boost::replace_first_copy(
        film_with(track, repeated(track, 1000)), item, repeated(item, 1000));

    check_bad_files(
        {
            {gzipped("<xmeml/>"), damaged, "is not a Premiere project"},
            {first_half(gzipped(film())), damaged, "the compressed data is cut short"},
            {wrong_sum, damaged, "the compressed data is damaged"},
            {gzipped(first_half(film())), damaged, "is not XML"},
            {film_with("ObjectUID=\"v2\"", ""), damaged,
             "refers to the object 'v2', which is not there"},
            {film_with("<SubClip ObjectRef=\"111\"/>", ""), damaged,
             "the <VideoClipTrackItem> 11 lacks ClipTrackItem/SubClip"},
            {film_with("10160640000", "0"), damaged,
             "the <VideoTrackGroup> 2 has frames of 0 ticks"},
            {film_with("<End>508032000000", "<End>-1"), damaged, "ends before it starts"},
            {film_with("<End>508032000000", "<End>9223372036854775807"), damaged,
             "no whole number in range"},
            {film_with("0,0,640,480", "640x480"), damaged, "has no size of frame"},
            {film_with("\"mName\"", "mName"), damaged, "the <Marker> 41 is not JSON"},
            {gzipped(film() + std::string(17 << 20, ' ')), too_large, "unpack to more than 16 MiB"},
            {film() + repeated(std::string(10'000, '<'), 1000), too_large, "tags and attributes"},
            {multiplied, too_large, "its references multiply it"},
        },
        list_everything);
}

BOOST_AUTO_TEST_CASE(no_cut_or_mutation_gives_anything_but_a_timeline_or_a_refusal) {
    check_every_cut_is_refused(gzipped(film()), list_everything);
    check_every_cut_is_refused(film(), list_everything);
    check_mutations(film(), "0123456789-", list_everything);
}

BOOST_AUTO_TEST_CASE(a_study_is_cached_follows_edits_and_verifies_alone) {
    AdaptorProject project("premiere");
    project.write("-my $film.prproj", gzipped(film()));
    project.describe(R"(
axes: {cut: [Film, Inner]}
project: -my $film.prproj
sequence: ${{ axes.cut }})");

    const RunReply run = project.run_ok({"-j", "2"});
    const std::string id = "premiere@cut=Film";
    BOOST_TEST(canonical_json(values_of(run, id)) == canonical_json(parse_json(R"({
        "sequences": ["Film"], "video_clips": 4, "audio_clips": 1, "transitions": 1, "markers": 1,
        "gaps": 2, "media": ["D:\\Día\\shot.mov"], "offline_media": 1, "duration": 6, "frames": 150,
        "frame_rate": 25, "width": 1920, "height": 1080})")));

    project.check_second_run_executes_nothing();
    for (const char* output : {"timeline", "sequences", "clips", "markers", "media"}) {
        project.check_damage_fails(run, id, output);
    }

    project.write("-my $film.prproj", gzipped(film_with("1920", "1440")));
    BOOST_TEST(compact_json(values_of(project.run_ok(), id).at("width")) == "1440");
    project.check_export_verifies_alone(run);
}

BOOST_AUTO_TEST_CASE(a_mistake_is_refused_and_an_unmet_expectation_fails) {
    const AdaptorProject project("premiere");
    project.write("a.prproj", gzipped(film()));
    const std::string of_film = "project: a.prproj\nsequence: Film\n";

    project.check_refused({
        {"project: a.prproj\nsequence: Flim", {}, "no sequence 'Flim'\ndid you mean 'Film'?"},
        {"project: a.prproj\nexpect: {duration: 6}", {}, "the project has 2 sequences"},
        {of_film + "expect: {duration: '00:00:05:25'}", {}, "is no timecode at 25 frames a second"},
        {"project: b.prproj\nsequence: Film",
         {{"b.prproj", film_with(">Inner<", ">Film<")}},
         "2 sequences are named 'Film'"},
        {"project: b.prproj",
         {{"b.prproj", first_half(gzipped(film()))}},
         "cannot use b.prproj: the compressed data is cut short"},
    });
    project.check_failed({{of_film + "expect: {clips: [{name: Nest, start: 4}]}",
                           {},
                           "for the clip 'Nest', start is 3 s instead of 4 s"}});
}

BOOST_AUTO_TEST_SUITE_END()
