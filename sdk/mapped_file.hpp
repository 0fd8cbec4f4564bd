#pragma once

#include <memory>
#include <string_view>

#include "tenon/sdk/path.hpp"

namespace tenon {

/// The bytes of a file of any size, read as they are used. Only for a file that nobody is changing,
/// such as a finished output: the process dies if the file shrinks.
class MappedFile {
public:
    /// Throws IO_ERROR with the path and the cause.
    explicit MappedFile(const Path& path);

    std::string_view bytes() const { return bytes_; }

private:
    std::shared_ptr<const void> region_;
    std::string_view bytes_;
};

}  // namespace tenon
