// Boards in a spreadsheet: in one column, or one column a cell.
#pragma once

#include "lookup/records/layout.hpp"

namespace tilebase {

class Sheet : public RecordSource {
 public:
  // Takes the lines above the first row. Throws InputError if the columns' roles would be a guess.
  Sheet(SheetLayout layout, LineReader& lines, const ReadOptions& options);

  const SheetHeader& header() const { return layout_.header; }

  // Whether the caller's own goal, or rules, would be missing from a copy of the sheet.
  bool has_column_for(Role role) const {
    return first_with(std::span(layout_.fields).first(layout_.columns.size()), role) != nullptr;
  }

  std::optional<Record> next() override;

 private:
  void choose_board_field();
  void read_above(Lines above);

  SheetLayout layout_;        // its last fields may stand above the header, and have no columns
  std::deque<Record> above_;  // bad boards above the header
};

}  // namespace tilebase
