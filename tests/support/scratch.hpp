#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/path.hpp"

namespace tenon::test {

/// A temporary folder that is removed with all it holds. Names are relative to it, or absolute.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const Path& directory() const { return directory_; }

    Path path(const Path& name) const { return name.is_absolute() ? name : directory_ / name; }

    /// Makes the parents too. An existing file is overwritten in place, even if it is read-only.
    Path write(const Path& name, std::string_view bytes) const;

    Path write_program(const Path& name, std::string_view script) const;
    std::string read(const Path& name) const;
    bool exists(const Path& name) const;

private:
    Path directory_;
};

}  // namespace tenon::test
