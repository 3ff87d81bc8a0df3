// What tilebase-lookup was asked for, in the library's terms.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "lookup/cli/options.hpp"
#include "tilebase/lookup/tablebase.hpp"

namespace tilebase::cli {

// All but the boards.
struct Request {
  explicit Request(const Options& given);

  // For the record's own goal and rules, or else the options'. The record must have a start.
  Solver solver_for(const Record& record) const;

  // Says, for a solver that had to search, which tables would spare that.
  void note_missing_tables(const Solver& solver) const;

  const Options& options;
  Tablebase tablebase;
  ReadOptions reading;
  WrittenGoal goal;
  SolverOptions solving;
  Notation notation;
};

// One board, with all that is needed to answer it.
struct Question {
  Rules rules() const { return solver.options().rules; }
  std::string meaning() const { return std::string(meaning_of(request.notation.convention)); }
  std::string moves(std::span<const Move> path) const {
    return to_string(start, path, rules(), request.notation);
  }

  // Appends the same. The boards of a long path are printed as they come.
  void write_moves(std::span<const Move> path, std::string& out) const;

  const Request& request;
  const Solver& solver;
  const Board& start;
  bool in_batch;  // then text is one line a board
};

}  // namespace tilebase::cli
