// Boards in plain text: as lines, perhaps after an id, or as grids; with labels, sizes and a count.
#pragma once

#include <cstdint>
#include <optional>

#include "lookup/records/grids.hpp"
#include "lookup/records/ids.hpp"

namespace tilebase {

class PlainRecords : public RecordSource {
 public:
  // Unless the options give the form, `sample`, the first of the lines, decides it.
  PlainRecords(const Lines& sample, LineReader& lines, const ReadOptions& options);

  std::optional<Record> next() override;

 private:
  // What a line such as "3", "3 4" or "3x4" is.
  enum class Number : std::uint8_t { tiles, size, count };

  void survey(const Lines& sample);
  bool is_goal_label(const std::string& label, bool is_first);
  std::optional<Record> take_digits();
  std::optional<Record> take_question();
  std::optional<Record> take_board();
  bool take_setting();
  Number judge_number(Shape size);
  Number judge_number_over_grid(Shape size, bool may_count);
  bool take_number(BoardStyle& style);
  Entry take_rows(const BoardStyle& style);
  std::optional<Record> count_mismatch();

  LineReader& lines_;
  Entries entries_;
  Grids grids_{entries_, options_.style};
  IdLayout ids_;
  bool has_goals_ = false;
  bool has_sizes_ = false;
  std::optional<Rules> rules_;
  std::optional<Record> held_;          // taken to see whether it was a goal
  std::optional<Record> leading_goal_;  // if goals come before their starts
  std::uint64_t stated_count_ = 0;
  std::uint64_t count_line_ = 0;  // 0 if no count is stated
  std::uint64_t boards_ = 0;
  std::uint64_t goals_ = 0;
};

}  // namespace tilebase
