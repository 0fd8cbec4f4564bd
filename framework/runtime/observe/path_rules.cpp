#include "tenon/runtime/observe/path_rules.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "tenon/cache/listing.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime {
namespace {

template <class Header, class Segment>
std::optional<std::string> elf_loader(std::string_view start) {
    Header header{};
    const std::string_view header_bytes = start.substr(0, sizeof header);
    std::memcpy(&header, header_bytes.data(), header_bytes.size());

    for (std::size_t i = 0; i < header.e_phnum; ++i) {
        const std::size_t offset = header.e_phoff + i * sizeof(Segment);
        if (offset > start.size() || sizeof(Segment) > start.size() - offset) {
            break;
        }

        Segment segment{};
        std::memcpy(&segment, start.data() + offset, sizeof segment);
        if (segment.p_type == PT_INTERP && segment.p_offset < start.size()) {
            const std::string_view name = start.substr(segment.p_offset);
            return std::string(name.substr(0, name.find('\0')));
        }
    }
    return std::nullopt;
}

}  // namespace

std::string tidy_path(std::string_view path) {
    const bool is_tidy = path.find("//") == std::string_view::npos &&
                         path.find("/./") == std::string_view::npos && !path.ends_with('/') &&
                         !path.ends_with("/.");
    if (is_tidy) {
        return std::string(path);
    }

    std::string tidy;
    for (const std::string_view part : split(path, '/')) {
        if (!part.empty() && part != ".") {
            tidy += '/';
            tidy += part;
        }
    }
    return tidy.empty() ? "/" : tidy;
}

bool is_bytecode_path(std::string_view path) {
    const std::size_t at = path.find(cache::bytecode_folder);
    return at != std::string_view::npos && path[at - 1] == '/' &&
           is_within(path.substr(at), cache::bytecode_folder);
}

bool has_type(const std::string& path, mode_t type, int flags) {
    struct stat status{};
    return ::fstatat(AT_FDCWD, path.c_str(), &status, flags) == 0 &&
           (status.st_mode & S_IFMT) == type;
}

std::optional<std::string> interpreter_of(const Path& program) {
    std::array<char, 4096> bytes;
    const Descriptor file(::open(program.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    const ssize_t size = ::read(file.get(), bytes.data(), bytes.size());
    const std::string_view start(bytes.data(), size > 0 ? static_cast<std::size_t>(size) : 0);

    if (start.starts_with("#!")) {
        const std::string_view line = trimmed(start.substr(2, start.find('\n') - 2));
        return std::string(line.substr(0, line.find_first_of(" \t")));
    }
    if (!start.starts_with(ELFMAG) || start.size() <= EI_CLASS) {
        return std::nullopt;
    }
    return start[EI_CLASS] == ELFCLASS64 ? elf_loader<Elf64_Ehdr, Elf64_Phdr>(start)
                                         : elf_loader<Elf32_Ehdr, Elf32_Phdr>(start);
}

}  // namespace tenon::runtime
