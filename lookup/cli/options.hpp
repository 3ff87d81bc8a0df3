// The command line of tilebase-lookup.
#pragma once

#include <array>
#include <string_view>

#include "lookup/program/common_options.hpp"
#include "tilebase/lookup/grade.hpp"
#include "tilebase/lookup/search.hpp"

namespace tilebase::cli {

inline constexpr std::string_view lookup_name = "tilebase-lookup";

enum class Command : std::uint8_t { solve, check, improve, apply, invert, simplify };

enum class Format : std::uint8_t { text, json, csv, svg, dot, html };

// What --method chooses: the solver, one textbook search, several side by side, or no search at
// all.
enum class Approach : std::uint8_t { solver, search, comparison, rotation };

struct Options {
  Command command = Command::solve;
  std::vector<std::string> words;  // after the command

  std::optional<std::string> goal;
  std::optional<Rules> rules;
  std::optional<std::vector<Tile>> lock;

  std::optional<std::string> file;
  std::optional<std::string> key;
  std::optional<Shape> shape;
  std::optional<Form> input;
  bool pairs = false;
  ReadingChoice reading;

  Format format = Format::text;
  std::optional<std::string> output;
  std::optional<std::string> totals;
  std::optional<Convention> moves;
  Accept accept = Accept::stated;
  std::optional<Style> style;
  std::optional<MoveOrder> order;
  bool distance = false;
  bool hints = false;
  bool count = false;
  bool all = false;
  std::optional<int> within;
  bool stats = false;
  bool boards = false;
  bool steps = false;

  Approach approach = Approach::solver;
  std::vector<Method> methods;
  std::vector<Heuristic> heuristics;  // at least one
  bool has_all_heuristics = false;    // then one that a board cannot have is left out
  std::optional<double> weight;
  std::optional<GoalTest> goal_test;
  std::optional<TieBreak> tie_break;
  std::optional<std::uint64_t> node_limit;
  bool trace = false;

  std::optional<double> time_limit;
  std::optional<int> width;
  std::optional<std::string> patterns;
  std::optional<int> threads;
  CatalogChoice catalog;
};

// Nothing if it has printed help. Throws InputError for an option that the others would leave with
// nothing to do.
std::optional<Options> parse_options(std::span<char*> command_line);

}  // namespace tilebase::cli
