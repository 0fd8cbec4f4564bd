#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <boost/endian/conversion.hpp>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::aseprite {

/// Reads the types of Aseprite's specification. Whatever is not there is DAMAGED_FILE.
class Cursor {
public:
    explicit Cursor(std::string_view bytes) : rest_(bytes) {}

    std::size_t left() const { return rest_.size(); }

    std::string_view take(std::size_t size) {
        if (size > rest_.size()) {
            throw_damaged("it ends too early");
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    /// A frame or a chunk, which starts with its whole length. The cursor stands after that.
    Cursor block() {
        const std::uint32_t length = dword();
        if (length < sizeof length || length - sizeof length > left()) {
            throw_damaged("its length of " + counted(length, "byte") + " does not fit");
        }
        return Cursor(take(length - sizeof length));
    }

    std::uint8_t byte() { return little<std::uint8_t>(); }

    std::uint16_t word() { return little<std::uint16_t>(); }

    std::uint32_t dword() { return little<std::uint32_t>(); }

    std::int16_t signed_word() { return little<std::int16_t>(); }

    std::int32_t signed_dword() { return little<std::int32_t>(); }

    std::string text() { return valid_utf8(take(word())); }

private:
    template <class T>
    T little() {
        const auto* bytes = reinterpret_cast<const unsigned char*>(take(sizeof(T)).data());
        return boost::endian::endian_load<T, sizeof(T), boost::endian::order::little>(bytes);
    }

    std::string_view rest_;
};

}  // namespace tenon::aseprite
