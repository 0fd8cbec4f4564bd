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

}  // namespace tenon
