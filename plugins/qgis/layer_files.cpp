#include "layer_files.hpp"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/formats/source_checks.hpp"
#include "tenon/sdk/adaptor/formats/tiff.hpp"
#include "tenon/sdk/adaptor/formats/xml.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/sidecars.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/include_search.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::qgis {
namespace {

using boost::endian::order;

constexpr const char* layers_pointer = "/layers";

/// A file in capitals has its sidecars in capitals.
std::string spelt_like(const Path& file, std::string_view extension) {
    const bool is_lower = file.extension().string() == lower_extension(file);
    return is_lower ? std::string(extension) : boost::to_upper_copy(std::string(extension));
}

std::vector<std::string> sidecar_extensions(const Path& file) {
    static const std::map<std::string, std::string_view> by_format = {
        {".shp", ".shx .dbf .prj .cpg .qpj"},
        {".tab", ".dat .map .id .ind"},
        {".mif", ".mid"},
        {".gml", ".xsd .gfs"},
        {".csv", ".csvt .prj"},
        {".gpkg", ".gpkg-wal"},
        {".tif", ".tfw .wld"},
        {".tiff", ".tfw .wld"},
        {".png", ".pgw .wld"},
        {".jpg", ".jgw .wld"},
        {".jp2", ".j2w .wld"},
        {".asc", ".prj"},
        {".bil", ".hdr .prj"},
        {".flt", ".hdr .prj"},
        {".sdat", ".sgrd .prj"}};

    const std::string own = file.extension().string();
    std::vector<std::string> extensions = {own + ".aux.xml", own + ".msk", own + ".ovr"};
    if (const auto known = by_format.find(lower_extension(file)); known != by_format.end()) {
        for (const std::string_view extension : split(known->second, ' ')) {
            extensions.push_back(spelt_like(file, extension));
        }
    }
    return extensions;
}

void add_sidecars(const std::vector<InputFile>& inputs, const std::string& input,
                  FoundSources& found) {
    add_found_sources(found, find_sidecars(inputs, input, sidecar_extensions(input)),
                      layers_pointer);
}

/// As the .vrt file spells them.
std::vector<std::string> virtual_sources(const ModelFile& file) {
    pugi::xml_document document;
    require_whole_source(file.name, [&] { document = parse_xml(read_file(*file.location)); });

    std::vector<std::string> names;
    for (const auto& source : document.select_nodes("//SourceFilename | //SrcDataSource")) {
        names.emplace_back(source.node().child_value());
    }
    return names;
}

/// The files in its own folder or below it, to any depth. GDAL reads an absolute path in place.
void add_virtual_sources(const SourcesRequest& request, const std::string& input,
                         FoundSources& found) {
    IncludeSearch search(request, input);
    FileWalk walk(search.main());

    while (const std::optional<ModelFile> holder = walk.next()) {
        for (const std::string& name : virtual_sources(*holder)) {
            const std::string path =
                (holder->seen_as.parent_path() / name).lexically_normal().string();
            if (name.empty() || name.starts_with('/') || path.starts_with("../")) {
                continue;
            }

            const std::optional<ModelFile> source = search.find(search.main(), path);
            if (source && lower_extension(source->name) == ".vrt") {
                walk.add(*source);
            }
        }
    }

    const FoundSources parts = search.found();
    add_found_sources(found, parts, layers_pointer);

    std::vector<InputFile> staged = request.inputs;
    for (const FoundSource& part : parts.sources) {
        staged.push_back({.name = part.name, .location = part.location, .source = part.name});
        add_sidecars(staged, part.name, found);
    }
}

template <class Number, order Order>
std::size_t header_field(std::string_view bytes, std::size_t offset) {
    if (bytes.size() < offset + sizeof(Number)) {
        throw_damaged("it ends within a header");
    }
    const auto* start = reinterpret_cast<const unsigned char*>(bytes.data() + offset);
    return boost::endian::endian_load<Number, sizeof(Number), Order>(start);
}

MappedFile shapefile_part(const Path& shapefile, std::string_view extension) {
    const Path part = Path(shapefile).replace_extension(spelt_like(shapefile, extension));
    if (!is_present(part)) {
        throw_damaged(fmt::format("its {} file is missing", extension));
    }
    return MappedFile(part);
}

/// The header of a .shp or a .shx holds its length in words of 16 bits.
std::size_t checked_length(const Path& shapefile, std::string_view extension) {
    constexpr std::size_t length_offset = 24;

    const MappedFile part = shapefile_part(shapefile, extension);
    const std::size_t length =
        2 * header_field<std::uint32_t, order::big>(part.bytes(), length_offset);
    if (part.bytes().size() < length) {
        throw_damaged(fmt::format("its {} file is cut short", extension));
    }
    return length;
}

std::size_t count_table_records(std::string_view bytes) {
    const std::size_t records = header_field<std::uint32_t, order::little>(bytes, 4);
    const std::size_t header_size = header_field<std::uint16_t, order::little>(bytes, 8);
    const std::size_t record_size = header_field<std::uint16_t, order::little>(bytes, 10);

    if (bytes.size() < header_size + (records * record_size)) {
        throw_damaged("its .dbf file is cut short");
    }
    return records;
}

/// A GeoPackage is an SQLite database, whose header gives its size in pages.
void require_whole_database(std::string_view bytes) {
    constexpr std::size_t largest_page = 65536;

    if (!bytes.starts_with("SQLite format 3")) {
        throw_damaged("it does not start as an SQLite database");
    }

    const std::size_t page_code = header_field<std::uint16_t, order::big>(bytes, 16);
    const std::size_t page_size = page_code == 1 ? largest_page : page_code;
    const std::size_t pages = header_field<std::uint32_t, order::big>(bytes, 28);
    require_count("byte", bytes.size(), pages * page_size);
}

std::size_t count_json_features(std::string_view bytes) {
    const json::value tree = parse_json_or_damaged(bytes);
    const json::value* features =
        tree.is_object() ? tree.get_object().if_contains("features") : nullptr;
    if (features == nullptr || !features->is_array()) {
        throw_damaged("it has no list of features");
    }
    return features->get_array().size();
}

}  // namespace

void add_layer_sources(const SourcesRequest& request, const std::string& input,
                       FoundSources& found) {
    add_sidecars(request.inputs, input, found);
    if (lower_extension(input) == ".vrt") {
        add_virtual_sources(request, input, found);
    }
}

std::size_t count_shapes(const Path& shapefile) {
    constexpr std::size_t header_size = 100;
    constexpr std::size_t index_entry_size = 8;

    checked_length(shapefile, ".shp");
    const std::size_t index_size = std::max(checked_length(shapefile, ".shx"), header_size);
    const std::size_t shapes = (index_size - header_size) / index_entry_size;

    require_count("record", count_table_records(shapefile_part(shapefile, ".dbf").bytes()), shapes);
    return shapes;
}

void require_layer(const Path& location, const json::object& description) {
    const std::string extension = lower_extension(location);

    if (extension == ".shp") {
        require_count("feature", count_shapes(location), description.at("features"));
    } else if (extension == ".geojson") {
        require_count("feature", count_json_features(MappedFile(location).bytes()),
                      description.at("features"));
    } else if (extension == ".gpkg" || extension == ".sqlite") {
        require_whole_database(MappedFile(location).bytes());
    } else if (extension == ".tif" || extension == ".tiff") {
        const PictureSize size = read_tiff_pages(MappedFile(location).bytes()).front();
        require_count("column", size.width, description.at("width"));
        require_count("row", size.height, description.at("height"));
    }
}

}  // namespace tenon::qgis
