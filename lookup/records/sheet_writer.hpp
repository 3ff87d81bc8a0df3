// A file's records as a sheet: their own columns, and then the caller's.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "lookup/records/csv.hpp"
#include "lookup/records/record.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase {

struct SheetOptions {
  CsvCells titles;     // of the caller's columns
  std::string prefix;  // for a title that the input has too
  // Then they get columns if the input has none, so that the sheet, read back, asks the same.
  bool has_unusual_goal = false;
  bool has_unusual_rules = false;
  bool has_mark = false;      // of byte order, without which Excel garbles names
  bool for_terminal = false;  // so no control character may pass
};

// A sheet keeps its columns and its delimiter. JSON gives the keys of its first object, and one
// column for any others. Plain text gives an id and the board. The records must keep their source.
class SheetWriter {
 public:
  // Appends the header row.
  SheetWriter(FileHeader header, const std::optional<Record>& first, const SheetOptions& options,
              std::string& out);

  // `solver` is null for a bad record. Safe to use from many threads.
  void write(const Record& record, const Solver* solver, CsvCells added, std::string& out) const;

 private:
  CsvCells own_cells(const Record& record) const;
  void write_row(CsvCells cells, std::string& out) const;

  FileHeader header_;  // with only the input's names
  std::map<std::string, std::size_t> place_of_key_;
  bool adds_goal_ = true;
  bool adds_rules_ = true;
  bool for_terminal_;
};

}  // namespace tilebase
