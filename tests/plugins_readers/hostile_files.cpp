#include "hostile_files.hpp"

#include <algorithm>

#include "tenon/support/checks.hpp"

namespace tenon::test {
namespace {

/// From memory of exactly that size, so that a sanitizer sees any read beyond it.
void read_copy(std::string_view bytes, const ReadBytes& read) {
    const std::vector<char> copy(bytes.begin(), bytes.end());
    read({copy.data(), copy.size()});
}

}  // namespace

std::string mutated(std::string file, std::string_view alphabet, std::mt19937& random) {
    for (std::size_t changes = 1 + random() % 3; changes > 0 && !file.empty(); --changes) {
        const std::size_t place = random() % file.size();
        const std::size_t length = 1 + random() % 16;
        const char byte = alphabet[random() % alphabet.size()];

        switch (random() % 8) {
            case 0:
                file.erase(place, length);
                break;
            case 1:
                file.insert(place, file.substr(place, length));
                break;
            case 2:
            case 3:
            case 4:
                file[place] = byte;
                break;
            default:
                // Like for like leaves the syntax whole, and so reaches what lies behind it.
                file[std::min(file.find_first_of(alphabet, place), file.size() - 1)] = byte;
        }
    }
    return file;
}

void check_bad_files(const std::vector<BadFile>& files, const ReadBytes& read) {
    for (const BadFile& file : files) {
        BOOST_TEST_INFO_SCOPE(file.message);
        const Fault fault = fault_of([&] { read_copy(file.bytes, read); });
        BOOST_TEST(fault.code == file.code);
        BOOST_TEST(contains(fault.message, file.message));
    }
}

void check_every_cut_is_refused(std::string_view file, const ReadBytes& read) {
    for (std::size_t size = 0; size < file.size(); ++size) {
        BOOST_TEST_INFO_SCOPE("cut at " << size);
        BOOST_TEST(fault_of([&] { read_copy(file.substr(0, size), read); }).code == "DAMAGED_FILE");
    }
}

void check_mutations(const std::string& file, std::string_view alphabet, const ReadBytes& read) {
    constexpr int rounds = 1500;
    std::mt19937 random(8);

    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
        try {
            read_copy(mutated(file, alphabet, random), read);
        } catch (const Error& error) {
            const std::string& code = error.fault().code;
            BOOST_TEST((code == "DAMAGED_FILE" || code == "LIMIT_EXCEEDED"),
                       "round " << round << " gave " << code << ": " << error.what());
            ++refused;
        }
    }
    BOOST_TEST(refused > rounds / 20);
    BOOST_TEST(refused < rounds - rounds / 20);
}

}  // namespace tenon::test
