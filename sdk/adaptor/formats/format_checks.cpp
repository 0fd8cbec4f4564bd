#include "tenon/sdk/adaptor/formats/format_checks.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/archive.hpp"
#include "tenon/sdk/adaptor/formats/csv.hpp"
#include "tenon/sdk/adaptor/formats/geometry.hpp"
#include "tenon/sdk/adaptor/formats/media.hpp"
#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/sdk/adaptor/formats/tiff.hpp"
#include "tenon/sdk/adaptor/formats/xml.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

struct KnownFormat {
    std::string_view extensions;  ///< In lower case, with a space between them.
    std::function<void(std::string_view)> read;
};

const std::vector<KnownFormat>& known_formats() {
    static const std::vector<KnownFormat> formats = {
        {".png", read_png_size},
        {".jpg .jpeg", require_whole_jpeg},
        {".tif .tiff", read_tiff_pages},
        {".pdf", require_whole_pdf},
        {".zip .fcstd .ods .odt .xlsx .docx .3mf .npz .qgz", require_whole_zip},
        {".gz .svgz", require_whole_gzip},
        {".xml .svg .gml .kml .mlt .pvd .pvsm .vtm .xmf .fods", parse_xml},
        {".vtu .vtp .vti .vtr .vts", parse_vtk_xml},
        {".step .stp", read_step_entities},
        {".stl", read_stl},
        {".csv", require_plausible_csv},
        {".mp4 .mov .m4a .mkv .webm .avi .wav .ogg .opus .gif .webp", require_uncut_media},
    };
    return formats;
}

void check_output_file(const std::string& name, const Path& location, Check& check) {
    check_reading(check, name, [&] { require_whole_file(name, location); });
}

}  // namespace

void throw_damaged(std::string cause) {
    throw Error("DAMAGED_FILE", std::move(cause));
}

void check_reading(Check& check, const std::string& name, const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        if (error.fault().code != "DAMAGED_FILE") {
            throw;
        }
        if (std::exchange(check.passed, false)) {
            check.message = fmt::format("{} is damaged: {}", name, error.fault().message);
        }
    }
}

void require_count(std::string_view noun, std::size_t found, const json::value& expected) {
    if (expected.to_number<std::size_t>() != found) {
        throw_damaged(
            fmt::format("it has {} instead of {}", counted(found, noun), compact_json(expected)));
    }
}

void require_whole_file(const std::string& name, const Path& location) {
    const std::string extension = lower_extension(name);
    for (const KnownFormat& format : known_formats()) {
        if (is_listed(extension, format.extensions)) {
            format.read(MappedFile(location).bytes());
        }
    }
}

Verdict with_format_checks(const CheckRequest& request, Verdict verdict) {
    if (!has_passed(verdict)) {
        return verdict;
    }

    Check check{.name = "formats", .passed = true};
    for (const OutputFile& output : request.outputs) {
        if (!status_of(output.location).is_directory()) {
            check_output_file(output.path, output.location, check);
            continue;
        }
        for (const DirectoryEntry& entry : list_below(output.location)) {
            if (entry.type == FileType::file) {
                check_output_file(output.path + '/' + entry.name, output.location / entry.name,
                                  check);
            }
        }
    }

    verdict.checks.push_back(std::move(check));
    return verdict;
}

bool has_passed(const Verdict& verdict) {
    return std::ranges::all_of(verdict.checks, &Check::passed);
}

}  // namespace tenon
