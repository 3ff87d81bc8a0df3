#include "gen/analysis/walks.hpp"

#include <algorithm>

#include "lookup/puzzle/graph.hpp"
#include "tilebase/gen/distribution.hpp"

namespace tilebase {
namespace {

// Of lengths times cells. Between walls, walks may never grow to be too many.
constexpr int most_endings = 2'000'000;

}  // namespace

template <class Visit>
void Walks::for_each_move(int cell, int last, const Visit& visit) const {
  for (const Move move : moves_[cell]) {
    if (last != no_move && is_wasted({static_cast<Direction>(last)}, move, rules_)) continue;
    visit(move, cell + cell_step(goal_.shape(), move.direction) * move.length);
  }
}

// Below 2^100, no cell's count can overflow.
Walks::Walks(const Board& goal, Rules rules, int longest)
    : goal_(goal),
      rules_(rules),
      starts_(ends_of(goal)),
      too_many_(static_cast<BigCount>(std::min(0x1p100, count_states(goal, rules)))) {
  const int cells = goal_.shape().cells();
  for (int cell = 0; cell < cells; ++cell) moves_.push_back(legal_moves(goal_, cell, rules));
  longest = std::min(longest, most_endings / cells);
  for (auto& endings : endings_.emplace_back(cells)) endings.fill(1);
  for (int length = 1; length <= longest && count(length - 1, length - 1); ++length) {
    endings_.emplace_back(cells);
    for (int cell = 0; cell < cells; ++cell) {
      for (int last = 0; last <= no_move; ++last) {
        for_each_move(cell, last, [&](Move move, int next) {
          endings_[length][cell][last] +=
              endings_[length - 1][next][static_cast<int>(move.direction)];
        });
      }
    }
  }
}

BigCount Walks::from_goal(int length) const {
  BigCount sum = 0;
  for (const int cell : starts_) sum += endings_[length][cell][no_move];
  return sum;
}

std::optional<BigCount> Walks::count(int least, int most) const {
  if (most >= std::ssize(endings_)) return std::nullopt;
  BigCount sum = 0;
  for (int length = least; length <= most; ++length) sum += from_goal(length);
  return sum < too_many_ ? std::optional(sum) : std::nullopt;
}

Walk Walks::walk(int least, BigCount number) const {
  int left = least;
  while (number >= from_goal(left)) number -= from_goal(left++);
  auto start = starts_.begin();
  while (number >= endings_[left][*start][no_move]) number -= endings_[left][*start++][no_move];
  Path path;
  for (int cell = *start; left-- > 0;) {
    const std::size_t made = path.size();
    const int last = path.empty() ? no_move : static_cast<int>(path.back().direction);
    for_each_move(cell, last, [&](Move move, int next) {
      const BigCount endings = endings_[left][next][static_cast<int>(move.direction)];
      if (path.size() > made) return;
      if (number >= endings) {
        number -= endings;
      } else {
        path.push_back(move);
        cell = next;
      }
    });
  }
  return {solved_with_blank_in(goal_, *start), std::move(path)};
}

}  // namespace tilebase
