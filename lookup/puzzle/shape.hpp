// The size of a board. Cells are numbered row by row from 0.
#pragma once

#include <compare>
#include <string>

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
inline std::string to_string(Shape shape) {
  return std::to_string(shape.rows) + "x" + std::to_string(shape.cols);
}

// "3 rows x 4 columns", for text that people read: other tools put the width first.
inline std::string in_words(Shape shape) {
  return std::to_string(shape.rows) + " rows x " + std::to_string(shape.cols) + " columns";
}

}  // namespace tilebase
