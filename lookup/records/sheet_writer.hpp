// A file's records as a sheet: their own columns, and then the caller's.
#pragma once

#include <map>
#include <string>

#include "lookup/records/csv.hpp"
#include "lookup/records/record.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase {

struct SheetOptions {
  std::string prefix{};  // for a header that the input has too
  // Then they get columns if the input has none, so that the sheet, read back, asks the same.
  bool has_unusual_goal = false;
  bool has_unusual_rules = false;
  bool has_locks = false;     // which the input's own goals lack
  bool has_mark = false;      // of byte order, without which Excel garbles names
  bool for_terminal = false;  // so no control character may pass
};

// A sheet keeps its columns and its delimiter. JSON gives the keys of its first object, and one
// column for any others. Plain text gives an id and the board. The records must keep their source.
class SheetWriter {
 public:
  // `first` is null if there are no records.
  SheetWriter(FileHeader header, const Record* first, SheetOptions options);

  const CsvCells& own_names() const { return header_.names; }
  CsvCells own_cells(const Record& record) const;  // at least one for each name

  // The top, and then the row of headers, with these of the caller's.
  void write_headers(const CsvCells& added, std::string& out) const;

  // `solver` is null for a bad record. Safe to use from many threads.
  void write(const Record& record, const Solver* solver, CsvCells own, CsvCells added,
             std::string& out) const;

  // Any byte-order mark, and any line that states the delimiter.
  void write_top(std::string& out) const;
  void write_row(CsvCells cells, std::string& out) const;

 private:
  FileHeader header_;  // with only the input's names
  SheetOptions options_;
  std::map<std::string, std::size_t> place_of_key_;
  bool adds_goal_ = true;
  bool adds_rules_ = true;
};

}  // namespace tilebase
