// Boards in plain text: one a line, perhaps after an id, or as grids; with labels, sizes and a
// count.
#pragma once

#include <cstdint>
#include <optional>

#include "lookup/records/entries.hpp"

namespace tilebase {

class PlainRecords : public RecordSource {
 public:
  // Unless the options give the form, `sample`, the first of the lines, decides it.
  PlainRecords(const Lines& sample, LineReader& lines, const ReadOptions& options);

  std::optional<Record> next() override;

 private:
  // A start, or a goal.
  struct Item {
    Record record;
    bool is_goal = false;
    bool awaits_goal = false;
  };

  void survey(const Lines& sample);
  bool vote_for_ids(Entries& entries, std::size_t first);
  bool is_goal_label(const std::string& label, bool first);
  std::optional<Item> take_item();
  bool take_size(BoardStyle& style);
  Entry take_board(const BoardStyle& style);
  std::optional<Record> count_mismatch();

  Entries entries_;
  std::size_t tokens_after_id_ = 0;  // that are the board; 0 is all
  std::size_t tokens_with_id_ = 0;   // in a line
  bool has_goals_ = false;
  bool has_sizes_ = false;
  std::optional<Item> held_;
  std::optional<Record> leading_goal_;  // if goals come before their starts
  std::optional<Rules> rules_;
  std::optional<Shape> last_shape_;
  std::optional<Record> count_;  // the line that gives the number of boards, which is its label
  std::uint64_t boards_ = 0;
  std::uint64_t goals_ = 0;
};

}  // namespace tilebase
