// The tiles that tokens stand for. Whether "12" is one tile or two depends on the whole board.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lookup/notation/tokenizer.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase {

// A tile's number, with 0 for any usual spelling of the blank; nothing for other text.
std::optional<int> cell_value(std::string_view token);

// Whether it is one or more tiles on some board. Here and below, `blank` is the user's own symbol.
bool could_be_tiles(std::string_view token, std::string_view blank);

struct Cells {
  // The pieces must outlive it.
  Cells(std::span<const Piece> pieces, std::string_view blank);

  // One row of the board, as a range of `tiles`.
  struct Range {
    const Row* row;
    std::size_t begin;
    std::size_t size;
  };

  // Whether most are different tiles of a board of this many cells.
  bool are_nearly_a_board() const;

  std::vector<Tile> tiles;
  std::vector<int> columns;  // where each is in its line
  std::vector<Range> ranges;
  std::optional<std::string_view> stray;  // the first token that is no tile
};

}  // namespace tilebase
