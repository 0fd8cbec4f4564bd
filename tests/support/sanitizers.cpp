#include "tenon/support/sanitizers.hpp"

#include <cstdlib>
#include <iostream>

#include <fmt/format.h>

#include "tenon/support/paths.hpp"

namespace tenon::test {
namespace {

const char* sanitized_program() {
    return std::getenv("TENON_SANITIZED");
}

}  // namespace

Path program_under_test() {
    const char* sanitized = sanitized_program();
    return sanitized != nullptr ? Path(sanitized) : build_directory() / "bin/tenon";
}

std::string memory_limit(int megabytes) {
    if (sanitized_program() != nullptr) {
        std::cout << "skipped the memory limit: the program is sanitized\n";
        return "true";
    }
    return fmt::format("ulimit -d {}", megabytes * 1024);
}

}  // namespace tenon::test
