#include "sheet.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "layout.hpp"
#include "renderer.hpp"
#include "sheet_data.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"

namespace tenon::aseprite {
namespace {

/// The pixels at its edges are repeated outwards `extrude` times.
void paste(Picture& sheet, const Picture& picture, Point corner, int extrude) {
    const auto [width, height] = picture.size();
    for (std::int64_t y = -extrude; y < height + extrude; ++y) {
        const std::int64_t row = std::clamp<std::int64_t>(y, 0, height - 1);
        for (std::int64_t x = -extrude; x < width + extrude; ++x) {
            sheet.at(corner.x + x, corner.y + y) =
                picture.at(std::clamp<std::int64_t>(x, 0, width - 1), row);
        }
    }
}

/// The pictures that go on a sheet.
class Cuttings {
public:
    explicit Cuttings(bool merges) : merges_(merges) {}

    /// Its number, which is that of an equal one if duplicates are merged.
    std::size_t add(Picture picture) {
        if (const auto equal = pictures_.find(picture); merges_ && equal != pictures_.end()) {
            return equal->second;
        }

        pixels_ += picture.size().area();
        if (pixels_ > pixel_limit) {
            throw_too_large(fmt::format("the frames have more than {} pixels", pixel_limit),
                            "export fewer frames with 'tags', or use 'trim' or a smaller 'scale'");
        }

        sizes_.push_back(picture.size());
        return pictures_.emplace(std::move(picture), sizes_.size() - 1)->second;
    }

    const std::vector<Size>& sizes() const { return sizes_; }

    Picture paste_all(const Arrangement& arrangement, int extrude) const {
        require_bounded(arrangement.size, "the sheet");

        Picture sheet(arrangement.size);
        for (const auto& [picture, number] : pictures_) {
            paste(sheet, picture, arrangement.corners[number], extrude);
        }
        return sheet;
    }

private:
    bool merges_;
    std::multimap<Picture, std::size_t> pictures_;
    std::vector<Size> sizes_;
    std::int64_t pixels_ = 0;
};

class SheetMaker {
public:
    SheetMaker(const Sprite& sprite, const Options& options, const TakeFile& take)
        : sprite_(sprite),
          options_(options),
          take_(take),
          selection_(select_parts(sprite, options)),
          renderer_(sprite, selection_.layers),
          data_{.meta = describe_selection(sprite, selection_, options.scale)} {}

    void make() {
        if (options_.tilesets) {
            export_tilesets();
        }
        take_(sheet_file, draw_sheet().png());
        take_(data_file, sheet_json(data_, options_.format));
    }

private:
    Picture scaled(const Picture& picture) {
        Picture result = picture.scaled(options_.scale);
        renderer_.spend(result.size().area());
        return result;
    }

    Picture whole_frame(std::size_t index) {
        if (!selection_.slice) {
            return scaled(renderer_.frame(index));
        }

        const SliceKey* key = key_at(*selection_.slice, index);
        if (key == nullptr || key->bounds.is_empty()) {
            return scaled(Picture({1, 1}));
        }
        require_bounded(key->bounds.size(), "the slice");
        return scaled(renderer_.frame(index).cropped(key->bounds));
    }

    /// Notes the frame's data, but for its place on the sheet.
    Picture cut_frame(std::size_t place) {
        const std::size_t index = selection_.frames[place];
        const Picture whole = whole_frame(index);
        if (options_.frames) {
            take_(fmt::format("{}/{}", frames_folder, frame_file(place)), whole.png());
        }

        const Size size = whole.size();
        const Rect kept = options_.trim ? whole.content() : Rect{0, 0, size.w, size.h};
        data_.frames.push_back({.filename = selection_.names[place],
                                .trimmed = kept.size() != size,
                                .spriteSourceSize = kept,
                                .sourceSize = size,
                                .duration = sprite_.frames[index].milliseconds});
        return whole.cropped(kept);
    }

    Picture draw_sheet() {
        Cuttings cuttings(options_.merge_duplicates);
        std::vector<std::size_t> numbers(selection_.frames.size());
        for (std::size_t place = 0; place < numbers.size(); ++place) {
            numbers[place] = cuttings.add(cut_frame(place));
        }

        const Arrangement arrangement = arrange(cuttings.sizes(), options_);
        for (std::size_t place = 0; place < numbers.size(); ++place) {
            const Point corner = arrangement.corners[numbers[place]];
            const Size size = cuttings.sizes()[numbers[place]];
            data_.frames[place].frame = {corner.x, corner.y, size.w, size.h};
        }

        data_.meta.size = arrangement.size;
        return cuttings.paste_all(arrangement, options_.extrude);
    }

    void export_tilesets() {
        std::map<std::string, Size>& sizes = data_.meta.tilesets.emplace();
        for (const auto& [id, tileset] : sprite_.tilesets) {
            const std::string name = fmt::format("{}.png", id);
            const Picture strip = scaled(renderer_.tileset(id));
            sizes[name] = strip.size();
            take_(fmt::format("{}/{}", tilesets_folder, name), strip.png());
        }
    }

    const Sprite& sprite_;
    const Options& options_;
    const TakeFile& take_;
    Selection selection_;
    Renderer renderer_;
    SheetData data_;
};

}  // namespace

std::string frame_file(std::size_t place) {
    return fmt::format("{:05}.png", place);
}

void export_sprite(std::string_view bytes, const Options& options, const TakeFile& take) {
    const Sprite sprite = read_sprite(bytes);
    SheetMaker(sprite, options, take).make();
}

}  // namespace tenon::aseprite
