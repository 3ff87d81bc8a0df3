// What a question comes to, as a value that knows nothing of how it will be written.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lookup/cli/request.hpp"
#include "lookup/program/program.hpp"
#include "tilebase/lookup/grade.hpp"

namespace tilebase::cli {

struct MethodRun {
  Method method;
  Heuristic heuristic;
  SearchResult result;
};

// Of solving. Each part is there only if it was asked for.
struct Answer {
  bool solvable = false;
  // If it is proven. A search that cannot promise the shortest path gives none, even if it is
  // lucky.
  std::optional<int> distance{};
  std::optional<Solution> solution{};
  std::optional<Rank> rank{};
  std::vector<MethodRun> runs{};
  std::optional<std::vector<Hint>> hints{};
  std::optional<std::uint64_t> paths{};
  bool lists_paths = false;   // they are too many to hold: see list_paths
  bool is_cut_short = false;  // time ran out during the hints or the paths
};

// Of a search that is to be drawn. One that stopped at a limit has a tree too.
struct SearchTree {
  std::string graph;
  MethodRun run;
};

// Of check.
struct Marks {
  Grade grade;
  std::vector<GradedStep> steps{};
};

// Of improve.
struct Improved {
  Path given;
  Improvement best;
};

// Of apply.
struct Applied {
  Path path;
  Board end;
  std::optional<bool> solved{};  // if a goal was given
};

// Of a record that is bad, or whose search reached its limit.
struct Failure {
  std::string message;
  ExitCode code;
  std::optional<MethodRun> run{};       // for --stats
  std::optional<std::string> graded{};  // the text that check could not read
};

// invert and simplify give a WrittenPath.
using Result = std::variant<Answer, SearchTree, Marks, Improved, Applied, WrittenPath, Failure>;

using Trace = std::function<void(const TracedState&)>;

// `trace` hears of a search's nodes, if they were asked for. Throws InputError for a bad question,
// and OutOfReach if a search has nothing to show.
Result ask(const Question& question, const Trace& trace);

// Visits every path that --all asks for, or marks the answer as cut short.
void list_paths(const Question& question, Answer& answer,
                const std::function<void(const Path&)>& visit);

// Whether the path is optimal, but not shown to be the first in the --order that was given.
bool misses_order(const Question& question, const Answer& answer);

// For a question that came alone. Throws OutOfReach for the tree of a search that stopped.
ExitCode exit_code_of(const Question& question, const Result& result);

}  // namespace tilebase::cli
