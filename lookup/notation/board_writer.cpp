#include "lookup/notation/board_writer.hpp"

#include <algorithm>

#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

constexpr int gutter = 3;

int digits_of(const Board& board) {
  return static_cast<int>(std::to_string(board.shape().cells() - 1).size());
}

int grid_width(const Board& board) { return board.shape().cols * (digits_of(board) + 1) - 1; }

std::string grid_row(const Panel& panel, int row, bool colour) {
  std::string text;
  const Shape shape = panel.board.shape();
  for (int col = 0; col < shape.cols; ++col) {
    const Tile tile = panel.board.written(shape.cell_at(row, col));
    const std::string label = tile == blank_tile ? "." : name_of_tile(tile);
    text.append(digits_of(panel.board) - label.size() + (col > 0 ? 1 : 0), ' ');
    const bool marked = colour && tile == panel.marked && tile != blank_tile;
    text += marked ? "\x1b[1;36m" + label + "\x1b[0m" : label;
  }
  return text;
}

std::string on_one_line(const Board& board, bool spaced, std::string (*name)(Tile) = name_of_tile) {
  const Shape shape = board.shape();
  std::string text;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const bool new_row = shape.col_of(cell) == 0 && (spaced || shape != Shape{3, 3});
    if (cell > 0 && (new_row || spaced)) text += new_row ? '/' : ' ';
    text += name(board.written(cell));
  }
  return text;
}

}  // namespace

std::string to_string(const Board& board) {
  return on_one_line(board, board.shape().cells() > 10 || !board.is_ordinary());
}

std::string goal_to_string(const Board& goal) {
  return goal.has_walls() ? on_one_line(goal, true, name_in_goal) : to_string(goal);
}

std::string to_csv_cell(const Board& board) { return on_one_line(board, true); }

std::string side_by_side(std::span<const Panel> panels, Canvas canvas) {
  int width = 0;
  for (const Panel& panel : panels) {
    width = std::max({width, grid_width(panel.board), width_of(panel.caption)});
  }
  const std::size_t across = std::max(1, (canvas.width + gutter) / (width + gutter));
  std::string text;
  for (std::size_t first = 0; first < panels.size(); first += across) {
    const std::span<const Panel> band =
        panels.subspan(first, std::min(across, panels.size() - first));
    if (first > 0) text += '\n';
    for (int row = -1; row < band.front().board.shape().rows; ++row) {
      for (const Panel& panel : band) {
        text += row < 0 ? panel.caption : grid_row(panel, row, canvas.colour);
        const int used = row < 0 ? width_of(panel.caption) : grid_width(panel.board);
        if (&panel != &band.back()) text.append(width + gutter - used, ' ');
      }
      text += '\n';
    }
  }
  return text;
}

}  // namespace tilebase
