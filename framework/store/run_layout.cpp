#include "tenon/store/run_layout.hpp"

#include "tenon/store/stored_file.hpp"

namespace tenon::store {

bool is_tenon_run(const Path& directory) {
    return has_text(read_if_map(directory / run_schema_name), "version", run_schema_version);
}

bool is_enclosing_output(const Path& directory) {
    const json::object authored = read_if_map(directory / authored_name);

    return has_text(authored, "version", "tenon.workflow/1") ||
           has_text(authored, "version", "schemaxis.workflow/1") || is_tenon_run(directory) ||
           has_text(read_if_map(directory / "result.json"), "protocol",
                    "schemaxis.adaptor-execution/1");
}

}  // namespace tenon::store
