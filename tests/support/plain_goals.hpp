// The reference for goals that are sets of boards: a textbook search over strings, which shares no
// code with the product.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace plain {

// A board is a character a cell: 0 for the blank, ? for an unnamed tile, = for a wall, and a digit
// or a small letter for any other.
class GoalSearch {
 public:
  // If the goal has no 0, the blank may end in any of its ? cells.
  GoalSearch(int rows, int cols, const std::string& rules, const std::string& goal)
      : rows_(rows),
        cols_(cols),
        ways_(rules == "diagonal" ? 8 : 4),
        longest_(rules == "multi" ? rows + cols : 1) {
    const bool is_placed = goal.find('0') != std::string::npos;
    std::vector<std::string> layer;
    for (std::size_t cell = 0; cell < goal.size(); ++cell) {
      if (goal[cell] != (is_placed ? '0' : '?')) continue;
      layer.push_back(goal);
      layer.back()[cell] = '0';
      distances[layer.back()] = 0;
    }
    while (!layer.empty()) {
      counts.push_back(layer.size());
      std::vector<std::string> next;
      for (const std::string& board : layer) {
        for (const std::string& other : neighbours(board)) {
          if (distances.emplace(other, counts.size()).second) next.push_back(other);
        }
      }
      layer = next;
    }
  }

  // In the order L U R D UL UR DL DR, and shorter slides first.
  std::vector<std::string> neighbours(const std::string& board) const {
    const std::string down = "10120022";  // each is one more than the step
    const std::string across = "01210202";
    std::vector<std::string> found;
    for (int way = 0; way < ways_; ++way) {
      std::string next = board;
      int blank = static_cast<int>(board.find('0'));
      for (int slid = 0; slid < longest_; ++slid) {
        const int row = blank / cols_ + down[way] - '1';
        const int col = blank % cols_ + across[way] - '1';
        if (row < 0 || row >= rows_ || col < 0 || col >= cols_) break;
        if (next[row * cols_ + col] == '=') break;
        std::swap(next[blank], next[row * cols_ + col]);
        blank = row * cols_ + col;
        found.push_back(next);
      }
    }
    return found;
  }

  // -1 for a board that does not reach the goal.
  int distance(const std::string& board) const {
    const auto found = distances.find(board);
    return found == distances.end() ? -1 : found->second;
  }

  // Every arrangement of the goal's tiles and the blank. It must have no walls.
  std::vector<std::string> all_boards() const {
    std::string board = distances.begin()->first;
    std::sort(board.begin(), board.end());
    std::vector<std::string> boards{board};
    while (std::next_permutation(board.begin(), board.end())) boards.push_back(board);
    return boards;
  }

  std::unordered_map<std::string, int> distances;
  std::vector<std::uint64_t> counts;

 private:
  int rows_;
  int cols_;
  int ways_;
  int longest_;
};

// Every goal of so many cells, but for the names of its numbers.
inline std::vector<std::string> all_goals(std::size_t cells, const std::string& start = "") {
  const auto has = [&](char c) { return start.find(c) != std::string::npos; };
  if (start.size() == cells) {
    return has('0') || has('?') ? std::vector{start} : std::vector<std::string>{};
  }
  std::string choices = has('0') ? "?1" : "0?1";
  while (has(choices.back())) choices += static_cast<char>(choices.back() + 1);
  std::vector<std::string> goals;
  for (const char choice : choices) {
    for (const std::string& goal : all_goals(cells, start + choice)) goals.push_back(goal);
  }
  return goals;
}

}  // namespace plain
