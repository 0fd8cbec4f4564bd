#include "tenon/sdk/adaptor/formats/source_checks.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/geometry.hpp"

namespace tenon {

void require_whole_source(const std::string& name, const std::function<void()>& read) {
    Check whole{.passed = true};
    check_reading(whole, name, read);
    if (!whole.passed) {
        throw Error("INVALID_SOURCE", whole.message);
    }
}

void require_uncut_stl(std::string_view bytes) {
    constexpr std::size_t tail_searched = 4096;

    const std::string_view tail =
        bytes.substr(bytes.size() - std::min(bytes.size(), tail_searched));
    if (!holds_all_stl_triangles(bytes) && !boost::icontains(tail, "endsolid")) {
        throw_damaged("it is cut short, or is not an STL file");
    }
}

}  // namespace tenon
