#include <algorithm>
#include <array>
#include <map>

#include <boost/crc.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/media.hpp"
#include "tenon/sdk/adaptor/formats/media_bytes.hpp"

namespace tenon {
namespace media_detail {
namespace {

MediaSummary sound_summary(std::string codec, std::uint64_t samples, std::uint64_t rate) {
    return {.duration = quotient(samples, rate),
            .audio = AudioTrack{.codec = std::move(codec), .sample_rate = rate}};
}

std::string wav_codec(std::string_view format) {
    constexpr std::uint64_t extensible = 0xFFFE;

    const std::uint64_t tag = little_at(format, little_at(format, 0, 2) == extensible ? 24 : 0, 2);
    const std::uint64_t bits = little_at(format, 14, 2);
    switch (tag) {
        case 1:
            return bits == 8 ? "pcm_u8" : fmt::format("pcm_s{}le", bits);
        case 3:
            return fmt::format("pcm_f{}le", bits);
        case 6:
            return "pcm_alaw";
        case 7:
            return "pcm_mulaw";
        default:
            return fmt::format("0x{:04x}", tag);
    }
}

/// A frame ends with a CRC that makes the sum zero, and the next starts with a sync code.
std::uint64_t count_flac_frames(std::string_view frames) {
    boost::crc_optimal<16, 0x8005> crc;

    std::uint64_t count = 0;
    for (std::size_t offset = 0; offset < frames.size(); ++offset) {
        if (crc.checksum() == 0 && frames.substr(offset).starts_with("\xFF\xF8")) {
            ++count;
        }
        crc.process_byte(static_cast<unsigned char>(frames[offset]));
    }

    if (crc.checksum() != 0) {
        throw_damaged("it is cut short, or a frame does not match its CRC");
    }
    return count;
}

struct OggPage {
    std::string_view whole;
    std::string_view data;
    std::uint64_t position = 0;  ///< In samples.
    bool is_last = false;
};

OggPage take_ogg_page(std::string_view& rest) {
    constexpr std::uint64_t fixed_size = 27;

    if (bytes_at(rest, 0, 4) != "OggS") {
        throw_damaged("it holds something that is no Ogg page");
    }

    const std::string_view lengths = bytes_at(rest, fixed_size, big_at(rest, fixed_size - 1, 1));
    std::uint64_t data_size = 0;
    for (const char length : lengths) {
        data_size += static_cast<unsigned char>(length);
    }

    const std::string_view whole = take_bytes(rest, fixed_size + lengths.size() + data_size);
    return {.whole = whole,
            .data = whole.substr(whole.size() - data_size),
            .position = little_at(whole, 6, 8),
            .is_last = (big_at(whole, 5, 1) & 4) != 0};
}

void require_ogg_crc(const OggPage& page) {
    constexpr std::size_t crc_offset = 22;

    std::string summed(page.whole);
    summed.replace(crc_offset, 4, 4, '\0');

    boost::crc_optimal<32, 0x04C11DB7> crc;
    crc.process_bytes(summed.data(), summed.size());
    if (crc.checksum() != little_at(page.whole, crc_offset, 4)) {
        throw_damaged("a page does not match its CRC");
    }
}

struct Mp3Frame {
    std::string_view whole;
    std::uint64_t samples = 0;
    std::uint64_t rate = 0;
};

Mp3Frame take_mp3_frame(std::string_view& rest) {
    using Kilobits = std::array<std::uint64_t, 16>;
    constexpr Kilobits mpeg1 = {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320};
    constexpr Kilobits mpeg2 = {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
    constexpr std::array<std::uint64_t, 4> rates = {44100, 48000, 32000};
    constexpr std::array<std::uint64_t, 4> rate_divisors = {4, 1, 2, 1};
    constexpr std::uint64_t sync_and_layer = 0xFFE60000;
    constexpr std::uint64_t layer_three = 0xFFE20000;

    const std::uint64_t header = big_at(rest, 0, 4);
    const std::uint64_t version = header >> 19 & 3;
    const std::uint64_t kilobits = (version == 3 ? mpeg1 : mpeg2).at(header >> 12 & 15);
    const std::uint64_t rate = rates.at(header >> 10 & 3) / rate_divisors.at(version);
    if ((header & sync_and_layer) != layer_three || kilobits == 0 || rate == 0) {
        throw_damaged("it holds something that is no MP3 frame");
    }

    const std::uint64_t samples = version == 3 ? 1152 : 576;
    const std::uint64_t padding = header >> 9 & 1;
    return {.whole = take_bytes(rest, samples * kilobits * 125 / rate + padding),
            .samples = samples,
            .rate = rate};
}

void skip_id3_tag(std::string_view& rest) {
    constexpr std::uint64_t header_size = 10;

    if (!rest.starts_with("ID3")) {
        return;
    }

    std::uint64_t size = 0;
    for (const char digit : take_bytes(rest, header_size).substr(6)) {
        size = size << 7 | static_cast<unsigned char>(digit);
    }
    take_bytes(rest, size);
}

}  // namespace

// A recording of a broadcast may lack the mark on its last page.
void require_uncut_ogg(std::string_view bytes) {
    while (bytes.starts_with("OggS")) {
        take_ogg_page(bytes);
    }
}

}  // namespace media_detail

MediaSummary read_wav(std::string_view bytes) {
    using namespace media_detail;

    if (take_bytes(bytes, 12).substr(8) != "WAVE") {
        throw_damaged("it is not a WAV file");
    }

    std::map<std::string_view, std::string_view> chunks;
    while (!bytes.empty()) {
        const std::string_view header = take_bytes(bytes, 8);
        const bool is_long = header.starts_with("data") && chunks.contains("ds64");
        const std::uint64_t size =
            is_long ? little_at(chunks["ds64"], 8, 8) : little_at(header, 4, 4);

        chunks[header.substr(0, 4)] = take_bytes(bytes, size);
        take_bytes(bytes, bytes.empty() ? 0 : size % 2);
    }
    if (!chunks.contains("data")) {
        throw_cut_short();
    }

    const std::string_view format = chunks["fmt "];
    return {.duration = quotient(chunks["data"].size(), little_at(format, 8, 4)),
            .audio = AudioTrack{wav_codec(format), little_at(format, 4, 4)}};
}

MediaSummary read_flac(std::string_view bytes) {
    using namespace media_detail;

    if (take_bytes(bytes, 4) != "fLaC") {
        throw_damaged("it is not a FLAC file");
    }

    const std::string_view stream_info = bytes_at(bytes, 4, 34);
    const std::uint64_t samples_per_frame = big_at(stream_info, 2, 2);
    const std::uint64_t rate = big_at(stream_info, 10, 3) >> 4;
    const std::uint64_t samples = big_at(stream_info, 13, 5) & ((1UL << 36) - 1);

    for (bool is_last = false; !is_last;) {
        is_last = (big_at(bytes, 0, 1) & 0x80) != 0;
        take_bytes(bytes, 4 + big_at(bytes, 1, 3));
    }
    if (count_flac_frames(bytes) * samples_per_frame < samples) {
        throw_cut_short();
    }
    return sound_summary("flac", samples, rate);
}

MediaSummary read_ogg(std::string_view bytes) {
    using namespace media_detail;

    OggPage page = take_ogg_page(bytes);
    const std::string_view header = page.data;
    require_ogg_crc(page);
    while (!page.is_last || !bytes.empty()) {
        page = take_ogg_page(bytes);
        require_ogg_crc(page);
    }

    if (header.starts_with("OpusHead")) {
        const std::uint64_t skipped = std::min(little_at(header, 10, 2), page.position);
        return sound_summary("opus", page.position - skipped, 48000);
    }
    if (header.starts_with("\x01vorbis")) {
        return sound_summary("vorbis", page.position, little_at(header, 12, 4));
    }
    if (header.starts_with("\177FLAC")) {
        return sound_summary("flac", page.position, big_at(header, 27, 3) >> 4);
    }
    throw_damaged("it holds neither Vorbis, Opus nor FLAC");
}

MediaSummary read_mp3(std::string_view bytes) {
    using namespace media_detail;
    constexpr std::size_t id3v1_size = 128;

    skip_id3_tag(bytes);
    const Mp3Frame first = take_mp3_frame(bytes);
    const std::size_t header = std::min(first.whole.find("Xing"), first.whole.find("Info"));
    if (header == std::string_view::npos) {
        throw_damaged("it does not say how many frames it has");
    }

    std::uint64_t frames = 0;
    while (!bytes.empty() && (bytes.size() != id3v1_size || !bytes.starts_with("TAG"))) {
        take_mp3_frame(bytes);
        ++frames;
    }
    require_count("frame", frames, big_at(first.whole, header + 8, 4));

    // Twelve bits each for the silence that the encoder has put before and after the sound.
    const std::uint64_t silences = big_at(first.whole, header + 141, 3);
    const std::uint64_t samples = frames * first.samples;
    const std::uint64_t silent = std::min(samples, (silences >> 12) + (silences & 0xFFF));
    return sound_summary("mp3", samples - silent, first.rate);
}

}  // namespace tenon
