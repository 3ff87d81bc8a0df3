// Which entries make one board. A grid takes rows for as long as they bring new tiles.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "lookup/records/entries.hpp"

namespace tilebase {

// The rows of a board so far.
class Grid {
 public:
  explicit Grid(const Entry& top) { add(top); }

  // Whether half of the entry's tiles, or more, are new.
  bool is_continued_by(const Entry& next) const;

  void add(const Entry& row);

 private:
  std::set<std::string> seen_;
  std::size_t width_ = 0;
};

struct GridExtent {
  std::size_t entries = 1;
  std::optional<Grid> open{};  // if it was taken as whole before the next line had arrived
};

// Of the board that begins so many entries ahead. A bad one takes the rows that may be its own.
// `last` is the shape of the board before.
GridExtent extent_at(Entries& entries, std::size_t first, const BoardStyle& style, Shape last);

// Those entries as a board, without taking them.
Reading reading_at(Entries& entries, std::size_t first, std::size_t count, const BoardStyle& style);

}  // namespace tilebase
