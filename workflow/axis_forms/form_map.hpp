#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/workflow/axis_forms.hpp"

namespace tenon::workflow {

/// Reads an axis's map and collects its faults. What a getter returns after a fault is of no use.
class FormMap {
public:
    /// Reports each key that is not among `keys`. `usage` is an example of the form, for hints.
    FormMap(const json::object& members, const std::vector<std::string>& keys, std::string usage);

    const json::value* find(std::string_view key) const { return members_.if_contains(key); }

    /// Null, and a fault, if it is missing.
    const json::value* required(std::string_view key);

    json::value number(std::string_view key);
    std::uint64_t count(std::string_view key);

    /// One of the words.
    std::string word(std::string_view key, const std::vector<std::string>& words);

    /// False, and a fault, unless it is a number.
    bool expect_number(const json::value& value, const std::string& pointer);

    void report(std::string code, std::string pointer, std::string message, std::string hint);
    void report_type(const json::value& found, std::string pointer, std::string_view expected);

    void throw_faults() const;

private:
    const json::object& members_;
    std::string usage_;
    std::vector<Fault> faults_;
    bool has_unknown_key_ = false;
};

ComputedAxis compute_range_axis(const json::object& members);
ComputedAxis compute_sample_axis(const json::object& members);

}  // namespace tenon::workflow
