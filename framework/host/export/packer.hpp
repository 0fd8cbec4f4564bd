#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "tenon/host/host.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::host {

/// A tenon-pack process, which turns the members that it is sent into a .zip file. It compresses
/// while the caller reads on. Each call may throw IO_ERROR with the packer's own complaint.
class Packer {
public:
    /// `complaint` is a new file for its standard error. `archive` is only named in a fault.
    Packer(const Host& host, const File& output, Path complaint, Path archive);
    Packer(const Packer&) = delete;
    Packer& operator=(const Packer&) = delete;

    /// Ends the process. Without `finish`, the output is of no use.
    ~Packer();

    /// `mode` is a type with permissions, as in `st_mode`. Exactly `size` bytes must follow.
    void begin_member(const std::string& name, mode_t mode, std::uint64_t size);

    void write(std::string_view bytes);

    /// Returns once the whole archive has been written.
    void finish();

private:
    bool send_pending();
    int await_end();
    [[noreturn]] void refuse(int status) const;

    Path complaint_;
    Path archive_;
    Descriptor socket_;
    pid_t process_ = 0;
    std::string pending_;
};

}  // namespace tenon::host
