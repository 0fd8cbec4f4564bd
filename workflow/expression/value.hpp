#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon::workflow {

/// What an expression gives: JSON, or the reason why there is none. It refers to JSON that lives
/// elsewhere when it can, so that naming a long list costs nothing. Its JSON may hold file handles,
/// but never an unknown.
class Value {
public:
    /// Where several operands are not known, the last of these wins.
    enum class State {
        known,
        unknown,   ///< Before the run: another case has yet to give it.
        blocked,   ///< It needs a case that did not succeed.
        left_out,  ///< It needs a case whose `if` was false.
    };

    /// Null.
    Value() = default;

    explicit Value(json::value json) : owned_(std::move(json)) {}

    /// `json` must outlive the value and its copies.
    static Value view(const json::value& json);

    /// The same, or unknown if `json` is the placeholder for that.
    static Value view_or_unknown(const json::value& json);

    static Value unknown() { return absent(State::unknown, {}); }

    static Value blocked(std::string_view reason) { return absent(State::blocked, reason); }

    static Value left_out(std::string_view reason) { return absent(State::left_out, reason); }

    State state() const { return state_; }

    bool is_known() const { return state_ == State::known; }

    /// Whether a case that needs this value does not run.
    bool skips() const { return state_ >= State::blocked; }

    const json::value& operator*() const { return viewed_ != nullptr ? *viewed_ : owned_; }

    const json::value* operator->() const { return &**this; }

    /// Why it is blocked or left out.
    std::string reason() const { return std::string(owned_.get_string()); }

    /// The JSON, copied only if it lives elsewhere.
    json::value take() &&;

    /// A value inside this one's JSON, which may outlive this one.
    Value part(const json::value& inside) const;

    /// A value that is valid for as long as this one is.
    Value viewed() const { return is_known() ? view(**this) : *this; }

    /// Becomes `other` if that is further from known.
    void worsen(const Value& other);

private:
    static Value absent(State state, std::string_view reason);

    State state_ = State::known;
    const json::value* viewed_ = nullptr;
    json::value owned_;
};

/// Counts the memory of a result while it is built, and throws LIMIT_EXCEEDED when it is too much.
class ResultSize {
public:
    void add(const json::value& value);
    void add_bytes(std::size_t bytes);

private:
    std::size_t bytes_ = 0;
};

}  // namespace tenon::workflow
