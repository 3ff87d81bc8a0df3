// The answer to one board, as text, JSON or a picture. Each function appends to `out`, and may
// print what has no bound as it goes.
#pragma once

#include <optional>
#include <string>

#include "lookup/cli/request.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/json.hpp"

namespace tilebase::cli {

// Returns exit_done, exit_no or exit_unproven. Throws OutOfReach if the one classroom search that
// was asked for stops at a limit.
ExitCode reply(const Question& question, std::string& out);

// The rest are its parts.

struct Answer {
  std::optional<Solution> solution;      // absent if the board is unsolvable
  std::optional<SearchResult> search{};  // if a classroom search gave it

  // A search that cannot promise so is not called optimal, even where it was lucky.
  bool is_optimal() const {
    return solution && solution->is_optimal() && (!search || search->optimal);
  }
};

// By the method that was asked for; for all of them, by the solver. A trace goes to `out`.
Answer answer_to(const Question& question, std::string& out);
Answer answer_by_search(const Question& question, Method method, std::string& out);

ExitCode reply_by_all_methods(const Question& question, std::string& out);
ExitCode reply_with_tree(const Question& question, std::string& out);

ExitCode code_for(const Question& question, const Answer& answer);
void write_question(const Question& question, Json& json);
void write_answer(const Question& question, const Answer& answer, Json& json);
void write_answer(const Question& question, const Answer& answer, std::string& out);
void write_counts(const Question& question, Method method, const SearchResult& result, Json& json);
void write_counts(const Question& question, Method method, const SearchResult& result,
                  std::string& out);

// For a person: the boards as they were understood, the verdict, and the path or why there is none.
void explain(const Question& question, const Answer& answer, std::string& out);

// A JSON value: the number, or "?".
inline auto tile_value(Tile tile) {
  return [tile](Json& json) { tile == any_tile ? json.value("?") : json.value(tile); };
}

// The start and each board after it, side by side.
void draw_boards(Board board, const Path& path, Rules rules, Notation notation, std::string& out);

// What is known of a path that is not all that was asked for; empty if it is.
std::string reservation_about(const Question& question, const Answer& answer);

// Both inversion counts, and the blank's rows where they matter.
std::string explain_parity(const Board& start, const Board& goal);

}  // namespace tilebase::cli
