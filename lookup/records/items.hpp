// The rule `item` of the grammar in docs/boards.md: one board of a plain text, and what is above
// it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lookup/records/grids.hpp"
#include "lookup/records/ids.hpp"

namespace tilebase {

// A start or a goal.
struct Item {
  std::uint64_t line = 0;
  std::string label{};
  bool is_goal = false;
  bool is_id = false;  // the label is on the board's line, with no colon
  std::optional<Shape> size{};
  std::optional<int> blank_of_goal{};  // its cell, among tiles in order
  std::vector<Piece> pieces{};
  std::vector<std::string> rest{};  // of its line
  std::optional<Message> error{};
};

// A lone number at the top of a file, that is not the size of the first board.
struct StatedCount {
  std::uint64_t boards;
  std::uint64_t line;
};

class Items {
 public:
  // It changes the settings as it meets them.
  Items(Entries& entries, Settings& settings, const ReadOptions& options)
      : entries_(entries),
        settings_(settings),
        options_(options),
        ids_(options.form == Form::ids) {}

  // Takes at least one entry, which must be there, and returns the item if that completes one.
  std::optional<Item> step(bool is_above_header);

  // At the end of the text: a label that has no board is a bad item.
  std::optional<Item> finish();

  bool is_goal_label(const Entry& entry) const;
  bool awaits_goal() const { return item_.is_goal; }

  // Whether the last board was a line by itself, and nothing changes how the next is read.
  bool is_in_bare_list() const {
    return is_in_list_ && !ids_.are_there() && !open_ && !unused_setting_;
  }

  const std::optional<StatedCount>& count() const { return count_; }

 private:
  bool take_setting();
  bool is_stray_word(const Entry& entry);
  void read_label(const Entry& entry, bool is_above_header);
  bool take_number();
  void take_blank_of_goal();
  void take_board();
  [[noreturn]] void refuse_label() const;
  BoardStyle style(std::optional<Shape> size) const;
  GridExtent extent(std::size_t first, std::optional<Shape> size = {});
  Reading reading(std::size_t first, std::optional<Shape> size = {});

  Entries& entries_;
  Settings& settings_;
  const ReadOptions& options_;
  Ids ids_;
  Item item_;                       // so far
  Role role_ = Role::unknown;       // of its label
  bool has_strange_label_ = false;  // of unknown name, with a colon
  std::optional<Grid> open_;        // the last board, if a later line could still be part of it
  Shape last_shape_{};
  std::optional<StatedCount> count_;
  std::optional<std::uint64_t> unused_setting_;  // its line
  bool has_begun_ = false;                       // there was a board
  bool is_in_list_ = false;                      // and it was a line by itself
  bool has_labels_ = false;
  bool has_sizes_ = false;
};

// For a line that belongs to a record which has been given.
[[noreturn]] void refuse_late(std::uint64_t line);

}  // namespace tilebase
