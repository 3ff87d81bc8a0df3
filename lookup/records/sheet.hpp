// Boards in a spreadsheet: in one column, or one column a cell.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "lookup/records/csv.hpp"
#include "lookup/records/fields.hpp"

namespace tilebase {

struct SheetHeader {
  char delimiter = ',';
  bool states_delimiter = false;  // in a line "sep=;"
  CsvCells titles{};              // the columns' numbers, if the sheet has none
};

class Sheet : public RecordSource {
 public:
  // Null if `sample`, the first of the lines, is not the top of a sheet. Otherwise it takes the
  // lines above the first row. Throws InputError if the columns' roles would be a guess.
  static std::unique_ptr<Sheet> open(const Lines& sample, LineReader& lines,
                                     const ReadOptions& options);

  Sheet(LineReader& lines, const ReadOptions& options) : RecordSource(options), lines_(lines) {}

  const SheetHeader& header() const { return header_; }

  // Whether the caller's own goal, or rules, would be missing from a copy of the sheet.
  bool has_column_for(Role role) const;

  std::optional<Record> next() override;

 private:
  using Columns = std::vector<std::size_t>;

  bool fits(Lines rest, char delimiter, bool titled);
  void group_columns();
  std::vector<Field*> unnamed_boards();
  void read_above(const Line& line);
  void settle();
  std::string text_of(const Columns& columns, const CsvCells& cells) const;

  LineReader& lines_;
  SheetHeader header_;
  bool titled_ = false;
  bool named_ = false;            // a title says where the board is
  std::uint64_t first_line_ = 0;  // of the header, or the first row
  std::uint64_t first_row_ = 0;
  std::vector<Field> fields_;     // and then any that stand above the header
  std::vector<Columns> columns_;  // of each field: one, or one for each cell
  std::deque<Record> above_;      // bad boards above the header
};

}  // namespace tilebase
