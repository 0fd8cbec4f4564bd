#include "dat_file.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/byte_reader.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::calculix {
namespace {

using Row = std::vector<std::string_view>;

/// A table that *NODE PRINT or *EL PRINT writes for a set.
struct Printed {
    enum class Rows { total, summed, averaged };  ///< The last two start with a node's number.

    std::string_view title;
    std::string_view value;
    std::size_t components;
    Rows rows;
};

constexpr std::array<Printed, 9> printed_tables = {{
    {"forces (", "reactions", 3, Printed::Rows::summed},
    {"total force (", "reactions", 3, Printed::Rows::total},
    {"displacements (", "displacements", 3, Printed::Rows::averaged},
    {"temperatures for", "temperatures", 1, Printed::Rows::averaged},
    {"heat generation for", "heat_flows", 1, Printed::Rows::summed},
    {"total heat generation for", "heat_flows", 1, Printed::Rows::total},
    {"total volume for", "volumes", 1, Printed::Rows::total},
    {"total mass for", "masses", 1, Printed::Rows::total},
    {"total internal energy for", "energies", 1, Printed::Rows::total},
}};

Row words_of(std::string_view line) {
    Row words = split(line, ' ');
    std::erase(words, "");
    return words;
}

/// Fortran leaves out the E before an exponent of three digits.
double fortran_number(const Row& row, std::size_t column) {
    std::string word(column < row.size() ? row[column] : "");

    const std::size_t sign = word.find_first_of("+-", 1);
    if (sign != std::string::npos && word[sign - 1] != 'E') {
        word.insert(sign, "E");
    }
    return number_in(word);
}

class DatReader {
public:
    explicit DatReader(std::string_view bytes) : lines_(split_lines(bytes)) {}

    json::object read() {
        while (next_ < lines_.size()) {
            const std::string_view line = trimmed(lines_[next_++]);

            if (line == "E I G E N V A L U E   O U T P U T") {
                read_list("frequencies", "first_frequency", 2);
            } else if (line == "B U C K L I N G   F A C T O R   O U T P U T") {
                read_list("buckling_factors", "first_buckling_factor", 1);
            } else if (line.starts_with("E I G E N V A L U E    N U M B E R")) {
                mode_time_ = "";
            } else if (line.find(" for set ") != std::string_view::npos) {
                read_printed(line);
            }
        }
        return std::move(values_);
    }

private:
    /// The rows of numbers below a title and its captions.
    std::vector<Row> read_rows(std::string_view title) {
        const auto is_row = [](std::string_view line) {
            return trimmed(line).find_first_of("-0123456789N") == 0 &&
                   !trimmed(line).starts_with("NODAL");
        };
        while (next_ < lines_.size() && !is_row(lines_[next_]) && !is_title(lines_[next_])) {
            ++next_;
        }
        if (next_ == lines_.size() && title.starts_with("total")) {
            throw_damaged("it ends too early");
        }

        std::vector<Row> rows;
        while (next_ < lines_.size() && is_row(lines_[next_])) {
            rows.push_back(words_of(lines_[next_++]));
        }
        return rows;
    }

    static bool is_title(std::string_view line) {
        return line.find(" time ") != std::string_view::npos ||
               line.find("E I G E N") != std::string_view::npos;
    }

    void read_list(std::string_view name, std::string_view name_of_first, std::size_t from_end) {
        json::array numbers;
        for (const Row& row : read_rows(name)) {
            numbers.push_back(fortran_number(row, row.size() - from_end));
        }
        if (!numbers.empty()) {
            values_[name_of_first] = numbers.front();
            values_[name] = std::move(numbers);
        }
    }

    /// Only the time, which stands still, tells a mode's tables from those of the next step.
    bool belongs_to_mode(std::string_view time) {
        if (mode_time_ == "") {
            mode_time_ = time;
        }
        return mode_time_ == time;
    }

    void read_printed(std::string_view title) {
        const Row words = words_of(title.substr(title.find(" for set ")));
        const auto table = std::ranges::find_if(
            printed_tables, [&](const Printed& known) { return title.starts_with(known.title); });
        if (belongs_to_mode(words.back()) || table == printed_tables.end() || words.size() < 3) {
            return;
        }

        const std::vector<Row> rows = read_rows(title);
        if (rows.empty()) {
            return;
        }

        json::array numbers;
        for (std::size_t component = 0; component < table->components; ++component) {
            numbers.push_back(combined(rows, component, table->rows));
        }

        const std::string set = valid_utf8(boost::to_lower_copy(std::string(words[2])));
        json::object& sets =
            values_.emplace(table->value, json::object()).first->value().as_object();
        sets[set] = numbers.size() == 1 ? numbers.front() : json::value(numbers);
    }

    /// With the seven digits that the file has.
    static double combined(const std::vector<Row>& rows, std::size_t component, Printed::Rows how) {
        double result = 0;
        for (const Row& row : rows) {
            result += fortran_number(row, component + (how == Printed::Rows::total ? 0 : 1));
        }
        if (how == Printed::Rows::averaged) {
            result /= static_cast<double>(rows.size());
        }
        return number_in(fmt::format("{:.7g}", result));
    }

    std::vector<std::string_view> lines_;
    std::size_t next_ = 0;
    std::optional<std::string_view> mode_time_;  ///< Empty until the mode's first table.
    json::object values_;
};

}  // namespace

json::object read_dat_values(std::string_view bytes) {
    if (!bytes.empty() && !bytes.ends_with('\n')) {
        throw_damaged("it ends too early");
    }
    return DatReader(bytes).read();
}

}  // namespace tenon::calculix
