#include "video_project.hpp"

#include <fmt/format.h>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::test {

void VideoProject::ffmpeg(const std::string& arguments) const {
    shell("ffmpeg -nostdin -y -v error " + arguments);
}

std::string VideoProject::colours(const Path& file, int x, int y) const {
    const std::string bytes = decoded(file, fmt::format("crop=1:1:{}:{}", x, y));

    std::string text;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        text += index > 0 && index % 3 == 0 ? " " : "";
        text += fmt::format("{:02x}", static_cast<unsigned char>(bytes[index]));
    }
    return text;
}

std::string VideoProject::hues(const Path& file, int x, int y) const {
    const std::string all = colours(file, x, y);

    std::string letters;
    for (const std::string_view colour : split(all, ' ')) {
        const int bits =
            (colour[0] >= '8' ? 4 : 0) + (colour[2] >= '8' ? 2 : 0) + (colour[4] >= '8' ? 1 : 0);
        letters += "kbg?r??w"[bits];
    }
    return letters;
}

std::string VideoProject::pixels(const Path& file) const {
    return Digest::of(decoded(file, "null")).hex();
}

std::string VideoProject::probe(const Path& file, const std::string& entries) const {
    const Finished probed = run_program(
        {.argv = {"ffprobe", "-v", "error", "-count_frames", "-select_streams", "0",
                  "-show_entries", "stream=" + entries, "-of", "csv=p=0", path(file).string()}});
    BOOST_TEST_REQUIRE(probed.status == 0, probed.err);
    return std::string(trimmed(probed.out));
}

std::string VideoProject::decoded(const Path& file, const std::string& filter) const {
    const Finished finished = run_program(
        {.argv = {"ffmpeg", "-nostdin", "-v", "error", "-i", path(file).string(), "-vf",
                  "format=rgb24," + filter, "-vsync", "passthrough", "-f", "rawvideo", "-"}});
    BOOST_TEST_REQUIRE(finished.status == 0, finished.err);
    BOOST_TEST_REQUIRE(!finished.out.empty());
    return finished.out;
}

}  // namespace tenon::test
