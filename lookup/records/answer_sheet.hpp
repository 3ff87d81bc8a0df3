// CSV files of answers that need have no boards, so that their header is known only by its names.
#pragma once

#include <memory>
#include <optional>

#include "lookup/records/csv.hpp"
#include "lookup/records/record.hpp"

namespace tilebase {

struct SheetHeader {
  CsvRow row;
  std::size_t ahead = 0;  // the lines above it
  char delimiter = ',';
  bool states_delimiter = false;
  bool has_boards = false;  // the sheet names a column of them, or its first rows hold one
};

// Of the rows above the first answer, the one with the most names that are known. It drops none.
std::optional<SheetHeader> find_sheet_header(LineReader& lines, const ReadOptions& options);

// A long sheet has an answer in each row. With a key, it may be wide, and have a column for each
// id; it is then read as the long sheet that has the same answers. The lines, the options and the
// names must outlive it.
std::unique_ptr<RecordSource> sheet_records(LineReader& lines, const ReadOptions& options,
                                            Names& names, SheetHeader header);

// Plain text with one path on each line.
std::unique_ptr<RecordSource> path_records(LineReader& lines);

}  // namespace tilebase
