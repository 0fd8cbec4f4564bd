#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon {

enum class ContentKind { file, directory };
BOOST_DESCRIBE_ENUM(ContentKind, file, directory)

/// One file or directory inside a directory.
struct Member {
    std::string path;  ///< Relative to that directory.
    ContentKind kind = ContentKind::file;
    std::uint64_t size = 0;
    Digest sha256;
    bool executable = false;

    bool operator==(const Member&) const = default;
};

BOOST_DESCRIBE_STRUCT(Member, (), (path, kind, size, sha256, executable))

/// All that Tenon keeps of a file or a directory: bytes, names and executable bits.
struct Content {
    ContentKind kind = ContentKind::file;
    std::uint64_t size = 0;  ///< Of a directory: the sum of its files.
    Digest sha256;
    bool executable = false;
    std::vector<Member> members;  ///< Everything below a directory, in byte order of path.

    static Content of_bytes(std::string_view bytes);

    /// Reads the rest of an open file.
    static Content of_file(File& file);

    /// A directory's digest covers each member's kind, executable bit, digest and path.
    static Content of_members(std::vector<Member> members);

    /// Reads a file or a whole directory. A link or a special file in it is a fault.
    static Content of_path(const Path& path);

    /// This file as a member of a directory.
    Member as_member(std::string path) const;

    /// The files to be found if this content lies at `path`: itself, or those below it.
    std::vector<Member> files_at(const std::string& path) const;

    bool operator==(const Content&) const = default;
};

BOOST_DESCRIBE_STRUCT(Content, (), (kind, size, sha256, executable, members))

}  // namespace tenon
