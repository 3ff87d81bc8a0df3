// What tilebase-lookup was asked for, in the library's terms.
#pragma once

#include <span>
#include <string>

#include "lookup/cli/options.hpp"
#include "tilebase/lookup/tablebase.hpp"

namespace tilebase::cli {

// All but the boards.
struct Request {
  explicit Request(const Options& given);

  // The commands on moves do not.
  bool needs_solver() const { return options.command <= Command::improve; }

  // The record's own, or else the options'. The record must have a start.
  Board goal_for(const Record& record) const;
  Solver solver_for(const Record& record) const;

  // Whether one answer's text has no bound, and so must be printed as it is written.
  bool streams() const;

  const Options& options;
  Tablebase tablebase;
  ReadOptions reading;
  WrittenGoal goal;
  SolverOptions solving;
  Notation notation;
};

// One record, with all that is needed to answer it. Its `wanted` field has any moves.
struct Question {
  const Options& options() const { return request.options; }
  const Board& start() const { return record.start.value(); }
  Rules rules() const { return record.rules.value_or(request.solving.rules); }

  // A record that has moves may say how they are named.
  Notation notation() const {
    if (options().command == Command::solve || !record.convention) return request.notation;
    return {*record.convention, request.notation.style};
  }

  std::string moves(std::span<const Move> path) const {
    return to_string(start(), path, rules(), notation());
  }

  // Appends the same. The boards of a long path are printed as they come.
  void append_moves(std::span<const Move> path, std::string& out) const;

  // Prints and clears a long text, unless earlier records may still be waiting to be printed.
  void print_if_due(std::string& out) const;

  const Request& request;
  const Record& record;
  const Solver* solver;  // null for a bad record, and unless the request needs one
  bool in_batch;         // then text is one line a board
};

}  // namespace tilebase::cli
