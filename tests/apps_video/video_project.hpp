#pragma once

#include "tenon/support/adaptor_checks.hpp"

namespace tenon::test {

/// Makes inputs and looks at outputs with FFmpeg's own programs, apart from any adaptor.
class VideoProject : public AdaptorProject {
public:
    using AdaptorProject::AdaptorProject;

    void ffmpeg(const std::string& arguments) const;

    /// The colour of one pixel as "rrggbb", for each frame, with a space between them.
    std::string colours(const Path& file, int x, int y) const;

    /// The letter of the nearest of black, red, green, blue and white, for each frame.
    std::string hues(const Path& file, int x, int y) const;

    /// A digest of all the pixels.
    std::string pixels(const Path& file) const;

    /// What ffprobe says of the first stream, as in "codec_name,width".
    std::string probe(const Path& file, const std::string& entries) const;

private:
    std::string decoded(const Path& file, const std::string& filter) const;
};

}  // namespace tenon::test
