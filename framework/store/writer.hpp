#pragma once

#include <span>
#include <string>

#include "tenon/sdk/file.hpp"
#include "tenon/store/store.hpp"

namespace tenon::store {

/// Names these bytes, as seen in the capture's circumstances.
Reference reference_to(std::string_view bytes, const Capture& capture);

/// A capture that has passed every check that a later read makes of its content.
struct CheckedCapture {
    Reference reference;
    std::string bytes;

    /// Throws INVALID_SCHEMA_SNAPSHOT.
    static CheckedCapture of(const Capture& capture);
};

/// Holds the lock of a store, making the store's directory if need be.
class Writer {
public:
    /// Gives up after ten seconds with SCHEMA_STORAGE_BUSY. The root is absolute.
    explicit Writer(Path root);

    /// Makes the objects durable, and then their observations. Nothing is written if the index is
    /// damaged or missing, or if an object exists with other bytes.
    void add(std::span<const CheckedCapture> captures) const;

private:
    Path root_;
    File lock_;
};

}  // namespace tenon::store
