#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/evidence/run_records.hpp"

namespace tenon::host {

/// A path with fields such as `{load}`, `{part.width:04d}` and `{clip.stem}`. A value fills one
/// name, or a piece of one, so it never decides how deep a path lies or leads above `base()`.
class DestinationPattern {
public:
    /// Throws BAD_USAGE.
    explicit DestinationPattern(std::string_view text);

    /// The directory that the pattern names before its first field, with links resolved.
    const Path& base() const { return base_; }

    bool has_fields() const { return !fields_.empty(); }

    /// The path from `base()`. Throws BAD_USAGE for a field that the case does not have, and
    /// UNSAFE_DESTINATION for a value that is not fit for a name. `own_name` is what a final slash
    /// stands for.
    std::string path_for(const evidence::IndexedOutput& output, const std::string& own_name) const;

private:
    struct Field {
        std::string text_before;
        std::string name;
        std::string style;  ///< With its colon, or empty.
    };

    void parse(std::string_view text);
    void split_off_base();

    Path base_;
    std::vector<Field> fields_;
    std::string text_after_;
    bool takes_own_name_ = false;
};

}  // namespace tenon::host
