#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/fault.hpp"

namespace tenon {
namespace {

constexpr std::size_t longest_word_compared = 256;
constexpr std::size_t most_choices_shown = 16;

bool same_letter(unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
}

/// Edits that turn one word into the other. Swapping neighbours is one edit, and case is none.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before_previous(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> current(b.size() + 1);
    std::iota(previous.begin(), previous.end(), 0);

    for (std::size_t i = 1; i <= a.size(); ++i) {
        current[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + change});

            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) {
                current[j] = std::min(current[j], before_previous[j - 2] + 1);
            }
        }
        before_previous.swap(previous);
        previous.swap(current);
    }
    return previous[b.size()];
}

}  // namespace

std::string near_miss_hint(std::string_view word, const std::vector<std::string>& candidates) {
    if (word.size() > longest_word_compared) {
        return {};
    }

    const std::string* best = nullptr;
    std::size_t best_distance = std::clamp<std::size_t>(word.size() / 3, 1, 4) + 1;
    for (const std::string& candidate : candidates) {
        if (candidate == word || candidate.size() > word.size() + best_distance) {
            continue;
        }
        const std::size_t distance = edit_distance(word, candidate);
        if (distance < best_distance && distance < std::max(word.size(), candidate.size())) {
            best = &candidate;
            best_distance = distance;
        }
    }
    return best != nullptr ? fmt::format("did you mean '{}'?", *best) : std::string();
}

std::string choices_hint(std::string_view word, const std::vector<std::string>& candidates,
                         std::string_view lead) {
    std::string hint = near_miss_hint(word, candidates);
    if (!hint.empty() || candidates.empty()) {
        return hint;
    }

    const auto shown = static_cast<std::ptrdiff_t>(std::min(candidates.size(), most_choices_shown));
    return fmt::format("{} {}{}", lead,
                       fmt::join(candidates.begin(), candidates.begin() + shown, ", "),
                       candidates.size() > most_choices_shown ? ", ..." : "");
}

}  // namespace tenon
