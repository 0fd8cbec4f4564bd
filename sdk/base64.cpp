#include "tenon/sdk/base64.hpp"

#include <vector>

#include <boost/numeric/conversion/cast.hpp>
#include <openssl/evp.h>

namespace tenon {

std::string base64(std::string_view bytes) {
    // The last byte is for the zero that OpenSSL adds.
    std::vector<unsigned char> digits((bytes.size() + 2) / 3 * 4 + 1);
    ::EVP_EncodeBlock(digits.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                      boost::numeric_cast<int>(bytes.size()));
    return {digits.begin(), digits.end() - 1};
}

std::optional<std::string> from_base64(std::string digits) {
    digits.erase(digits.find_last_not_of('=') + 1);
    const std::size_t size = digits.size() * 3 / 4;
    digits.resize((digits.size() + 3) / 4 * 4, 'A');

    std::string bytes(digits.size(), '\0');
    if (::EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                          reinterpret_cast<const unsigned char*>(digits.data()),
                          boost::numeric_cast<int>(digits.size())) < 0) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace tenon
