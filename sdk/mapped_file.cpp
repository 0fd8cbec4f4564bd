#include "tenon/sdk/mapped_file.hpp"

#include <cerrno>

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon {

MappedFile::MappedFile(const Path& path) {
    namespace interprocess = boost::interprocess;

    // An empty file cannot be mapped.
    if (File::open(path).opened_status().identity.size == 0) {
        return;
    }

    try {
        const interprocess::file_mapping file(path.c_str(), interprocess::read_only);
        auto region = std::make_shared<interprocess::mapped_region>(file, interprocess::read_only);
        bytes_ = {static_cast<const char*>(region->get_address()), region->get_size()};
        region_ = std::move(region);
    } catch (const interprocess::interprocess_exception& error) {
        errno = error.get_native_error();
        throw_system_error("map", path.string());
    }
}

}  // namespace tenon
