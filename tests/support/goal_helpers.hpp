// Between the reference's boards with alike tiles and the product's.
#pragma once

#include "tests/support/helpers.hpp"
#include "tests/support/plain_goals.hpp"

namespace tilebase::test {

inline Board alike_board(const std::string& text, Shape shape) {
  std::vector<Tile> tiles;
  for (const char c : text) {
    const auto number = static_cast<Tile>(c >= 'a' ? c - 'a' + 10 : c - '0');
    tiles.push_back(c == '?' ? any_tile : c == '=' ? wall_tile : number);
  }
  return Board::with_alike(shape, tiles);
}

inline plain::GoalSearch searched_plainly(const std::string& goal, Shape shape, Rules rules) {
  return {shape.rows, shape.cols, std::string(name_of(rules)), goal};
}

// Its tiles are ? and so many numbers, and half the time its blank is placed.
inline std::string random_goal(Shape shape, int numbers, std::mt19937_64& random) {
  std::string goal(shape.cells(), '?');
  for (char& cell : goal) {
    if (const auto drawn = random() % (numbers + 2); drawn > 1)
      cell = static_cast<char>('0' + drawn - 1);
  }
  goal[random() % goal.size()] = random() % 2 == 0 ? '0' : '?';
  return goal;
}

struct WalledPuzzle {
  Shape shape;
  Rules rules;
  std::string goal;
};

// So many open cells at most, on a board of up to 5x5. They are mostly grown from one, which makes
// corridors, rings and rooms, and now and then put anywhere, which may cut them off. A third of the
// goals have tiles that are alike or unnamed, and some of those a free blank.
inline WalledPuzzle random_walled_puzzle(int most_open, std::mt19937_64& random) {
  const Shape shape{static_cast<int>(2 + random() % 3), static_cast<int>(2 + random() % 4)};
  const int open = std::min<int>(shape.cells() - 1, most_open - static_cast<int>(random() % 4));
  std::vector<int> cells{static_cast<int>(random() % shape.cells())};
  if (shape.wide().rows >= 3 && open >= 8 && random() % 4 == 0) {
    cells = {0,
             1,
             2,
             shape.cols,
             shape.cols + 2,
             2 * shape.cols,
             2 * shape.cols + 1,
             2 * shape.cols + 2};
  }
  while (std::ssize(cells) < open) {
    const int from = cells[random() % cells.size()];
    const auto way = static_cast<Direction>(random() % 4);
    const int cell = random() % 16 == 0 ? static_cast<int>(random() % shape.cells())
                     : is_legal(shape, from, {way}, Rules::single) ? from + cell_step(shape, way)
                                                                   : from;
    if (std::ranges::count(cells, cell) == 0) cells.push_back(cell);
  }
  std::shuffle(cells.begin(), cells.end(), random);
  std::string goal(shape.cells(), '=');
  const bool has_alike = random() % 3 == 0;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::size_t number = has_alike && at > 0 && random() % 3 == 0 ? 1 + random() % at : at;
    goal[cells[at]] = has_alike && random() % 4 == 0 ? '?' : "0123456789abcdefghijklmno"[number];
  }
  return {shape, static_cast<Rules>(random() % 3), goal};
}

// The same cells in another order, round the same walls.
inline std::string shuffled_round_walls(std::string board, std::mt19937_64& random) {
  std::string tiles = board;
  std::erase(tiles, '=');
  std::shuffle(tiles.begin(), tiles.end(), random);
  for (std::size_t next = 0; char& cell : board) cell = cell == '=' ? cell : tiles[next++];
  return board;
}

}  // namespace tilebase::test
