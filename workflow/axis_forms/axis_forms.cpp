#include "tenon/workflow/axis_forms.hpp"

#include "tenon/workflow/axis_forms/form_map.hpp"

namespace tenon::workflow {

const std::vector<std::string>& computed_axis_keys() {
    static const std::vector<std::string> keys = {"from",  "to",     "step", "count",
                                                  "scale", "sample", "seed", "of"};
    return keys;
}

ComputedAxis compute_axis(const json::object& form) {
    const bool is_sample = form.contains("sample") || form.contains("of");
    return is_sample ? compute_sample_axis(form) : compute_range_axis(form);
}

}  // namespace tenon::workflow
