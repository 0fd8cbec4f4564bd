#include "tenon/runtime/media_type.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace tenon::runtime {

std::string media_type_of(const Path& path, ContentKind kind) {
    static const std::map<std::string_view, std::string_view> by_extension = {
        {".csv", "text/csv"},
        {".gif", "image/gif"},
        {".gz", "application/gzip"},
        {".html", "text/html"},
        {".jpeg", "image/jpeg"},
        {".jpg", "image/jpeg"},
        {".json", "application/json"},
        {".log", "text/plain"},
        {".md", "text/markdown"},
        {".mp4", "video/mp4"},
        {".pdf", "application/pdf"},
        {".png", "image/png"},
        {".stl", "model/stl"},
        {".svg", "image/svg+xml"},
        {".tif", "image/tiff"},
        {".tiff", "image/tiff"},
        {".tsv", "text/tab-separated-values"},
        {".txt", "text/plain"},
        {".wav", "audio/wav"},
        {".webm", "video/webm"},
        {".xml", "application/xml"},
        {".yaml", "application/yaml"},
        {".yml", "application/yaml"},
        {".zip", "application/zip"}};

    if (kind == ContentKind::directory) {
        return "inode/directory";
    }

    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    const auto known = by_extension.find(extension);
    return std::string(known != by_extension.end() ? known->second : "application/octet-stream");
}

}  // namespace tenon::runtime
