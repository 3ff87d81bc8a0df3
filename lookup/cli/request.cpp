#include "lookup/cli/request.hpp"

#include "lookup/cli/search_watch.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

ReadOptions reading_of(const Options& options) {
  ReadOptions reading = options.reading.options();
  reading.form = options.input.value_or(Form::automatic);
  reading.style.shape = options.shape;
  reading.style.locked = options.lock.value_or(std::vector<Tile>{});
  reading.pairs = options.pairs;
  reading.goal_is_given = options.goal.has_value();
  reading.rules_are_given = options.rules.has_value();
  reading.convention_is_given = options.moves || options.accept == Accept::either;
  return reading;
}

}  // namespace

Request::Request(const Options& given)
    : options(given),
      tablebase(options.catalog.options()),
      reading(reading_of(options)),
      goal(options.goal.value_or("standard"), reading.style),
      solving{.rules = options.rules.value_or(Rules::single),
              .order = options.order.value_or(default_order),
              .time_limit = options.time_limit,
              .threads = options.threads.value_or(0),
              .width = options.width,
              .patterns = options.patterns,
              .needs_first_path = options.order.has_value()},
      notation{options.moves.value_or(Convention::blank), options.style.value_or(Style::letters)} {
  reading.style = goal.style();
  watch_searches(solving);
}

Board Request::goal_for(const Record& record) const {
  const Board& start = record.start.value();
  Board board = record.goal ? tilebase::goal_for(*record.goal, start) : goal.for_start(start);
  require_same_tiles(start, board);
  return board;
}

Solver Request::solver_for(const Record& record) const {
  SolverOptions own = solving;
  own.rules = record.rules.value_or(solving.rules);
  return tablebase.solver(goal_for(record), own);
}

bool Request::streams() const {
  return options.command == Command::solve &&
         (options.all || options.trace || notation.convention == Convention::boards);
}

void Question::append_moves(std::span<const Move> path, std::string& out) const {
  const Notation names = notation();
  if (names.convention != Convention::boards)
    return append_path(start(), path, rules(), names, out);
  Board board = start();
  for (const Move& move : path) {
    if (&move != path.data()) out += " -> ";
    append_path(board, {&move, 1}, rules(), names, out);
    board.apply(move);
    print_if_due(out);
  }
}

void Question::print_if_due(std::string& out) const {
  if (!in_batch || request.streams()) print_if_long(out);
}

}  // namespace tilebase::cli
