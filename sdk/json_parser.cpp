#include <array>
#include <set>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>
#include <fmt/format.h>

#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

/// Builds the tree from Boost's parser events, reading numbers itself and watching for duplicate
/// keys. The parser fixes the names of these members.
class TreeBuilder {
public:
    static constexpr std::size_t max_object_size = json::object::max_size();
    static constexpr std::size_t max_array_size = json::array::max_size();
    static constexpr std::size_t max_key_size = json::string::max_size();
    static constexpr std::size_t max_string_size = json::string::max_size();

    using Code = boost::system::error_code;
    using Text = json::string_view;

    explicit TreeBuilder(const JsonOptions& options)
        : exact_integers_(options.exact_integers), stack_({}, scratch_.data(), scratch_.size()) {
        stack_.reset(options.storage);
    }

    json::value release() { return stack_.release(); }

    /// Why this builder stopped the parser, if it did.
    const Fault& refusal() const { return refusal_; }

    bool on_document_begin(Code&) { return true; }

    bool on_document_end(Code&) { return true; }

    bool on_comment_part(Text, Code&) { return true; }

    bool on_comment(Text, Code&) { return true; }

    bool on_array_begin(Code&) { return true; }

    bool on_array_end(std::size_t size, Code&) {
        stack_.push_array(size);
        return true;
    }

    bool on_object_begin(Code&) {
        objects_.push_back({.first_key = keys_.size()});
        return true;
    }

    bool on_object_end(std::size_t size, Code&) {
        keys_.resize(objects_.back().first_key);
        objects_.pop_back();
        stack_.push_object(size);
        return true;
    }

    bool on_key_part(Text part, std::size_t, Code&) {
        pending_.append(part.data(), part.size());
        return true;
    }

    bool on_key(Text part, std::size_t, Code& code) {
        std::string key = completed(part);
        if (is_repeated(key)) {
            const std::string shown = shortened(key, 80);
            return refuse(code, "DUPLICATE_KEY", fmt::format("the key '{}' occurs twice", shown));
        }
        stack_.push_key(key);
        keys_.push_back(std::move(key));
        return true;
    }

    bool on_string_part(Text part, std::size_t, Code&) {
        stack_.push_chars(part);
        return true;
    }

    bool on_string(Text part, std::size_t, Code&) {
        stack_.push_string(part);
        return true;
    }

    bool on_number_part(Text part, Code&) {
        pending_.append(part.data(), part.size());
        return true;
    }

    bool on_int64(std::int64_t number, Text, Code&) {
        pending_.clear();
        stack_.push_int64(number);
        return true;
    }

    bool on_uint64(std::uint64_t number, Text, Code&) {
        pending_.clear();
        stack_.push_uint64(number);
        return true;
    }

    bool on_double(double /*misrounded*/, Text part, Code& code) {
        const std::string text = completed(part);
        const bool is_integer = text.find_first_of(".eE") == std::string::npos;

        if (text == "-0") {
            stack_.push_int64(0);
        } else if (is_integer && exact_integers_) {
            stack_.push_string(huge_integer_mark + text);
        } else if (const auto number = parse_double(text)) {
            stack_.push_double(*number);
        } else {
            const std::string shown = shortened(text, 40);
            return refuse(code, "INVALID_JSON", fmt::format("the number {} is too large", shown));
        }
        return true;
    }

    bool on_bool(bool truth, Code&) {
        stack_.push_bool(truth);
        return true;
    }

    bool on_null(Code&) {
        stack_.push_null();
        return true;
    }

private:
    struct OpenObject {
        std::size_t first_key = 0;

        /// Filled once the object is too large to search key by key.
        std::set<std::string> sorted_keys;
    };

    static constexpr std::size_t most_keys_searched = 24;

    std::string completed(Text last_part) {
        pending_.append(last_part.data(), last_part.size());
        return std::exchange(pending_, {});
    }

    bool is_repeated(const std::string& key) {
        OpenObject& object = objects_.back();
        const auto first = keys_.begin() + static_cast<std::ptrdiff_t>(object.first_key);

        if (keys_.size() - object.first_key < most_keys_searched) {
            return std::find(first, keys_.end(), key) != keys_.end();
        }
        if (object.sorted_keys.empty()) {
            object.sorted_keys.insert(first, keys_.end());
        }
        return !object.sorted_keys.insert(key).second;
    }

    bool refuse(Code& code, std::string fault_code, std::string message) {
        refusal_ = {.code = std::move(fault_code), .message = std::move(message)};
        code = json::error::syntax;
        return false;
    }

    bool exact_integers_;
    alignas(json::value) std::array<unsigned char, 2048> scratch_;
    json::value_stack stack_;
    std::string pending_;
    std::vector<std::string> keys_;
    std::vector<OpenObject> objects_;
    Fault refusal_;
};

Fault syntax_fault(const boost::system::error_code& code, std::size_t max_depth) {
    if (code == json::error::too_deep) {
        return {.code = "LIMIT_EXCEEDED",
                .message = fmt::format("the JSON nests more than {} levels deep", max_depth)};
    }
    return {.code = "INVALID_JSON", .message = "this is not valid JSON: " + code.message()};
}

/// Caps the exponent whose digits, or whose sign, start at `start`, keeping its length.
void cap_exponent(std::string& text, std::size_t start) {
    constexpr std::string_view largest = "999999999";

    const std::size_t first = start + (text[start] == '+' || text[start] == '-' ? 1 : 0);
    const std::size_t end = std::min(text.find_first_not_of("0123456789", first), text.size());
    const std::size_t significant = std::min(text.find_first_not_of('0', first), end);

    if (end - significant > largest.size()) {
        const std::string padding(end - first - largest.size(), '0');
        text.replace(first, end - first, padding + std::string(largest));
    }
}

/// Boost's parser stops at an exponent beyond 32 bits, though 1e-9999999999 is simply zero. Nine
/// digits give the same double, and every offset in the text stays as it is.
std::string with_exponents_capped(std::string text) {
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') {
            in_string = !in_string;
        } else if (in_string && text[i] == '\\') {
            ++i;
        } else if (!in_string && (text[i] == 'e' || text[i] == 'E')) {
            cap_exponent(text, i + 1);
        }
    }
    return text;
}

/// `shown` is the text as its author wrote it, for the excerpt of a fault.
json::value parse_text(std::string_view text, std::string_view shown, const JsonOptions& options) {
    json::parse_options limits;
    limits.max_depth = options.max_depth;
    json::basic_parser<TreeBuilder> parser(limits, options);

    boost::system::error_code code;
    const std::size_t used = parser.write_some(false, text.data(), text.size(), code);
    if (!code && used < text.size()) {
        code = json::error::extra_data;
    }

    if (code == json::error::exponent_overflow) {
        const std::string capped = with_exponents_capped(std::string(text));
        if (capped != text) {
            return parse_text(capped, shown, options);
        }
    }
    if (code) {
        Fault fault = parser.handler().refusal();
        if (fault.code.empty()) {
            fault = syntax_fault(code, options.max_depth);
        }
        place_at_offset(fault, shown, used);
        throw Error(std::move(fault));
    }
    return parser.handler().release();
}

}  // namespace

json::value parse_json(std::string_view text, const JsonOptions& options) {
    text = without_bom(text);
    return parse_text(text, text, options);
}

}  // namespace tenon
