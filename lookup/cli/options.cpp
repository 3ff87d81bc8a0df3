#include "lookup/cli/options.hpp"

namespace tilebase::cli {
namespace {

constexpr Usage usage{
    .program = lookup_name,
    .summary = "Optimal answers for sliding-tile puzzles.",
    .commands =
        R"(  tilebase-lookup START [GOAL]          the fewest moves, and the boards along the way
  tilebase-lookup --file FILE           every board in a file, or on standard input
  tilebase-lookup check START ANSWER    grade an answer
  tilebase-lookup                       ask for boards
)",
    .examples = R"(  tilebase-lookup 283104765 spiral
  tilebase-lookup '[[8,6,7],[2,5,4],[3,0,1]]' --distance
  tilebase-lookup check '1 2 3/4 5 6/0 7 8' RR
)",
    .more_commands =
        R"(  tilebase-lookup check --file FILE     grade CSV or JSON lines that have a board and an answer
)",
    .notes = R"(Exit status:
  0 done, 1 no, 2 bad input, 3 a table or the system failed, 4 not proven shortest.
)"};

}  // namespace

Options::Options() : CommandLine(usage) {}

void Options::refuse_clashes() const {
  if (distance) forbid({json, hints, count, all, trace, boards, moves, style}, "--distance");
  if (json) forbid({boards}, "--json");
  if (pairs) forbid({goal}, "--pairs");
  if (moves && *moves > Convention::tile) forbid({style}, "moves that are not directions");
  if (way() == Way::table) {
    forbid({trace, heuristic, node_limit}, "an answer from a table (see --method)");
    if (distance) forbid({order}, "--distance");
    return;
  }
  const std::string context = "--method " + std::string(way_names[static_cast<int>(way())]);
  forbid({hints, count, all}, context);
  if (way() == Way::bfs || way() == Way::iddfs) forbid({heuristic}, context);
  if (way() == Way::all) forbid({trace, distance}, context);
  if (way() == Way::rotate) forbid({trace, heuristic, node_limit, order, time_limit}, context);
}

}  // namespace tilebase::cli
