#pragma once

#include <optional>
#include <string>
#include <vector>

#include <boost/describe.hpp>

#include "tenon/sdk/digest.hpp"

namespace tenon::evidence {

/// A question about the world outside Tenon. Paths are from the document's folder, or absolute.
enum class FactKind {
    source,       ///< Path -> the digest of a file or a whole directory.
    file,         ///< Path -> the digest of a file.
    presence,     ///< Path -> whether it exists, as what, and a file's size.
    listing,      ///< Path -> a digest of the names in a directory.
    link,         ///< Path -> the target of a link.
    glob,         ///< Pattern -> a digest of the paths that match.
    program,      ///< Name, or path with a slash -> the executable that it stands for.
    variable,     ///< Name -> its value in the environment.
    plugin,       ///< Route -> the digest of its plugin.
    application,  ///< Route -> the digest of its application.
    observation,  ///< Whether the kernel lets reads be observed.
};

BOOST_DESCRIBE_ENUM(FactKind, source, file, presence, listing, link, glob, program, variable,
                    plugin, application, observation)

/// Something that a result depends on. The result is current while asking again gives this answer.
struct Fact {
    FactKind kind = FactKind::file;
    std::string subject;
    std::string answer;

    auto operator<=>(const Fact&) const = default;
};

BOOST_DESCRIBE_STRUCT(Fact, (), (kind, subject, answer))

/// What a step was seen to read outside its own directory.
struct ReadSet {
    std::string version = "tenon.reads/1";

    /// The document's folder at the time, if any path is relative to it. The step may have named
    /// those files by absolute path, so while that folder exists they must hold there too.
    std::optional<std::string> folder;

    std::vector<Fact> reads;

    /// Those of a compute node's own files. No other machine can check them, so none does.
    std::optional<std::vector<Fact>> node_local;
};

BOOST_DESCRIBE_STRUCT(ReadSet, (), (version, folder, reads, node_local))

}  // namespace tenon::evidence
