#include "tilebase/lookup/grade.hpp"

#include "lookup/notation/move_reader.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// An answer that fails is not worth a long search.
std::optional<int> known_distance(const Solver& solver, const Board& start) {
  constexpr double seconds = 0.5;
  return solver.distance_by(start, Deadline(seconds, solver.options().stop));
}

void find_waste(const Solver& solver, Board board, const Path& moves, int distance,
                Notation notation, Grade& result) {
  const Rules rules = solver.options().rules;
  int step = 0;
  while (step < distance && solver.is_within(board.after(moves[step]), distance - step - 1)) {
    board.apply(moves[step++]);
  }
  result.step = step + 1;
  result.explanation += "; move " + std::to_string(step + 1) + " (" +
                        to_string(board, {&moves[step], 1}, rules, notation) +
                        ") is the first wasted";
  const Path rest = solver.path(board).value_or(Path{});
  if (rest.empty()) {
    result.explanation += ": the board was already solved";
  } else {
    result.better = to_string(board, {rest.data(), 1}, rules, notation);
    result.explanation += ", and " + result.better + " is better";
  }
  result.explanation += " (" + std::string(meaning_of(notation.convention)) + ")";
}

void grade_solution(const Solver& solver, const Board& start, const Path& moves, Notation notation,
                    Grade& result) {
  const std::string solves = "solves it in " + counted(moves.size(), "move");
  const Solution best = solver.improve(start, moves);
  if (best.is_optimal()) result.distance = best.length();
  if (!result.distance) {
    const bool beaten = best.path.size() < moves.size();
    result.verdict = beaten ? Verdict::suboptimal : Verdict::valid;
    result.explanation = solves +
                         (beaten ? ", but " + std::to_string(best.length()) + " are enough"
                                 : "; a search could not tell whether that is optimal") +
                         "; the optimum is at least " + std::to_string(best.lower_bound);
  } else if (result.length == result.distance) {
    result.verdict = Verdict::optimal;
    result.explanation = solves + ", the fewest possible";
  } else {
    const int distance = *result.distance;
    result.verdict = Verdict::suboptimal;
    result.explanation = solves + ", " + std::to_string(moves.size() - distance) +
                         " more than the optimal " + std::to_string(distance);
    try {
      find_waste(solver, start, moves, distance, notation, result);
    } catch (const OutOfReach&) {
      if (!result.step) result.explanation += "; a search could not tell which was wasted";
    }
  }
}

void note_other_convention(const Solver& solver, const Board& start, std::string_view answer,
                           Convention given, Grade& result) {
  const bool as_tile = given != Convention::tile;
  const Convention other = as_tile ? Convention::tile : Convention::blank;
  const WrittenAnswer reread = read_answer(answer, start, solver.options().rules, other);
  if (!reread.illegal.empty() ||
      !is_solved(after_path(start, reread.moves, solver.options().rules), solver.goal()))
    return;
  result.solves_in_other_convention = true;
  result.explanation +=
      "; it would solve the board if the directions were " + std::string(meaning_of(other));
  result.remedy = give(Setting::moves, as_tile ? "tile" : "blank");
}

}  // namespace

Grade grade(const Solver& solver, const Board& start, std::string_view answer, Notation notation,
            const BoardStyle& style) {
  require_same_tiles(start, solver.goal());
  const Rules rules = solver.options().rules;
  const WrittenAnswer written = read_answer(answer, start, rules, notation.convention, style);
  Grade result;
  result.solvable = can_reach(start, solver.goal(), rules);
  const bool is_empty =
      !written.claims_unsolvable && written.moves.empty() && written.illegal.empty();
  if (written.is_missing || (is_empty && !is_solved(start, solver.goal()))) {
    result.distance = known_distance(solver, start);
    result.verdict = Verdict::not_solved;
    if (!written.is_missing) result.length = 0;
    result.explanation = "there is no answer";
    return result;
  }
  if (written.claims_unsolvable) {
    result.distance = known_distance(solver, start);
    result.verdict = result.solvable ? Verdict::not_solved : Verdict::optimal;
    result.explanation =
        result.solvable ? "the board is solvable" : "the board is indeed unsolvable";
    if (result.distance) result.explanation += ", in " + counted(*result.distance, "move");
    return result;
  }
  result.length = static_cast<int>(written.moves.size());
  result.moves = written.moves;
  const Board end = after_path(start, written.moves, rules);
  if (!written.illegal.empty()) {
    result.verdict = Verdict::illegal;
    result.step = *result.length + 1;
    result.explanation = "at move " + std::to_string(*result.step) + ", " + written.illegal;
  } else if (!is_solved(end, solver.goal())) {
    result.verdict = Verdict::not_solved;
    result.explanation = "after " + counted(written.moves.size(), "move") + " the board is " +
                         to_string(end) + ", not " + to_string(solver.goal());
    if (const std::optional<NamedGoal> other = recognise_goal(end)) {
      result.explanation += "; that is the " + std::string(name_of(*other)) + " goal";
      result.remedy = give(Setting::goal, std::string(name_of(*other)));
    }
  } else {
    grade_solution(solver, start, written.moves, notation, result);
    return result;
  }
  result.distance = known_distance(solver, start);
  if (!result.solvable) result.explanation += "; the board is unsolvable";
  if (written.convention && written.convention <= Convention::tile) {
    note_other_convention(solver, start, answer, notation.convention, result);
  }
  return result;
}

std::vector<GradedStep> grade_steps(const Solver& solver, const Board& start, const Grade& grade) {
  const SolverOptions& options = solver.options();
  const Deadline deadline(options.time_limit.value_or(default_time_limit), options.stop);
  // The moves before the first wasted one need no search.
  const int unwasted = grade.verdict == Verdict::optimal      ? grade.length.value_or(0)
                       : grade.verdict == Verdict::suboptimal ? grade.step.value_or(1) - 1
                                                              : 0;
  std::vector<GradedStep> steps(grade.moves.size());
  Board board = after_path(start, grade.moves, options.rules);
  // From the end, where an answer is usually nearest the goal and a search quickest.
  for (int made = static_cast<int>(steps.size()); made > 0; --made) {
    GradedStep& step = steps[made - 1];
    if (made <= unwasted) {
      step.distance = grade.distance.value() - made;
    } else if (solver.has_table() || !deadline.has_passed()) {
      step.distance = solver.distance_by(board, deadline);
    }
    step.move = grade.moves[made - 1];
    board.apply(step.move.reversed());
    step.tile = board.tile_moved_by(step.move);
  }
  return steps;
}

}  // namespace tilebase
