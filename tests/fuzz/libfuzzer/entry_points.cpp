// libFuzzer's entry points. TENON_FUZZ_TARGET names the target; without it, the names are printed.
// If TENON_FUZZ_FOLDER is set, the target's seeds/ and dictionary are written there first.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>

#include <fmt/format.h>

#include "seeds.hpp"
#include "target.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::fuzz {
namespace {

Target chosen_target;

std::string dictionary_text(const std::vector<Path>& sources) {
    constexpr std::size_t longest_word = 32;

    std::string text;
    for (const std::string& word : literals_in(sources)) {
        const bool is_message = word.find(" {}") != std::string::npos;
        if (word.size() > longest_word || is_message || word.ends_with(".hpp")) {
            continue;
        }

        text += '"';
        for (const char byte : word) {
            text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        text += "\"\n";
    }

    // libFuzzer refuses an empty dictionary.
    return text + "\"0\"\n";
}

void write_seeds(const Path& folder) {
    remove_tree(folder / "seeds");
    remove_tree(folder / "dictionary");
    make_directories(folder / "seeds");

    for (std::size_t index = 0; index < chosen_target.seeds.size(); ++index) {
        write_new_file(folder / "seeds" / std::to_string(index), chosen_target.seeds[index]);
    }
    write_new_file(folder / "dictionary", dictionary_text(chosen_target.sources));
}

/// libFuzzer keeps its inputs small, which hides deep recursion and quadratic work. So a few are
/// also read with a short piece or a line repeated. The input decides, so that a finding repeats.
void try_stretched(std::string_view input) {
    constexpr std::size_t one_in = 500;
    constexpr std::size_t added_bytes = 128UL << 10;

    const std::size_t hash = std::hash<std::string_view>()(input);
    if (input.empty() || hash % one_in != 0) {
        return;
    }

    std::mt19937_64 random(hash);
    std::size_t start = random() % input.size();
    std::string_view piece = input.substr(start, 1 + random() % 4);
    if (random() % 2 == 0) {
        start = input.substr(0, start).rfind('\n') + 1;
        piece = input.substr(start);
        piece = piece.substr(0, std::min(piece.find('\n'), piece.size() - 1) + 1);
    }

    std::string stretched(input.substr(0, start));
    while (stretched.size() < start + added_bytes) {
        stretched += piece;
    }
    try_input(chosen_target, stretched.append(input.substr(start)));
}

}  // namespace
}  // namespace tenon::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    using namespace tenon::fuzz;

    constexpr int skipped = 77;

    const char* name = std::getenv("TENON_FUZZ_TARGET");
    if (name == nullptr) {
        for (const std::string& known : target_names()) {
            std::cout << known << '\n';
        }
        std::exit(0);
    }

    try {
        chosen_target = make_target(name);
    } catch (const tenon::Error& error) {
        std::cerr << error.what() << '\n' << error.fault().hint << '\n';
        std::exit(error.fault().code == "APPLICATION_MISSING" ? skipped : 2);
    }

    if (const char* folder = std::getenv("TENON_FUZZ_FOLDER")) {
        write_seeds(folder);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace tenon::fuzz;

    const std::string_view input(reinterpret_cast<const char*>(data), size);
    try_input(chosen_target, input);
    try_stretched(input);
    return 0;
}
