#include "tenon/cli/output_display.hpp"

#include <fmt/format.h>

#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {

void show_outputs(const Console& console, const host::OutputReport& report) {
    Rows outputs = {{"case", "output", "size", "sha256", "path"}};
    std::uint64_t bytes = 0;
    for (const evidence::IndexedOutput& output : report.outputs) {
        bytes += output.size;
        outputs.push_back({output.node_id, output.name, size_text(output.size),
                           short_digest(output.sha256), output.path,
                           output.promotable ? "" : "(its case failed a requirement)"});
    }

    console.line(fmt::format("{}: {}, {}", shown_path(report.run),
                             counted(report.outputs.size(), "output"), size_text(bytes)));
    if (!report.outputs.empty()) {
        console.line();
        if (show_cut_table(console, std::move(outputs))) {
            console.line("--json lists every output");
        }
    }
}

}  // namespace tenon::cli
