#include "tenon/sdk/adaptor/formats/csv.hpp"

#include <csv.h>

#include <memory>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"

namespace tenon {
namespace {

struct CsvWidths {
    std::size_t records = 0;
    std::size_t open = 0;  ///< The cells so far of the record that is being read.
    std::size_t last = 0;
    std::size_t before_last = 0;
    std::size_t first_uneven_record = 0;  ///< From 1.
};

void count_csv_cell(void* /*text*/, std::size_t /*size*/, void* widths) {
    ++static_cast<CsvWidths*>(widths)->open;
}

void count_csv_record(int /*terminator*/, void* state) {
    CsvWidths& widths = *static_cast<CsvWidths*>(state);
    ++widths.records;
    widths.before_last = widths.last;
    widths.last = widths.open;
    widths.open = 0;

    const bool is_uneven = widths.records > 1 && widths.last != widths.before_last;
    if (is_uneven && widths.first_uneven_record == 0) {
        widths.first_uneven_record = widths.records;
    }
}

CsvWidths measure_csv(std::string_view bytes) {
    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> ending(&parser, csv_free);

    CsvWidths widths;
    csv_parse(&parser, bytes.data(), bytes.size(), count_csv_cell, count_csv_record, &widths);

    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, count_csv_cell, count_csv_record, &widths) != 0) {
        throw_damaged("the table ends within quotes");
    }
    return widths;
}

}  // namespace

CsvShape read_csv_shape(std::string_view bytes) {
    if (!bytes.ends_with('\n')) {
        throw_damaged("the table is cut short");
    }

    const CsvWidths widths = measure_csv(bytes);
    if (widths.first_uneven_record != 0) {
        throw_damaged(fmt::format("record {} of the table is not as long as the one before",
                                  widths.first_uneven_record));
    }
    return {.records = widths.records, .columns = widths.last};
}

void require_plausible_csv(std::string_view bytes) {
    if (bytes.ends_with('\n')) {
        return;
    }

    const CsvWidths widths = measure_csv(bytes);
    if (widths.last < widths.before_last) {
        throw_damaged("the table is cut short");
    }
}

}  // namespace tenon
