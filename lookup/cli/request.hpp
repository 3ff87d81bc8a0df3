// What tilebase-lookup was asked for, apart from the boards.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lookup/program/arguments.hpp"
#include "lookup/records/record_reader.hpp"
#include "tilebase/lookup/notation.hpp"
#include "tilebase/lookup/search.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::cli {

inline constexpr std::string_view lookup_name = "tilebase-lookup";

Syntax lookup_syntax();

struct Request {
  explicit Request(const Arguments& arguments);

  // The style of one record's moves.
  Notation notation_for(const Record& record) const {
    return {record.convention.value_or(notation.convention), notation.style};
  }

  // The goal for a start that has none of its own.
  Goal goal_for(const Board& start) const;

  Catalog catalog;
  SolverOptions solving;
  ReadOptions reading;
  Notation notation;
  std::optional<std::string> goal;
  std::vector<Method> methods;  // none: the table
  bool has_rules;
  bool has_order;
  bool rotate;
  Heuristic heuristic;
  std::uint64_t node_limit;
  int threads;
  bool json;
  bool distance_only;
  bool hints;
  bool count;
  bool all_paths;
  bool trace;
  bool all_boards;
};

// The solvers for the goals met lately. Each thread needs its own.
class Solvers {
 public:
  explicit Solvers(const Request& request) : request_(request) {}

  // The record must have a start. The result lasts until the next call.
  const Solver& of(const Record& record);

  // The command that would have spared a slow search, if there was one.
  const std::string& missing_table() const { return missing_table_; }

 private:
  const Solver& make(const Board& goal, Rules rules);

  const Request& request_;
  std::vector<std::unique_ptr<Solver>> made_;
  const Solver* usual_ = nullptr;  // for the last record that had no goal
  std::string missing_table_;
};

void note_missing_table(const std::string& command);

}  // namespace tilebase::cli
