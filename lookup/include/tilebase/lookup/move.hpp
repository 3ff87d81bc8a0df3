// The size of a board, and the moves that the rules allow on it. Cells are numbered row by row from
// 0, and a move is named for the way the blank goes.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

inline constexpr int min_side = 2;
inline constexpr int max_side = 100;

struct Shape {
  int rows = 0;
  int cols = 0;

  constexpr int cells() const { return rows * cols; }
  constexpr int row_of(int cell) const { return cell / cols; }
  constexpr int col_of(int cell) const { return cell % cols; }
  constexpr int cell_at(int row, int col) const { return row * cols + col; }
  constexpr bool contains(int row, int col) const {
    return row >= 0 && row < rows && col >= 0 && col < cols;
  }
  constexpr bool is_valid() const {
    return rows >= min_side && rows <= max_side && cols >= min_side && cols <= max_side;
  }
  constexpr Shape transposed() const { return {cols, rows}; }
  constexpr Shape tall() const { return rows >= cols ? *this : transposed(); }
  constexpr Shape wide() const { return tall().transposed(); }

  friend constexpr auto operator<=>(const Shape&, const Shape&) = default;
};

// "3x4"
std::string to_string(Shape shape);

// "3 rows x 4 columns", for text that people read: other tools put the width first.
std::string in_words(Shape shape);

// "row 1, column 2"
std::string in_words(Shape shape, int cell);

enum class Rules : std::uint8_t {
  single,    // one tile slides into the blank
  multi,     // a line of tiles slides as one move
  diagonal,  // as single, and the blank also moves diagonally
};

inline constexpr std::array<std::string_view, 3> rules_names{"single", "multi", "diagonal"};
constexpr std::string_view name_of(Rules rules) { return rules_names[static_cast<int>(rules)]; }

enum class Direction : std::uint8_t {
  left,
  up,
  right,
  down,
  up_left,
  up_right,
  down_left,
  down_right,
};

// Which of several equally good moves comes first.
using MoveOrder = std::array<Direction, 8>;
inline constexpr MoveOrder default_order{
    Direction::left,    Direction::up,       Direction::right,     Direction::down,
    Direction::up_left, Direction::up_right, Direction::down_left, Direction::down_right};

// Throws InputError unless it has each direction once.
const MoveOrder& checked(const MoveOrder& order);

constexpr int row_step(Direction direction) {
  constexpr std::array<int, 8> steps{0, -1, 0, 1, -1, -1, 1, 1};
  return steps[static_cast<int>(direction)];
}

constexpr int col_step(Direction direction) {
  constexpr std::array<int, 8> steps{-1, 0, 1, 0, -1, 1, -1, 1};
  return steps[static_cast<int>(direction)];
}

// The steps are -1, 0 or 1, and not both 0.
constexpr Direction direction_of(int rows, int cols) {
  constexpr std::array<Direction, 9> compass{
      Direction::up_left,   Direction::up,   Direction::up_right,
      Direction::left,      Direction::left, Direction::right,
      Direction::down_left, Direction::down, Direction::down_right};
  return compass[(rows + 1) * 3 + cols + 1];
}

constexpr Direction opposite(Direction direction) {
  return direction_of(-row_step(direction), -col_step(direction));
}

constexpr bool is_diagonal(Direction direction) { return direction >= Direction::up_left; }

// What one step adds to the blank's cell number.
constexpr int cell_step(Shape shape, Direction direction) {
  return row_step(direction) * shape.cols + col_step(direction);
}

struct Move {
  Direction direction = Direction::left;
  std::uint8_t length = 1;  // the tiles that slide; more than one only under Rules::multi

  constexpr Move reversed() const { return {opposite(direction), length}; }
  friend constexpr bool operator==(const Move&, const Move&) = default;
};

using Path = std::vector<Move>;

// On a board with no walls.
constexpr bool is_legal(Shape shape, int blank, Move move, Rules rules) {
  return move.direction <= Direction::down_right && move.length >= 1 &&
         (move.length == 1 || rules == Rules::multi) &&
         (!is_diagonal(move.direction) || rules == Rules::diagonal) &&
         shape.contains(shape.row_of(blank) + row_step(move.direction) * move.length,
                        shape.col_of(blank) + col_step(move.direction) * move.length);
}

// Whether no shortest path has these two in a row. Two slides along one line are at best one.
constexpr bool is_wasted(Move last, Move next, Rules rules) {
  return next.direction == opposite(last.direction) ||
         (rules == Rules::multi && next.direction == last.direction);
}

// Every move that is legal somewhere on the board, in the default order, shorter slides first.
std::vector<Move> all_moves(Shape shape, Rules rules);

// The moves that undo the path.
Path inverted(std::span<const Move> path);

// Without the moves that cancel, however they nest. Under multi rules, slides in a row along one
// line become one or none. It has the same effect, and is seldom the shortest path that does.
Path simplified(std::span<const Move> path, Rules rules);

}  // namespace tilebase
