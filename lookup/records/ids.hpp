// Lines that start with an id, as published sets of boards do: "12  1 2 3 4 5 6 7 0 8  1".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lookup/records/entries.hpp"

namespace tilebase {

struct IdLine {
  std::string id;
  Piece board;
  std::vector<std::string> rest{};   // at most 8 more fields
  bool rest_could_be_tiles = false;  // of a larger board that has a slip
};

// The line as a board that comes after so many tokens, which are 0 or 1; nothing if there is none.
std::optional<IdLine> board_after(std::size_t skipped, const Piece& line, const BoardStyle& style);

// The first line that is a board only with an id, or only without, decides for the file.
class Ids {
 public:
  explicit Ids(bool are_known) : are_there_(are_known ? std::optional(true) : std::nullopt) {}

  bool are_there() const { return are_there_ == true; }

  // The parts of the next entry; nothing if it is to be read whole. Throws InputError if no line
  // near it shows whether its first number is an id.
  std::optional<IdLine> split(Entries& entries, const BoardStyle& style);

 private:
  std::optional<bool> are_there_;
  std::size_t tokens_ = 0;  // in the last line that had one
};

}  // namespace tilebase
