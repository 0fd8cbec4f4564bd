#include <algorithm>

#include "tenon/sdk/number.hpp"
#include "tenon/workflow/reading/lines.hpp"
#include "tenon/workflow/reading/parsers.hpp"

namespace tenon::workflow {
namespace {

/// Walks text that is known to be valid JSON in step with its tree, to find each value's place.
class JsonPlacer {
public:
    explicit JsonPlacer(std::string_view text) : text_(text), positions_(text) {}

    Element place(json::value& value) {
        Element element;
        element.position = move_to_next_token();

        if (value.is_object()) {
            place_members(value.get_object(), element);
        } else if (value.is_array()) {
            place_items(value.get_array(), element);
        } else if (value.is_string()) {
            pass_string();
            element.scalar = std::move(value);
        } else {
            element.spelling = pass_word();
            element.scalar = std::move(value);
        }
        return element;
    }

private:
    /// What may stand between the tokens that have a place.
    static constexpr std::string_view filler = " \t\r\n,:]}";

    void place_members(json::object& members, Element& map) {
        map.kind = Element::Kind::map;
        map.children.reserve(members.size());
        ++offset_;

        for (json::key_value_pair& member : members) {
            const Position key_position = move_to_next_token();
            pass_string();

            Element& child = map.children.emplace_back(place(member.value()));
            child.key = member.key();
            child.key_position = key_position;
        }
        index_keys(map);
    }

    void place_items(json::array& items, Element& list) {
        list.kind = Element::Kind::list;
        list.children.reserve(items.size());
        ++offset_;

        for (json::value& item : items) {
            list.children.push_back(place(item));
        }
    }

    Position move_to_next_token() {
        offset_ = text_.find_first_not_of(filler, offset_);
        return positions_.at(offset_);
    }

    void pass_string() {
        ++offset_;
        while (text_[offset_] != '"') {
            offset_ += text_[offset_] == '\\' ? 2 : 1;
        }
        ++offset_;
    }

    std::string_view pass_word() {
        const std::size_t start = offset_;
        offset_ = std::min(text_.find_first_of(filler, start), text_.size());
        return text_.substr(start, offset_ - start);
    }

    std::string_view text_;
    std::size_t offset_ = 0;
    PositionCounter positions_;
};

json::value parse_json_with_hints(std::string_view text) {
    try {
        return parse_json(text);
    } catch (Error& error) {
        Fault& fault = error.faults().front();
        if (fault.code == "DUPLICATE_KEY") {
            fault.hint = "remove one of them";
        } else if (fault.code == "INVALID_JSON") {
            fault.hint =
                "JSON has double quotes around keys and text, a comma between items but none after "
                "the last, and no comments";
        }
        throw;
    }
}

}  // namespace

Element parse_json_elements(std::string_view text) {
    json::value tree = parse_json_with_hints(text);
    normalise_numbers(tree);
    return JsonPlacer(text).place(tree);
}

}  // namespace tenon::workflow
