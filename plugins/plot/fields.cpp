#include "fields.hpp"

#include <fmt/format.h>

#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::plot {
namespace {

void refuse_limits_off_the_scale(const Fields& fields) {
    for (std::size_t index = 0; index < fields.limits.size(); ++index) {
        const Limit& limit = fields.limits[index];
        const Spacing spacing = limit.x ? fields.x_scale : fields.y_scale;
        if (spacing == Spacing::log && (limit.x ? *limit.x : *limit.y) <= 0) {
            refuse_parameter(fmt::format("/limits/{}", index),
                             "a limit on a log scale must be above 0", "use a linear scale");
        }
    }
}

}  // namespace

Fields read_plot_fields(const json::object& parameters) {
    Fields fields;
    read_fields(parameters, fields);
    if (const json::value* y = parameters.if_contains("y")) {
        fields.y = from_json<std::vector<std::string>>(y->is_array() ? *y : json::array(1, *y));
    }

    refuse_limits_off_the_scale(fields);
    return fields;
}

}  // namespace tenon::plot
