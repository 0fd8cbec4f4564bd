#include "selector.hpp"

#include <algorithm>

#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::inkscape {
namespace {

bool passes_test(pugi::xml_node element, std::string_view test) {
    if (test.starts_with('#')) {
        return test.substr(1) == element.attribute("id").value();
    }
    if (test.starts_with('.')) {
        return is_listed(test.substr(1), element.attribute("class").value());
    }
    return test == "*" || test == local_name(element.name());
}

/// "text.note" gives "text" and ".note".
std::vector<std::string_view> split_tests(std::string_view word) {
    std::vector<std::string_view> tests;
    while (!word.empty()) {
        tests.push_back(word.substr(0, word.find_first_of(".#", 1)));
        word.remove_prefix(tests.back().size());
    }
    return tests;
}

int weight_of_test(std::string_view test) {
    if (test.starts_with('#')) {
        return 1 << 16;
    }
    if (test.starts_with('.')) {
        return 1 << 8;
    }
    return test == "*" ? 0 : 1;
}

}  // namespace

std::optional<Selector> Selector::parse(std::string_view text) {
    // With more, the weights of one kind of test could add up to that of the next.
    constexpr std::size_t longest = 255;

    text = trimmed(text);
    if (text.empty() || text.size() > longest ||
        text.find_first_of(":[+~\\|") != std::string_view::npos) {
        return std::nullopt;
    }

    Selector selector;
    while (!text.empty()) {
        const bool is_child = text.starts_with('>');
        text = trimmed(text.substr(is_child ? 1 : 0));

        const std::string_view word = text.substr(0, text.find_first_of("> \t\r\n"));
        selector.steps_.push_back({.tests = split_tests(word), .is_child = is_child});
        text = trimmed(text.substr(word.size()));
    }
    return selector;
}

bool Selector::matches(pugi::xml_node element) const {
    // Going up from the element: which steps the next ancestor may take.
    std::vector<bool> is_open(steps_.size());
    is_open.back() = true;

    for (; element.type() == pugi::node_element; element = element.parent()) {
        std::vector<bool> is_open_above(steps_.size());
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            const auto passes = [&](std::string_view test) { return passes_test(element, test); };
            if (!is_open[step]) {
                continue;
            }

            if (std::ranges::all_of(steps_[step].tests, passes)) {
                if (step == 0) {
                    return true;
                }
                is_open_above[step - 1] = true;
            }
            if (step + 1 < steps_.size() && !steps_[step + 1].is_child) {
                is_open_above[step] = true;
            }
        }

        is_open = std::move(is_open_above);
        if (std::find(is_open.begin(), is_open.end(), true) == is_open.end()) {
            break;
        }
    }
    return false;
}

int Selector::weight() const {
    int weight = 0;
    for (const Step& step : steps_) {
        for (const std::string_view test : step.tests) {
            weight += weight_of_test(test);
        }
    }
    return weight;
}

}  // namespace tenon::inkscape
