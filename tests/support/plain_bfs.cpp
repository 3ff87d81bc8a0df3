#include "tests/support/plain_bfs.hpp"

#include <array>
#include <bit>

namespace plain {
namespace {

constexpr std::array<const char*, 8> names{"L", "U", "R", "D", "UL", "UR", "DL", "DR"};
constexpr std::array<int, 8> downs{0, -1, 0, 1, -1, -1, 1, 1};
constexpr std::array<int, 8> rights{-1, 0, 1, 0, -1, 1, -1, 1};

constexpr std::array<std::uint8_t, 4096> ones = [] {
  std::array<std::uint8_t, 4096> counts{};
  for (unsigned bits = 0; bits < 4096; ++bits) counts[bits] = std::popcount(bits);
  return counts;
}();

std::uint64_t nibbles(const State& state) {
  std::uint64_t board = 0;
  for (std::size_t cell = state.size(); cell-- > 0;) board = board * 16 + state[cell];
  return board;
}

}  // namespace

Puzzle::Puzzle(int rows, int cols, const std::string& rules)
    : rows_(rows),
      cols_(cols),
      directions_(rules == "diagonal" ? 8 : 4),
      multi_(rules == "multi") {}

std::uint64_t Puzzle::index_of(std::uint64_t board) const {
  std::uint64_t index = 0;
  unsigned unused = 4095;
  for (int left = rows_ * cols_; left > 0; --left, board /= 16) {
    const unsigned bit = 1U << board % 16;
    index = index * left + ones[unused & (bit - 1)];
    unused -= bit;
  }
  return index;
}

template <class Visit>
void Puzzle::for_moves(std::uint64_t board, const Visit& visit) const {
  int blank = 0;
  while ((board >> 4 * blank) % 16 != 0) ++blank;
  const int blank_row = blank / cols_;
  const int blank_col = blank % cols_;
  for (int way = 0; way < directions_; ++way) {
    std::uint64_t moved = board;
    for (int length = 1, hole = blank; length == 1 || multi_; ++length) {
      const int row = blank_row + length * downs[way];
      const int col = blank_col + length * rights[way];
      if (row < 0 || col < 0 || row == rows_ || col == cols_) break;
      const int cell = row * cols_ + col;
      const std::uint64_t tile = (moved >> 4 * cell) % 16;
      moved += (tile << 4 * hole) - (tile << 4 * cell);
      hole = cell;
      visit(way, length, moved);
    }
  }
}

std::vector<Step> Puzzle::steps(const State& state) const {
  std::vector<Step> found;
  for_moves(nibbles(state), [&](int way, int length, std::uint64_t board) {
    Step step{names[way], {}};
    if (length > 1) step.name += std::to_string(length);
    for (; step.result.size() < state.size(); board /= 16) {
      step.result += static_cast<char>(board % 16);
    }
    found.push_back(step);
  });
  return found;
}

std::vector<std::uint64_t> Puzzle::search(const State& goal) {
  std::size_t arrangements = 1;
  for (std::size_t count = 2; count <= goal.size(); ++count) arrangements *= count;
  distances_.assign(arrangements, -1);
  distances_[index_of(nibbles(goal))] = 0;
  std::vector<std::uint64_t> counts;
  for (std::vector<std::uint64_t> layer{nibbles(goal)}; !layer.empty();) {
    counts.push_back(layer.size());
    std::vector<std::uint64_t> next;
    for (const std::uint64_t board : layer) {
      for_moves(board, [&](int /*way*/, int /*length*/, std::uint64_t moved) {
        std::int8_t& known = distances_[index_of(moved)];
        if (known >= 0) return;
        known = static_cast<std::int8_t>(counts.size());
        next.push_back(moved);
      });
    }
    layer.swap(next);
  }
  return counts;
}

int Puzzle::distance(const State& state) const { return distances_[index_of(nibbles(state))]; }

std::vector<std::string> Puzzle::path(State state) const {
  std::vector<std::string> moves;
  for (int left = distance(state); left > 0; --left) {
    for (const Step& step : steps(state)) {
      if (distance(step.result) != left - 1) continue;
      moves.push_back(step.name);
      state = step.result;
      break;
    }
  }
  return moves;
}

State in_order(int cells, int blank) {
  State state;
  for (int tile = 1; tile < cells; ++tile) state += static_cast<char>(tile);
  state.insert(blank, 1, 0);
  return state;
}

}  // namespace plain
