// A reader for each form of file. The lines, the options and the names must outlive it.
#pragma once

#include <memory>

#include "lookup/records/csv_header.hpp"
#include "lookup/records/record.hpp"

namespace tilebase {

// Whether the lines open an object with a key, perhaps in a list. It drops none.
bool opens_json(LineReader& lines);

std::unique_ptr<RecordSource> json_records(LineReader& lines, const ReadOptions& options,
                                           Names& names);

// It hands over to the next if it meets a header, or a row, above its first board.
std::unique_ptr<RecordSource> text_records(LineReader& lines, const ReadOptions& options,
                                           Names& names);

// The lines begin at the layout's. Throws InputError if the columns' roles would be a guess.
std::unique_ptr<RecordSource> csv_records(LineReader& lines, const ReadOptions& options,
                                          CsvLayout layout, Settings above);

}  // namespace tilebase
