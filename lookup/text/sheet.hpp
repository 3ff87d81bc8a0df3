// Boards in a spreadsheet with a header: in one column, or one column a cell.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "tilebase/lookup/text/csv.hpp"
#include "tilebase/lookup/text/record.hpp"

namespace tilebase {

class Sheet : public RecordSource {
 public:
  // Looks for a header near the start, past any title. If it finds one, it takes the lines up to
  // there. If not, it takes nothing and returns null.
  static std::unique_ptr<Sheet> open(LineReader& lines, std::optional<Shape> shape);

  // The columns of one board: one, or one for each cell in turn.
  using Span = std::vector<std::size_t>;
  struct Columns {
    Span board;
    Span goal;  // empty if there is none
  };

  Sheet(LineReader& lines, std::optional<Shape> shape, char delimiter, CsvCells header,
        Columns columns)
      : lines_(lines),
        shape_(shape),
        delimiter_(delimiter),
        header_(std::move(header)),
        columns_(std::move(columns)) {}

  char delimiter() const { return delimiter_; }
  const CsvCells& header() const { return header_; }

  std::optional<Record> next() override;

  // The cells of the record that next() last gave: at least as many as the header's.
  const CsvCells& cells() const { return cells_; }

 private:
  void read_cells(Record& record) const;

  LineReader& lines_;
  std::optional<Shape> shape_;
  char delimiter_;
  CsvCells header_;
  Columns columns_;
  CsvCells cells_;
};

}  // namespace tilebase
