#include "tenon/sdk/table/records.hpp"

#include <csv.h>

#include <algorithm>
#include <new>
#include <utility>

#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::table_detail {
namespace {

/// Without white space or no-break spaces at either end.
std::string_view trimmed_cell(std::string_view cell) {
    cell = trimmed(cell);
    while (cell.starts_with(no_break_space)) {
        cell = trimmed(cell.substr(no_break_space.size()));
    }
    while (cell.ends_with(no_break_space)) {
        cell = trimmed(cell.substr(0, cell.size() - no_break_space.size()));
    }
    return cell;
}

/// libcsv, fed a line at a time so that each record knows where it starts.
class RecordReader {
public:
    explicit RecordReader(char delimiter) {
        constexpr std::size_t buffer_growth = 1 << 16;

        csv_init(&parser_, CSV_STRICT);
        csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
        csv_set_blk_size(&parser_, buffer_growth);
    }

    RecordReader(const RecordReader&) = delete;
    RecordReader& operator=(const RecordReader&) = delete;

    ~RecordReader() { csv_free(&parser_); }

    std::vector<CsvRecord>& records() { return records_; }

    /// The line on which the latest record starts.
    int record_line() const { return record_.line; }

    bool is_inside_quotes() const { return parser_.quoted != 0; }

    /// False if text follows the quote that closes a cell.
    bool read_line(std::string_view line, int number) {
        if (!is_inside_quotes()) {
            record_ = {.line = number, .follows_blank = is_after_blank_};
            is_after_blank_ = true;
        }

        line.remove_prefix(feed(line));
        while (!line.empty() && !is_inside_quotes()) {
            // A quote inside a cell that did not start with one, as in 5" pipe, is a character.
            csv_set_opts(&parser_, 0);
            line.remove_prefix(feed(line.substr(0, 1)));
            csv_set_opts(&parser_, CSV_STRICT);
            line.remove_prefix(feed(line));
        }
        return line.empty();
    }

private:
    std::size_t feed(std::string_view bytes) {
        const std::size_t used =
            csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_record_end, this);
        if (csv_error(&parser_) == CSV_ENOMEM) {
            throw std::bad_alloc();
        }
        return used;
    }

    static void on_cell(void* bytes, std::size_t size, void* reader) {
        static_cast<RecordReader*>(reader)->add_cell({static_cast<const char*>(bytes), size});
    }

    static void on_record_end(int /*terminator*/, void* reader) {
        static_cast<RecordReader*>(reader)->end_record();
    }

    void add_cell(std::string_view cell) {
        const std::string_view content = trimmed_cell(cell);
        if (!content.empty()) {
            record_.cells.resize(record_.width);
            record_.cells.emplace_back(content);
        }
        ++record_.width;
    }

    void end_record() {
        if (!record_.cells.empty()) {
            records_.push_back(std::exchange(record_, {}));
            is_after_blank_ = false;
        }
    }

    csv_parser parser_{};
    CsvRecord record_;
    bool is_after_blank_ = false;
    std::vector<CsvRecord> records_;
};

Fault quote_fault(std::string message, int line) {
    return {.code = "INVALID_TABLE",
            .message = std::move(message),
            .hint =
                "close each quoted cell just before the next delimiter, and double a quote "
                "inside it; `delimiter` says what separates the cells",
            .line = line};
}

}  // namespace

std::size_t CsvRecord::filled() const {
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, std::string_view()));
}

CsvRecords read_records(CsvBody body, char delimiter, std::size_t limit) {
    RecordReader reader(delimiter);
    std::optional<Fault> fault;

    for (int number = body.first_line; !body.text.empty() && !fault; ++number) {
        if (reader.records().size() == limit) {
            break;
        }
        const std::string_view line = body.text.substr(0, body.text.find('\n') + 1);
        body.text.remove_prefix(line.size());

        if (!reader.read_line(line, number)) {
            fault = quote_fault("text follows the quote that closes a cell", reader.record_line());
        }
    }

    if (!fault && reader.is_inside_quotes()) {
        fault = quote_fault("a quote opens a cell and is never closed", reader.record_line());
    }
    return {.records = std::move(reader.records()), .fault = std::move(fault)};
}

}  // namespace tenon::table_detail
