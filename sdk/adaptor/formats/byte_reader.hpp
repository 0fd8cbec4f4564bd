#pragma once

#include <cstring>
#include <string_view>

namespace tenon {

/// Reads a file's bytes from start to end. Whatever is not there is DAMAGED_FILE.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    bool is_at_end() const { return rest_.empty(); }

    /// The rest of the line, without its line feed, which must be there.
    std::string_view line();

    /// These skip white space, line ends included.
    std::string_view word();
    long integer();
    double number();

    /// A number of items that are to follow, and so no more than there are bytes.
    std::size_t count();

    /// In this machine's byte order.
    template <class T>
    T binary() {
        T value{};
        const std::string_view bytes = take(sizeof value);
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

private:
    std::string_view take(std::size_t size);

    std::string_view rest_;
};

/// The whole of a word or of a column, spaces aside. Anything else is DAMAGED_FILE.
long integer_in(std::string_view text);
double number_in(std::string_view text);

}  // namespace tenon
