// Boards in plain text: one a line, perhaps after an id, or as grids. A lone number before a board
// is its size, or at the top the number of boards.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilebase/lookup/text/lines.hpp"
#include "tilebase/lookup/text/record.hpp"
#include "tilebase/lookup/text/records.hpp"
#include "tilebase/lookup/text/row_reader.hpp"

namespace tilebase {

class PlainRecords : public RecordSource {
 public:
  PlainRecords(LineReader& lines, const ReadOptions& options);
  std::optional<Record> next() override;

 private:
  std::optional<Shape> expected_shape() const {
    return options_.shape ? options_.shape : stated_size_;
  }
  Form detect_form();
  bool has_ids(std::size_t first);
  std::optional<Shape> size_at(std::size_t ahead);
  void take_size();
  bool heads_wider_board(std::size_t first);
  std::size_t grid_lines(std::size_t first);
  std::size_t broken_grid_lines();
  std::vector<Row> rows_of(std::size_t first, std::size_t count);
  Record take_board();
  std::optional<Record> count_mismatch();

  RowReader rows_;
  ReadOptions options_;
  std::size_t fields_after_id_ = 0;
  std::optional<Shape> stated_size_;  // of the board to come
  std::optional<Shape> last_shape_;
  std::optional<std::uint64_t> stated_count_;
  std::uint64_t count_line_ = 0;
  std::uint64_t boards_ = 0;
};

}  // namespace tilebase
