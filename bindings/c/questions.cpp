// Questions about boards.
#include "puzzle.hpp"

using namespace tilebase;
using namespace tilebase::c;

namespace {

Board board_at(const Board& goal, const Tile* cells, std::size_t index) try {
  const std::size_t size = goal.tiles().size();
  std::vector<Tile> tiles(cells + index * size, cells + (index + 1) * size);
  if (goal.is_ordinary()) return {goal.shape(), std::move(tiles)};
  Board start = Board::with_alike(goal.shape(), std::move(tiles));
  require_same_tiles(start, goal);
  return start;
} catch (const InputError& error) {
  Message message = error.message();
  message.cause.insert(0, "the board at index " + std::to_string(index) + ": ");
  throw InputError(message);
}

}  // namespace

tilebase_status tilebase_distance(tilebase_puzzle* puzzle, const char* board, int32_t* distance,
                                  tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    required(distance, "distance");
    *distance = call.solver().distance(call.start(board)).value_or(TILEBASE_UNSOLVABLE);
  });
}

tilebase_status tilebase_distances(tilebase_puzzle* puzzle, const uint16_t* cells, size_t count,
                                   int32_t* distances, tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    if (count == 0) return;
    required(cells, "cells");
    call.puzzle.tablebase.distances(
        call.puzzle.goal, call.options,
        [&](std::size_t at) { return board_at(call.puzzle.goal, cells, at); },
        {required(distances, "distances"), count});
  });
}

tilebase_status tilebase_solve(tilebase_puzzle* puzzle, const char* board, tilebase_path** path,
                               tilebase_error* error) {
  return answer(puzzle, path, "path", error, [&](const Call& call) {
    const Board start = call.start(board);
    const Solver solver = call.solver();
    return result_of(start, solver, solver.solve(start));
  });
}

tilebase_status tilebase_best_moves(tilebase_puzzle* puzzle, const char* board,
                                    tilebase_moves** moves, tilebase_error* error) {
  return answer(puzzle, moves, "moves", error, [&](const Call& call) {
    const Board start = call.start(board);
    return result_of(start, call.solver().best_moves(start));
  });
}

tilebase_status tilebase_check(tilebase_puzzle* puzzle, const char* board, const char* answer,
                               const char* moves, tilebase_grade** grade, tilebase_error* error) {
  return c::answer(puzzle, grade, "grade", error, [&](const Call& call) {
    const Notation notation{
        choice_of<Convention>("moves", moves == nullptr ? "blank" : moves, convention_names)};
    return result_of(tilebase::grade(call.solver(), call.start(board),
                                     answer == nullptr ? "null" : answer, notation,
                                     call.puzzle.written.style()));
  });
}
