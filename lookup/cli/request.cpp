#include "lookup/cli/request.hpp"

#include "lookup/cli/search_watch.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

ReadOptions reading_of(const Options& options) {
  ReadOptions reading = options.reading.options();
  reading.form = options.input.value_or(Form::automatic);
  reading.style.shape = options.shape.value();
  reading.pairs = static_cast<bool>(options.pairs);
  reading.goal_is_given = static_cast<bool>(options.goal);
  return reading;
}

}  // namespace

Request::Request(const Options& given)
    : options(given),
      tablebase(options.catalog.options()),
      reading(reading_of(options)),
      goal(options.goal.value_or("standard"), reading.style),
      solving{options.rules.value_or(Rules::single), options.order.value_or(default_order),
              options.time_limit.value(), options.threads.value_or(0)},
      notation{options.moves.value_or(Convention::blank), options.style.value_or(Style::letters)} {
  reading.style = goal.style();
  watch_searches(solving);
}

Solver Request::solver_for(const Record& record) const {
  const Board& start = record.start.value();
  const Board board =
      record.goal ? goal_board(*record.goal, start.shape()) : goal.on(start.shape());
  require_same_tiles(start, board);
  SolverOptions own = solving;
  own.rules = record.rules.value_or(solving.rules);
  return tablebase.solver(board, own);
}

void Request::note_missing_tables(const Solver& solver) const {
  const Remedy remedy = solver.missing_tables();
  if (remedy.choices.empty() || options.way() != Way::table) return;
  print_aside("note: there is no table for this puzzle yet; for fast answers, " +
              in_program_terms(remedy) + "\n");
}

void Question::write_moves(std::span<const Move> path, std::string& out) const {
  if (request.notation.convention != Convention::boards) {
    return append_path(start, path, rules(), request.notation, out);
  }
  Board board = start;
  for (const Move& move : path) {
    if (&move != path.data()) out += " -> ";
    append_path(board, {&move, 1}, rules(), request.notation, out);
    board.apply(move);
    print_if_long(out);
  }
}

}  // namespace tilebase::cli
