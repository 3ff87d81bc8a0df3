// Questions about boards.
#include <algorithm>

#include "puzzle.hpp"

using namespace tilebase;
using namespace tilebase::c;

namespace {

std::vector<Unanswered> find_distances(const Call& call, const Tile* cells,
                                       std::span<std::int32_t> out) {
  const BatchGoal goal(call.puzzle.goal, call.puzzle.written.name());
  const std::size_t size = goal.shape().cells();
  const auto start_at = [&](std::size_t index) {
    try {
      return goal.start_of({cells + index * size, cells + (index + 1) * size});
    } catch (const InputError& error) {
      Message message = error.message();
      message.cause.insert(0, "the board at index " + std::to_string(index) + ": ");
      throw InputError(message);
    }
  };
  return call.puzzle.tablebase.distances(goal.goal(), call.options, start_at, out);
}

Accept accept_of(const char* moves) {
  return moves != nullptr && moves == either_convention ? Accept::either : Accept::stated;
}

Convention convention_of(const char* moves) {
  if (moves == nullptr || accept_of(moves) == Accept::either) return Convention::blank;
  return choice_of<Convention>("moves", moves, convention_names);
}

Path path_of(const Call& call, const ParsedQuestion& asked, const char* answer, const char* moves) {
  const auto read = [&](Convention convention) {
    return parse_path(answer, asked.start, asked.rules, convention, call.puzzle.written.style());
  };
  if (accept_of(moves) == Accept::either) {
    for (const Convention convention : {Convention::blank, Convention::tile}) {
      try {
        Path path = read(convention);
        if (is_solved(after_path(asked.start, path, asked.rules), asked.goal)) return path;
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the blank's is told below
      }
    }
  }
  return read(convention_of(moves));
}

}  // namespace

tilebase_status tilebase_distance(tilebase_puzzle* puzzle, const char* board, int32_t* distance,
                                  tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    required(distance, "distance");
    const ParsedQuestion asked = call.question(board);
    *distance = call.solver(asked.goal).distance(asked.start).value_or(TILEBASE_UNSOLVABLE);
  });
}

tilebase_status tilebase_distances(tilebase_puzzle* puzzle, const uint16_t* cells, size_t count,
                                   int32_t* distances, tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    if (count == 0) return;
    required(cells, "cells");
    const std::vector<Unanswered> missing =
        find_distances(call, cells, {required(distances, "distances"), count});
    if (missing.empty()) return;
    throw OutOfReach({"time ran out for " + std::to_string(missing.size()) + " of the " +
                          std::to_string(count) + " boards, the first at index " +
                          std::to_string(missing.front().index) +
                          "; they are marked TILEBASE_OUT_OF_REACH, and the rest are answered",
                      "", give(Setting::time_limit, "", "for longer searches"), Code::out_of_time});
  });
}

tilebase_status tilebase_bound(tilebase_puzzle* puzzle, const char* board, int32_t* lower,
                               int32_t* upper, tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    required(lower, "lower");
    required(upper, "upper");
    const ParsedQuestion asked = call.question(board);
    try {
      *lower = *upper = call.solver(asked.goal).distance(asked.start).value_or(TILEBASE_UNSOLVABLE);
    } catch (const OutOfReach& shown) {
      call.throw_if_cancelled();
      *lower = shown.lower_bound;
      *upper = shown.upper_bound.value_or(TILEBASE_OUT_OF_REACH);
    }
  });
}

tilebase_status tilebase_bounds(tilebase_puzzle* puzzle, const uint16_t* cells, size_t count,
                                int32_t* lower, int32_t* upper, tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    if (count == 0) return;
    required(cells, "cells");
    required(lower, "lower");
    const std::vector<Unanswered> missing =
        find_distances(call, cells, {required(upper, "upper"), count});
    std::copy_n(upper, count, lower);
    for (const Unanswered& one : missing) {
      lower[one.index] = one.lower_bound;
      upper[one.index] = one.upper_bound.value_or(TILEBASE_OUT_OF_REACH);
    }
  });
}

tilebase_status tilebase_solve(tilebase_puzzle* puzzle, const char* board, tilebase_path** path,
                               tilebase_error* error) {
  return answer(puzzle, path, "path", error, [&](const Call& call) {
    const ParsedQuestion asked = call.question(board);
    return result_of(asked, call.solver(asked.goal).solve(asked.start));
  });
}

tilebase_status tilebase_best_moves(tilebase_puzzle* puzzle, const char* board,
                                    tilebase_moves** moves, tilebase_error* error) {
  return answer(puzzle, moves, "moves", error, [&](const Call& call) {
    const ParsedQuestion asked = call.question(board);
    return result_of(asked.start, call.solver(asked.goal).best_moves(asked.start));
  });
}

tilebase_status tilebase_check(tilebase_puzzle* puzzle, const char* board, const char* answer,
                               const char* moves, tilebase_grade** grade, tilebase_error* error) {
  return c::answer(puzzle, grade, "grade", error, [&](const Call& call) {
    const ParsedQuestion asked = call.question(board);
    return result_of(
        asked,
        tilebase::grade(call.solver(asked.goal), asked.start, answer == nullptr ? "null" : answer,
                        {convention_of(moves)}, call.puzzle.written.style(), accept_of(moves)));
  });
}

tilebase_status tilebase_improve(tilebase_puzzle* puzzle, const char* board, const char* answer,
                                 const char* moves, tilebase_improvement** improvement,
                                 tilebase_error* error) {
  return c::answer(puzzle, improvement, "improvement", error, [&](const Call& call) {
    const ParsedQuestion asked = call.question(board);
    const Path given = path_of(call, asked, required(answer, "answer"), moves);
    return result_of(asked, given, call.solver(asked.goal).improve(asked.start, given));
  });
}
