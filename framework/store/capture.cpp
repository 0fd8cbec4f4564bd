#include "tenon/store/capture.hpp"

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/keywords.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/object.hpp"
#include "tenon/store/root.hpp"
#include "tenon/store/stored_file.hpp"
#include "tenon/store/writer.hpp"

namespace tenon::store {
namespace {

Reference checked_manifest(const ExactCapture& capture) {
    if (!is_simple_name(capture.name)) {
        refuse(fmt::format("'{}' cannot name a capture", shortened(capture.name, 80)),
               "use letters, digits, '_', '.' and '-', and start with a letter or a digit");
    }
    require_size_within(capture.bytes.size(), largest_stored_file, "the schema");

    const Reference reference{.provider = capture.provider,
                              .document_version = capture.document_version,
                              .authored = capture.authored,
                              .sha256 = Digest::of(capture.bytes),
                              .bytes = capture.bytes.size()};
    Reference read_back = parse_manifest(parse_stored(manifest_text(reference)));
    require_same_version(check_exact_object(capture.bytes), capture.document_version);
    return read_back;
}

}  // namespace

Captured capture(const Path& directory, const Capture& capture, const std::optional<Path>& root) {
    const CheckedCapture checked = CheckedCapture::of(capture);

    return reporting_io_as(storage_error, [&] {
        const Path real = resolved_path(directory);
        const std::size_t depth = depth_below(root ? resolved_path(*root) : find_root(real), real);

        Captured captured{.path = real / reference_name,
                          .root = root_above(directory, depth),
                          .reference = checked.reference};
        captured.reference.set_depth(depth);
        const std::string text = captured.reference.text();
        refuse_other_than(real, FileType::directory);
        check_document_in(real, captured.reference);

        const Writer writer(captured.root);
        refuse_conflict(captured.path, text);
        writer.add({&checked, 1});

        // The reference goes last, so that it never names an object that is not there.
        make_durable_directories(real);
        publish_once(captured.path, text);
        return captured;
    });
}

Captured capture_exact(const Path& directory, const ExactCapture& capture) {
    const Reference reference = checking({}, [&] { return checked_manifest(capture); });
    const std::string text = manifest_text(reference);

    return reporting_io_as(storage_error, [&] {
        const Path root = resolved_path(directory);
        const Path path = root / (capture.name + std::string(snapshot_suffix));

        refuse_other_than(root, FileType::directory);
        refuse_other_than(root / store_name, FileType::directory);
        refuse_conflict(path, text);
        if (path.filename() == reference_name) {
            check_document_in(root, reference);
        }

        make_durable_directories(root / store_name);
        publish_once(root / object_path(reference.sha256), capture.bytes);
        publish_once(path, text);
        return Captured{.path = path, .root = root, .reference = reference};
    });
}

}  // namespace tenon::store
