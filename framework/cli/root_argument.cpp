#include "tenon/cli/root_argument.hpp"

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::cli {

Path existing_directory(const std::string& given) {
    const FileStatus status = status_of(given);
    if (!status.is_directory()) {
        throw Error("BAD_USAGE",
                    given + (status.exists() ? " is not a directory" : " does not exist"));
    }
    return resolved_path(given);
}

evidence::OutputRoot chosen_root(const std::optional<std::string>& given) {
    return given ? evidence::OutputRoot(existing_directory(*given))
                 : evidence::OutputRoot::beside(resolved_path("."));
}

}  // namespace tenon::cli
