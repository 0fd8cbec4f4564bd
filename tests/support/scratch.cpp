#include "tenon/support/scratch.hpp"

#include <sys/stat.h>

#include <fstream>
#include <iostream>

#include <boost/filesystem/operations.hpp>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::test {

Scratch::Scratch()
    : directory_(resolved_path(boost::filesystem::temp_directory_path()) /
                 ("tenon-test-" + random_digits(12))) {
    make_directory(directory_);
}

Scratch::~Scratch() {
    try {
        remove_tree(directory_);
    } catch (const Error& error) {
        std::cerr << error.what() << '\n';
    }
}

Path Scratch::write(const Path& name, std::string_view bytes) const {
    Path file = path(name);
    make_directories(file.parent_path());

    struct stat before{};
    const bool read_only = ::stat(file.c_str(), &before) == 0 && (before.st_mode & S_IWUSR) == 0;
    if (read_only) {
        ::chmod(file.c_str(), before.st_mode | S_IWUSR);
    }
    if (!(std::ofstream(file.string(), std::ios::binary) << bytes)) {
        throw_system_error("write", file.string());
    }
    if (read_only) {
        ::chmod(file.c_str(), before.st_mode);
    }
    return file;
}

Path Scratch::write_program(const Path& name, std::string_view script) const {
    Path file = write(name, script);
    ::chmod(file.c_str(), 0755);
    return file;
}

std::string Scratch::read(const Path& name) const {
    return read_file(path(name));
}

bool Scratch::exists(const Path& name) const {
    return status_of(path(name), Links::refuse).exists();
}

}  // namespace tenon::test
