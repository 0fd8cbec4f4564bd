#include "tenon/runtime/slurm/split_variables.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

#include <boost/algorithm/hex.hpp>

#include "tenon/cache/programs.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime::slurm {
namespace {

std::string combined_with_pad(std::string bytes, const std::string& pad_digits) {
    const std::string pad = boost::algorithm::unhex(pad_digits);
    if (pad.size() < bytes.size()) {
        throw Error("INVALID_RECORD", "the job's environment is not the one that Tenon gave it");
    }
    std::ranges::transform(bytes, pad, bytes.begin(), std::bit_xor<char>());
    return bytes;
}

}  // namespace

SplitVariables split_variables(const std::vector<std::string>& names) {
    std::string plain;
    for (const std::string& name : names) {
        if (const std::optional<std::string> value = cache::environment_value(name)) {
            plain += name + '=' + *value + '\0';
        }
    }

    std::string pad_digits;
    while (pad_digits.size() < 2 * plain.size()) {
        pad_digits += random_digits(16);
    }
    return {pad_digits, boost::algorithm::hex(combined_with_pad(plain, pad_digits))};
}

void restore_variables(const SplitVariables& halves) {
    const std::string plain =
        combined_with_pad(boost::algorithm::unhex(halves.for_spool), halves.for_slurm);

    for (const std::string_view variable : split(plain, '\0')) {
        const std::size_t equals = variable.find('=');
        if (equals != std::string_view::npos) {
            ::setenv(std::string(variable.substr(0, equals)).c_str(),
                     std::string(variable.substr(equals + 1)).c_str(), 1);
        }
    }
}

}  // namespace tenon::runtime::slurm
