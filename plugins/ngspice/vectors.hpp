#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <boost/describe/class.hpp>

#include "tenon/sdk/protocol.hpp"

// The output "vectors" is one table: a row for each point of each analysis, a first column that
// names the analysis, and a column for each vector. The output "contents" describes it.

namespace tenon::ngspice {

constexpr const char* analysis_column = "analysis";

struct Column {
    std::string name;
    std::string quantity;
};

BOOST_DESCRIBE_STRUCT(Column, (), (name, quantity))

struct Analysis {
    std::string name;
    std::size_t points = 0;
};

BOOST_DESCRIBE_STRUCT(Analysis, (), (name, points))

struct Contents {
    std::vector<Analysis> analyses;
    std::vector<Column> columns;  ///< After the first.

    std::string header_line() const;
};

BOOST_DESCRIBE_STRUCT(Contents, (), (analyses, columns))

/// Makes both outputs from what ngspice wrote. `complex_form` is the route's field `complex`.
void write_vectors(const Path& directory, std::string_view complex_form);

/// The checks of the table against its description, and what the route's field `values` reads.
Verdict judge_vectors(const CheckRequest& request);

}  // namespace tenon::ngspice
