#include "tenon/sdk/adaptor/sidecars.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

void add_sidecar_once(FoundSource sidecar, FoundSources& found) {
    const auto earlier = std::ranges::find(found.sources, sidecar.name, &FoundSource::name);
    if (earlier == found.sources.end()) {
        found.sources.push_back(std::move(sidecar));
    } else if (earlier->location != sidecar.location) {
        throw Error("INVALID_SOURCE",
                    fmt::format("{} and {} would both be staged as '{}'",
                                valid_utf8(earlier->location.string()),
                                valid_utf8(sidecar.location.string()), sidecar.name),
                    "rename the files of one of the two");
    }
}

}  // namespace

void add_sidecars(const SourcesRequest& request, const std::string& input,
                  const std::vector<std::string>& extensions, FoundSources& found) {
    const auto main = std::ranges::find(request.inputs, input, &InputFile::name);
    if (main == request.inputs.end() || !main->source || !main->location) {
        return;
    }

    for (const std::string& extension : extensions) {
        const std::string name = Path(input).replace_extension().string() + extension;
        if (std::ranges::count(request.inputs, name, &InputFile::name) > 0) {
            continue;
        }

        const Path location = Path(*main->location).replace_extension().string() + extension;
        const FileStatus status = status_of(location);
        if (status.is_file()) {
            add_sidecar_once({.name = name, .location = location}, found);
        } else if (!status.exists()) {
            found.absent.push_back(location);
        }
    }
}

}  // namespace tenon
