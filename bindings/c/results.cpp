#include "results.hpp"

#include <cstddef>
#include <cstring>
#include <type_traits>

#include "boundary.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase::c {
namespace {

static_assert(TILEBASE_ANY_TILE == any_tile && TILEBASE_WALL == wall_tile);
static_assert(TILEBASE_UNSOLVABLE == unsolvable_mark && TILEBASE_OUT_OF_REACH == out_of_reach_mark);

// The caller's view comes first, so its address is the result's, and one function frees any kind.
struct Result {
  template <class Item>
  const Item* keep(const Item* items, std::size_t count) {
    std::vector<std::byte>& part = parts.emplace_back((count + 1) * sizeof(Item));  // zeros end it
    if (count > 0) std::memcpy(part.data(), items, count * sizeof(Item));
    return reinterpret_cast<const Item*>(part.data());
  }
  const char* keep(std::string_view text) { return keep(text.data(), text.size()); }

  tilebase_board view_of(const Board& board, std::string_view text) {
    std::vector<Tile> cells;
    std::vector<std::uint8_t> locks;
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
      cells.push_back(cell_of(board.written(cell)));
      locks.push_back(cells.back() == board.written(cell) ? 0 : 1);
    }
    return {board.shape().rows, board.shape().cols, keep(cells.data(), cells.size()), keep(text),
            keep(locks.data(), locks.size())};
  }

  union {
    tilebase_board board;
    tilebase_question question;
    tilebase_moves moves;
    tilebase_path path;
    tilebase_improvement improvement;
    tilebase_grade grade;
  } view{};
  std::vector<std::vector<std::byte>> parts;
};
static_assert(std::is_standard_layout_v<Result>);

template <class Fill>
auto make_result(const Fill& fill) {
  auto result = std::make_unique<Result>();
  using View = decltype(fill(*result));
  const View view = fill(*result);
  return Owned<View>(new (&result.release()->view) View(view));
}

tilebase_move view_of(const Board& before, Move move) {
  tilebase_move view{};
  view.cell = before.blank() + cell_step(before.shape(), move.direction) * move.length;
  view.tile = before[view.cell];
  name_of(move).copy(view.blank_goes, sizeof view.blank_goes - 1);
  name_of(move.reversed()).copy(view.tile_goes, sizeof view.tile_goes - 1);
  return view;
}

tilebase_path view_of(const ParsedQuestion& asked, const Solution& solution, Result& result) {
  std::vector<tilebase_move> moves;
  Board board = asked.start;
  for (const Move move : solution.path) {
    moves.push_back(view_of(board, move));
    board.apply(move);
  }
  const auto written = [&](Convention convention) {
    return result.keep(to_string(asked.start, solution.path, asked.rules, {convention}));
  };
  return {solution.length(),
          solution.lower_bound,
          result.keep(moves.data(), moves.size()),
          written(Convention::blank),
          written(Convention::tile),
          asked.start.has_alike_tiles() ? nullptr : written(Convention::numbers),
          nullptr};
}

}  // namespace

Owned<tilebase_board> result_of(const Board& board) {
  return make_result([&](Result& result) { return result.view_of(board, to_string(board)); });
}

Owned<tilebase_board> result_of_goal(const Board& goal) {
  return make_result([&](Result& result) { return result.view_of(goal, goal_to_string(goal)); });
}

Owned<tilebase_question> result_of(const ParsedQuestion& question) {
  return make_result([&](Result& result) {
    const auto& [start, goal, rules] = question;
    const bool solvable = can_reach(start, goal, rules);
    const std::array views{result.view_of(start, to_string(start)),
                           result.view_of(goal, goal_to_string(goal))};
    const tilebase_board* boards = result.keep(views.data(), views.size());
    return tilebase_question{boards, boards + 1, result.keep(name_of(rules)),
                             solvable ? nullptr : result.keep(why_unsolvable(start, goal, rules))};
  });
}

Owned<tilebase_path> result_of(const ParsedQuestion& asked,
                               const std::optional<Solution>& solution) {
  return make_result([&](Result& result) -> tilebase_path {
    if (solution) return view_of(asked, *solution, result);
    const char* reason = result.keep(why_unsolvable(asked.start, asked.goal, asked.rules));
    return {TILEBASE_UNSOLVABLE, TILEBASE_UNSOLVABLE, nullptr, "", "", "", reason};
  });
}

Owned<tilebase_improvement> result_of(const ParsedQuestion& asked, const Path& given,
                                      const Improvement& improvement) {
  return make_result([&](Result& result) {
    const tilebase_path path = view_of(asked, improvement, result);
    std::vector<tilebase_stretch> replaced;
    replaced.reserve(improvement.replaced.size());
    for (const Replacement& one : improvement.replaced)
      replaced.push_back({one.first, one.last, static_cast<std::int32_t>(one.moves.size())});
    return tilebase_improvement{result.keep(&path, 1), static_cast<std::int32_t>(given.size()),
                                static_cast<std::int32_t>(replaced.size()),
                                result.keep(replaced.data(), replaced.size())};
  });
}

Owned<tilebase_grade> result_of(const ParsedQuestion& asked, const Grade& grade) {
  return make_result([&](Result& result) {
    const Message explanation{grade.explanation, "", grade.remedy};
    const Convention convention = grade.convention.value_or(Convention::blank);
    const Notation notation{convention == Convention::tile ? convention : Convention::blank};
    return tilebase_grade{
        result.keep(name_of(grade.verdict)),
        result.keep(to_string(explanation, in_callers_terms)),
        grade.distance.value_or(TILEBASE_NONE),
        grade.length.value_or(TILEBASE_NONE),
        grade.step.value_or(TILEBASE_NONE),
        result.keep(grade.graded),
        grade.convention ? result.keep(convention_names[static_cast<int>(convention)]) : nullptr,
        grade.shorter ? result.keep(to_string(asked.start, *grade.shorter, asked.rules, notation))
                      : nullptr};
  });
}

Owned<tilebase_moves> result_of(const Board& start, std::span<const Move> choices) {
  return make_result([&](Result& result) {
    std::vector<tilebase_move> moves;
    for (const Move move : choices) moves.push_back(view_of(start, move));
    return tilebase_moves{static_cast<std::int32_t>(moves.size()),
                          result.keep(moves.data(), moves.size())};
  });
}

}  // namespace tilebase::c

void tilebase_free(const void* result) { delete static_cast<const tilebase::c::Result*>(result); }
