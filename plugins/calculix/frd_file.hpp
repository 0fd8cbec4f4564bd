#pragma once

#include <functional>
#include <string_view>

#include "tenon/sdk/adaptor/vtu_writer.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::calculix {

/// The fields of one increment or one mode. A node that a field leaves out has NaN.
struct Frame {
    enum class Kind {
        state,  ///< What the model is like at a time.
        mode,   ///< A shape of vibration or buckling, whose size means nothing.
        other,  ///< The response at one frequency, or the load before a buckling analysis.
    };

    Kind kind = Kind::state;
    long step = 0;
    double time = 0;  ///< Or the frequency, or the buckling factor.

    /// Under the names with which a deck asks for them: U, S, NT. S comes with S_Mises and
    /// S_Principal, whose largest is first.
    std::vector<MeshField> fields;

    const MeshField* find(std::string_view name) const;
};

/// Reads a .frd file in text or binary, and holds one frame at a time. Throws DAMAGED_FILE.
Mesh read_frd(std::string_view bytes, const std::function<void(const Mesh&, Frame)>& take);

/// Blanks the date and the time of day.
void remove_stamps(const Path& frd);

}  // namespace tenon::calculix
