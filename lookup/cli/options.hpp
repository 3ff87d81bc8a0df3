// The command line of tilebase-lookup.
#pragma once

#include <array>
#include <string_view>

#include "lookup/program/common_options.hpp"
#include "tilebase/lookup/search.hpp"

namespace tilebase::cli {

inline constexpr std::string_view lookup_name = "tilebase-lookup";

// The classroom searches first, in the order of Method.
enum class Way : std::uint8_t { bfs, iddfs, astar, idastar, dfs, ucs, greedy, all, rotate, table };
inline constexpr std::array<std::string_view, 10> way_names{
    "bfs", "iddfs", "astar", "idastar", "dfs", "ucs", "greedy", "all", "rotate", "table"};
static_assert(std::equal(method_names.begin(), method_names.end(), way_names.begin()));

enum class Format : std::uint8_t { text, json, csv, svg, dot };
inline constexpr std::array<std::string_view, 5> output_names{"text", "json", "csv", "svg", "dot"};

// The first word of the command line, or none.
enum class Command : std::uint8_t { check, apply, invert, simplify, solve };
inline constexpr std::array<std::string_view, 4> command_names{"check", "apply", "invert",
                                                               "simplify"};

struct Options : CommandLine {
  Options();

  // Throws InputError for an option that the others would leave with nothing to do.
  void refuse_clashes() const;

  Command command() const;
  Format form() const { return json ? Format::json : format.value_or(Format::text); }
  Way way() const { return method.value_or(Way::table); }
  std::optional<Method> classroom_method() const {
    return way() < Way::all ? std::optional(static_cast<Method>(way())) : std::nullopt;
  }

  Option<std::string> goal = goal_option(*this);
  Option<Rules> rules = rules_option(*this);
  Option<Shape> shape{
      *this,
      {"--shape", "ROWSxCOLS", "the shape of a board that is written as a flat list", Page::first},
      parsed_by(parse_shape)};
  Flag distance{*this,
                {"--distance", "", "print only the distance: -1 if unsolvable, ? if not proven",
                 Page::first}};
  Flag json = json_option(*this);
  Option<Convention> moves{
      *this,
      {"--moves", "KIND", "name moves for the blank (the default) or the tile; numbers; boards",
       Page::first},
      one_of<Convention>(convention_names)};
  Flag hints{
      *this,
      {"--hints", "", "every legal move with the distance after it, best first", Page::first}};
  Option<Format> format{*this,
                        {"--format", "FORMAT",
                         "text, json, csv (with the input's columns), svg, or dot for a --trace"},
                        one_of<Format>(output_names)};
  Flag steps{*this, {"--steps", "", "for check: each move, with the distance after it"}};
  Option<Style> style{
      *this,
      {"--style", "STYLE", "letters (the default), lower, words, arrows, chinese or runs"},
      one_of<Style>(style_names)};
  Option<MoveOrder> order{
      *this,
      {"--order", "LURD", "which optimal path comes first, by the blank's directions"},
      parsed_by(parse_order)};
  Flag count{*this, {"--count", "", "how many optimal paths there are"}};
  Flag all{*this, {"--all", "", "list every optimal path"}};
  Flag boards{*this, {"--boards", "", "draw the boards along the way, however many"}};
  Option<std::string> file{*this, {"--file", "FILE", "answer every board in the file"}, as_text};
  Option<Form> input{
      *this,
      {"--input", "FORM", "the file's form: lines, ids, grids, csv or json (default: auto)"},
      one_of<Form>(form_names)};
  Flag pairs{*this, {"--pairs", "", "the file's boards alternate: start, goal"}};
  ReadingChoice reading{*this};
  Option<double> time_limit{*this,
                            {"--time-limit", "SECONDS",
                             "for each search (default: 10, or none for a --method; 0 is none)"},
                            as_seconds};
  Option<Way> method{
      *this,
      {"--method", "NAME",
       "with no table: bfs, iddfs, astar, idastar, all (those four), dfs, ucs, greedy, rotate"},
      one_of<Way>(way_names)};
  Option<Heuristic> heuristic{
      *this,
      {"--heuristic", "NAME",
       "misplaced, manhattan (the default), linear-conflict, euclidean or nilsson"},
      one_of<Heuristic>(heuristic_names)};
  Option<GoalTest> goal_test{
      *this,
      {"--goal-test", "WHEN", "notice the goal on generate (the default for bfs) or expand"},
      one_of<GoalTest>(goal_test_names)};
  Option<TieBreak> tie_break{
      *this,
      {"--tie-break", "RULE",
       "among equal priorities: fifo, lifo, deepest (the default for astar), shallowest"},
      one_of<TieBreak>(tie_break_names)};
  Flag trace{*this, {"--trace", "", "list each state that the search generates"}};
  Option<std::uint64_t> node_limit{
      *this,
      {"--node-limit", "N", "stop a --method after this many states (default: 300000000)"},
      whole_number(1)};
  Option<int> threads = threads_option(*this);
  CatalogChoice catalog{*this};
};

}  // namespace tilebase::cli
