#include "tenon/sdk/adaptor/formats/csv_lengths.hpp"

#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/csv.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/mapped_file.hpp"

namespace tenon {

Verdict with_csv_lengths(const CheckRequest& request, Verdict verdict) {
    if (!has_passed(verdict)) {
        return verdict;
    }

    Check check{.name = "tables", .passed = true};
    const DriverReport report = read_driver_report(request);
    for (const json::key_value_pair& table : report.details) {
        check_reading(check, std::string(table.key()), [&] {
            const CsvShape shape = read_csv_shape(MappedFile(request.output(table.key())).bytes());
            require_count("record", shape.records, table.value());
        });
    }

    verdict.checks.push_back(std::move(check));
    return verdict;
}

}  // namespace tenon
