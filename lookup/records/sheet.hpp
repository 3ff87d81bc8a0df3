// Boards in a spreadsheet: in one column, or one column a cell.
#pragma once

#include "lookup/records/sheet_plan.hpp"

namespace tilebase {

class Sheet : public RecordSource {
 public:
  // Takes the lines above the first row. Throws InputError if the columns' roles would be a guess.
  Sheet(SheetPlan plan, LineReader& lines, const ReadOptions& options);

  const SheetHeader& header() const { return plan_.header; }

  // Whether the caller's own goal, or rules, would be missing from a copy of the sheet.
  bool has_column_for(Role role) const {
    return first_with(std::span(plan_.fields).first(plan_.columns.size()), role) != nullptr;
  }

  std::optional<Record> next() override;

 private:
  void choose_board_field();
  void read_above(Lines above);

  SheetPlan plan_;            // its last fields may stand above the header, and have no columns
  std::deque<Record> above_;  // bad boards above the header
};

}  // namespace tilebase
