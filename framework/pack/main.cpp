// tenon-pack DIRECTORY writes the directory to standard output as a .zip file. `tenon export`
// starts it; it is not for people to run. It is a program of its own so that `tenon` need not load
// libarchive's many libraries at every start.
//
// The bytes depend only on the names, contents and owner's permissions of what is packed.

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <memory>
#include <system_error>

#include <boost/filesystem/operations.hpp>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon {
namespace {

/// Noon on 2 January 1980, UTC, which the format can hold in every time zone.
constexpr std::time_t fixed_time = 315'662'400;

/// The owner's permissions, and for everyone else the same but for writing.
mode_t portable_mode(const Path& path) {
    namespace fs = boost::filesystem;
    const fs::perms permissions = fs::symlink_status(path).permissions();

    mode_t mode = 0444;
    mode |= (permissions & fs::owner_write) != 0 ? 0200 : 0;
    mode |= (permissions & fs::owner_exe) != 0 ? 0111 : 0;
    return mode;
}

class ZipWriter {
public:
    explicit ZipWriter(int descriptor) {
        require(archive_write_set_format_zip(archive_.get()));

        // Otherwise standard output is padded as for a tape, which strict readers refuse.
        require(archive_write_set_bytes_in_last_block(archive_.get(), 1));
        require(archive_write_open_fd(archive_.get(), descriptor));
    }

    void add_directory(const std::string& name) { begin_member(name, AE_IFDIR | 0755, 0); }

    void add_file(const std::string& name, const Path& path) {
        File file = File::open(path, Links::refuse);
        begin_member(name, AE_IFREG | portable_mode(path), file.opened_status().identity.size);

        file.read_blocks([this](std::string_view block) {
            const la_ssize_t written =
                archive_write_data(archive_.get(), block.data(), block.size());
            require(written == std::ssize(block) ? ARCHIVE_OK : ARCHIVE_FATAL);
        });
    }

    void finish() { require(archive_write_close(archive_.get())); }

private:
    void begin_member(const std::string& name, mode_t mode, std::uint64_t size) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> member(
            archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(member.get(), name.c_str());
        archive_entry_set_mode(member.get(), mode);
        archive_entry_set_size(member.get(), static_cast<la_int64_t>(size));
        archive_entry_set_mtime(member.get(), fixed_time, 0);
        require(archive_write_header(archive_.get(), member.get()));
    }

    void require(int status) const {
        if (status == ARCHIVE_OK) {
            return;
        }

        const int cause = archive_errno(archive_.get());
        const char* words = archive_error_string(archive_.get());
        if (cause > 0) {
            throw Error("IO_ERROR", std::generic_category().message(cause));
        }
        throw Error("IO_ERROR", words != nullptr ? words : "a file changed while it was packed");
    }

    std::unique_ptr<archive, decltype(&archive_write_free)> archive_{archive_write_new(),
                                                                     archive_write_free};
};

void pack(const Path& directory) {
    ZipWriter zip(STDOUT_FILENO);
    for (const DirectoryEntry& entry : list_below(directory)) {
        if (entry.type == FileType::directory) {
            zip.add_directory(entry.name);
        } else {
            zip.add_file(entry.name, directory / entry.name);
        }
    }
    zip.finish();
}

}  // namespace
}  // namespace tenon

int main(int argc, char* argv[]) {
    if (argc != 2) {
        std::fputs("tenon-pack is started by tenon\n", stderr);
        return 2;
    }

    // The locale is how libarchive learns that names are UTF-8.
    std::setlocale(LC_CTYPE, "C.UTF-8");

    // A write past a limit is to fail with its cause.
    std::signal(SIGXFSZ, SIG_IGN);

    try {
        tenon::pack(argv[1]);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
