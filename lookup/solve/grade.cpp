#include "tilebase/lookup/grade.hpp"

#include <algorithm>
#include <utility>

#include "lookup/notation/move_reader.hpp"
#include "lookup/notation/reply.hpp"
#include "lookup/records/reply_list.hpp"
#include "lookup/text/characters.hpp"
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
  const std::string claim = "solves it in " + counted(moves.size(), "move");
  const bool is_looked_up = solver.has_table() && !solver.options().width;
  const Solution best = is_looked_up ? solver.solve(start).value() : solver.improve(start, moves);
  if (best.is_optimal()) result.distance = best.length();
  const bool beaten = best.path.size() < moves.size();
  if (beaten) result.shorter = best.path;
  if (!result.distance) {
    result.verdict = beaten ? Verdict::suboptimal : Verdict::valid;
    result.explanation = claim +
                         (beaten ? ", but " + std::to_string(best.length()) + " are enough"
                                 : "; a search could not tell whether that is optimal") +
                         "; the optimum is at least " + std::to_string(best.lower_bound);
  } else if (result.length == result.distance) {
    result.verdict = Verdict::optimal;
    result.explanation = claim + ", the fewest possible";
  } else {
    const int distance = *result.distance;
    result.verdict = Verdict::suboptimal;
    result.explanation = claim + ", " + std::to_string(moves.size() - distance) +
                         " more than the optimal " + std::to_string(distance);
    try {
      find_waste(solver, start, moves, distance, notation, result);
    } catch (const OutOfReach&) {
      if (!result.step) result.explanation += "; a search could not tell which was wasted";
    }
  }
}

bool solves(const Solver& solver, const Board& start, const WrittenAnswer& written) {
  return written.illegal.empty() &&
         is_solved(after_path(start, written.moves, solver.options().rules), solver.goal());
}

Convention other_than(Convention convention) {
  return convention == Convention::tile ? Convention::blank : Convention::tile;
}

// Directions that fail, read the other way round; nothing for any other answer.
std::optional<WrittenAnswer> reread(const Solver& solver, const Board& start, std::string_view text,
                                    const WrittenAnswer& written) try {
  if (!written.convention || written.convention > Convention::tile ||
      solves(solver, start, written))
    return std::nullopt;
  return read_answer(text, start, solver.options().rules, other_than(*written.convention));
} catch (const InputError&) {  // the length that it states is wrong
  return std::nullopt;
}

void explain_unread(Message message, std::string_view reply, Grade& result) {
  constexpr std::size_t fewest_spaces_in_prose = 5;
  if (result.graded == trimmed(reply) &&
      std::cmp_greater_equal(std::ranges::count_if(reply, is_space), fewest_spaces_in_prose)) {
    message.advice += std::string(message.advice.empty() ? "" : "; ") +
                      "in prose, mark the answer with <answer> tags or 'Final answer:'";
  }
  result.remedy = std::exchange(message.remedy, {});
  result.explanation = to_string(message);
}

void judge(const Solver& solver, const Board& start, const WrittenAnswer& written,
           Notation notation, Grade& result) {
  const bool is_empty =
      !written.claims_unsolvable && written.moves.empty() && written.illegal.empty();
  if (written.is_missing || (is_empty && !is_solved(start, solver.goal()))) {
    result.distance = known_distance(solver, start);
    result.verdict = Verdict::not_solved;
    if (!written.is_missing) result.length = 0;
    result.explanation = "there is no answer";
    return;
  }
  if (written.claims_unsolvable) {
    result.distance = known_distance(solver, start);
    result.verdict = result.solvable ? Verdict::not_solved : Verdict::optimal;
    result.explanation =
        result.solvable ? "the board is solvable" : "the board is indeed unsolvable";
    if (result.distance) result.explanation += ", in " + counted(*result.distance, "move");
    return;
  }
  result.length = static_cast<int>(written.moves.size());
  result.moves = written.moves;
  const Board end = after_path(start, written.moves, solver.options().rules);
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
    return;
  }
  result.distance = known_distance(solver, start);
  if (!result.solvable) result.explanation += "; the board is unsolvable";
}

}  // namespace

Grade grade(const Solver& solver, const Board& start, std::string_view answer, Notation notation,
            const BoardStyle& style, Accept accept) {
  require_same_tiles(start, solver.goal());
  const Rules rules = solver.options().rules;
  Grade result{.solvable = can_reach(start, solver.goal(), rules)};
  WrittenAnswer written;
  try {
    if (answer.size() > max_answer_bytes) throw InputError(too_long(max_answer_bytes));
    result.graded = marked_answer(one_reply(answer));
    written = read_answer(result.graded, start, rules, notation.convention, style);
  } catch (const InputError& error) {
    explain_unread(error.message(), answer, result);
    return result;
  }
  const std::optional<WrittenAnswer> other = reread(solver, start, result.graded, written);
  const bool other_solves = other && solves(solver, start, *other);
  if (accept == Accept::either && other &&
      (other_solves || other->moves.size() > written.moves.size())) {
    written = *other;
    notation.convention = other->convention.value();
  }
  result.convention = written.convention;
  if (written.is_missing) result.graded.clear();
  judge(solver, start, written, notation, result);
  if (accept == Accept::stated && other_solves) {
    const Convention convention = other_than(notation.convention);
    result.solves_in_other_convention = true;
    result.explanation +=
        "; it would solve the board if the directions were " + std::string(meaning_of(convention));
    result.remedy = give(Setting::moves, convention == Convention::tile ? "tile" : "blank");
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
