#include "tenon/sdk/adaptor/sidecars.hpp"

#include <algorithm>

#include "tenon/sdk/file.hpp"

namespace tenon {

FoundSources find_sidecars(const std::vector<InputFile>& inputs, const std::string& input,
                           const std::vector<std::string>& extensions) {
    const auto main = std::ranges::find(inputs, input, &InputFile::name);
    if (main == inputs.end() || !main->source || !main->location) {
        return {};
    }

    FoundSources found;
    for (const std::string& extension : extensions) {
        const std::string name = Path(input).replace_extension().string() + extension;
        if (std::ranges::count(inputs, name, &InputFile::name) > 0) {
            continue;
        }

        const Path location = Path(*main->location).replace_extension().string() + extension;
        const FileStatus status = status_of(location);
        if (status.is_file()) {
            found.sources.push_back({.name = name, .location = location});
        } else if (!status.exists()) {
            found.absent.push_back(location);
        }
    }
    return found;
}

}  // namespace tenon
