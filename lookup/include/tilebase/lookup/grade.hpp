// Grades somebody's answer by replaying it: most boards have several optimal paths.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/notation.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase {

enum class Verdict : std::uint8_t {
  optimal,     // a shortest path, or a true claim that there is none
  suboptimal,  // a longer path
  valid,       // a path, where the optimum is out of reach
  illegal,     // a move cannot be made
  not_solved,  // legal moves that end elsewhere, or a false claim that there is no path
  error,       // an answer that cannot be read
};

inline constexpr std::array<std::string_view, 6> verdict_names{"optimal", "suboptimal", "valid",
                                                               "illegal", "not_solved", "error"};
constexpr std::string_view name_of(Verdict verdict) {
  return verdict_names[static_cast<int>(verdict)];
}

struct Grade {
  Verdict verdict = Verdict::error;
  bool solvable = true;
  std::optional<int> distance{};  // the optimum, if it is known
  std::optional<int> length{};    // the answer's legal moves; absent for a claim
  std::optional<int> step{};      // from 1: the illegal move, or the first wasted one
  std::string better{};           // a move for that step that wastes nothing
  bool solves_in_other_convention = false;
  std::string explanation{};  // one line for the answer's author
  Remedy remedy{};            // if the answer is right under another goal or convention
  Path moves{};               // the legal ones
  std::string graded{};       // the answer's text: of a reply, only the part that is marked
  std::optional<Convention> convention{};  // that its moves were read in, if it has any
  std::optional<Path> shorter{};           // if the answer is suboptimal: the best path found

  // The moves beyond the optimum, for an answer that solves the board.
  std::optional<int> excess() const {
    if (verdict > Verdict::suboptimal || !length || !distance) return std::nullopt;
    return *length - *distance;
  }
};

// Whose directions an answer may give: only those that the notation says, or the blank's or the
// tile's, whichever gets further.
enum class Accept : std::uint8_t { stated, either };

// What a front end's setting for moves calls Accept::either.
inline constexpr std::string_view either_convention = "either";

// In a reply that has reasoning too, the answer is the last part that is marked as one: by
// <answer>, \boxed, "Final answer:" or a closing code fence. Text that is no answer gets the
// verdict `error`. Throws InputError if the start does not have the goal's tiles.
Grade grade(const Solver& solver, const Board& start, std::string_view answer,
            Notation notation = {}, const BoardStyle& style = {}, Accept accept = Accept::stated);

struct GradedStep {
  Move move;
  Tile tile;                    // that it moves
  std::optional<int> distance;  // after it; absent if the board is unsolvable or time ran out
};

// One for each of the grade's moves. With no table, their searches share one time limit.
std::vector<GradedStep> grade_steps(const Solver& solver, const Board& start, const Grade& grade);

}  // namespace tilebase
