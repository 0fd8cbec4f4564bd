// tenon-pack --members writes a .zip file to standard output. `tenon export` starts it; it is not
// for people to run. It is a program of its own so that `tenon` need not load libarchive's many
// libraries at every start.
//
// It opens no file. Each member arrives on standard input as "<st_mode> <size> <name>", a zero byte
// and its bytes, and the archive depends on nothing else.

#include <archive.h>
#include <archive_entry.h>
#include <malloc.h>
#include <sys/types.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "tenon/sdk/fault.hpp"

namespace tenon {
namespace {

/// Noon on 2 January 1980, UTC, which the format can hold in every time zone.
constexpr std::time_t fixed_time = 315'662'400;

constexpr std::size_t packing_block_size = 64UL * 1024;

class ZipWriter {
public:
    explicit ZipWriter(int descriptor) {
        require(archive_write_set_format_zip(archive_.get()));

        // Otherwise standard output is padded as for a tape, which strict readers refuse.
        require(archive_write_set_bytes_in_last_block(archive_.get(), 1));
        require(archive_write_open_fd(archive_.get(), descriptor));
    }

    void begin_member(const std::string& name, mode_t mode, std::uint64_t size) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> member(
            archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(member.get(), name.c_str());
        archive_entry_set_mode(member.get(), mode);
        archive_entry_set_size(member.get(), static_cast<la_int64_t>(size));
        archive_entry_set_mtime(member.get(), fixed_time, 0);
        require(archive_write_header(archive_.get(), member.get()));
    }

    void write(std::string_view block) {
        const la_ssize_t written = archive_write_data(archive_.get(), block.data(), block.size());
        require(written == std::ssize(block) ? ARCHIVE_OK : ARCHIVE_FATAL);
    }

    void finish() { require(archive_write_close(archive_.get())); }

private:
    void require(int status) const {
        if (status == ARCHIVE_OK) {
            return;
        }

        const int cause = archive_errno(archive_.get());
        const char* words = archive_error_string(archive_.get());
        if (cause > 0) {
            throw Error("IO_ERROR", std::generic_category().message(cause));
        }
        throw Error("IO_ERROR", words != nullptr ? words : "libarchive gives no cause");
    }

    std::unique_ptr<archive, decltype(&archive_write_free)> archive_{archive_write_new(),
                                                                     archive_write_free};
};

void copy_member_bytes(std::istream& input, std::uint64_t size, ZipWriter& zip) {
    std::array<char, packing_block_size> block;
    while (size > 0) {
        const std::size_t count = std::min<std::uint64_t>(size, block.size());
        if (!input.read(block.data(), static_cast<std::streamsize>(count))) {
            throw Error("IO_ERROR", "a member is cut short");
        }
        zip.write({block.data(), count});
        size -= count;
    }
}

void pack(std::istream& input) {
    ZipWriter zip(STDOUT_FILENO);

    while (input.peek() != std::istream::traits_type::eof()) {
        mode_t mode = 0;
        std::uint64_t size = 0;
        std::string name;
        input >> mode >> size;
        if (!std::getline(input.ignore(), name, '\0')) {
            throw Error("IO_ERROR", "a member's heading is cut short");
        }

        zip.begin_member(name, mode, size);
        copy_member_bytes(input, size, zip);
    }

    if (input.bad()) {
        throw Error("IO_ERROR", "the members could not be read");
    }
    zip.finish();
}

}  // namespace
}  // namespace tenon

int main(int argc, char* argv[]) {
    if (argc != 2 || std::string_view(argv[1]) != "--members") {
        std::fputs("tenon-pack is started by tenon\n", stderr);
        return 2;
    }

    // The locale is how libarchive learns that names are UTF-8.
    std::setlocale(LC_CTYPE, "C.UTF-8");

    // A write past a limit is to fail with its cause.
    std::signal(SIGXFSZ, SIG_IGN);

    // zlib takes and frees its tables for each member. Handing those pages back to the system each
    // time would cost more than all the compressing.
    ::mallopt(M_TRIM_THRESHOLD, 16 << 20);

    // Otherwise the stream has no buffer.
    std::ios::sync_with_stdio(false);

    try {
        tenon::pack(std::cin);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
