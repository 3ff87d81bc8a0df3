// Work on a whole puzzle: drawing boards from it, and making its tables.
#include <algorithm>

#include "puzzle.hpp"
#include "tilebase/gen/census.hpp"

using namespace tilebase;
using namespace tilebase::c;

namespace {

std::vector<RatedBoard> draw(const Call& call, int depth, std::uint64_t seed, std::size_t count) {
  SampleOptions options{.count = count, .seed = seed, .with_distances = false};
  if (depth != TILEBASE_NONE) {
    if (depth < 0) throw InputError("a depth is 0 or more, or TILEBASE_NONE for any");
    options.max_depth = options.min_depth = depth;
  }
  if (call.options.time_limit) options.time_limit = *call.options.time_limit;
  if (count == 0) return {};
  Job job(call.job_options());
  return sample(call.puzzle.goal, call.puzzle.rules, call.puzzle.tablebase, options, job);
}

}  // namespace

tilebase_status tilebase_random(tilebase_puzzle* puzzle, int32_t depth, uint64_t seed,
                                tilebase_board** board, tilebase_error* error) {
  return answer(puzzle, board, "board", error, [&](const Call& call) {
    return result_of(depth == TILEBASE_NONE
                         ? random_board(call.puzzle.goal, call.puzzle.rules, seed)
                         : draw(call, depth, seed, 1).at(0).board);
  });
}

tilebase_status tilebase_sample(tilebase_puzzle* puzzle, int32_t depth, uint64_t seed, size_t count,
                                uint16_t* cells, tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    if (count > 0) required(cells, "cells");
    for (const RatedBoard& drawn : draw(call, depth, seed, count)) {
      cells =
          std::transform(drawn.board.tiles().begin(), drawn.board.tiles().end(), cells, cell_of);
    }
  });
}

tilebase_status tilebase_prepare(tilebase_puzzle* puzzle, int32_t* ready, tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    const bool has_tables = call.solver(call.puzzle.goal).make_tables();
    call.throw_if_cancelled();
    if (ready != nullptr) *ready = has_tables ? 1 : 0;
  });
}

tilebase_status tilebase_generate(tilebase_puzzle* puzzle, const char* layout, const char* patterns,
                                  tilebase_error* error) {
  return run(puzzle, error, [&](const Call& call) {
    GenerateOptions options{.rules = call.puzzle.rules,
                            .folder = call.puzzle.tablebase.catalog().folder(),
                            .job = call.job_options()};
    if (options.folder.empty()) {
      throw InputError(
          Message{"this puzzle has no folder for tables", "name one to tilebase_open"});
    }
    if (layout != nullptr) options.layout = choice_of<Encoding>("layout", layout, encoding_names);
    if (patterns != nullptr) options.patterns = patterns;
    options.job.on_progress = [&](const Progress& made) { call.puzzle.report_making(made); };
    generate(call.puzzle.goal, options);
    call.puzzle.report(TILEBASE_MAKING_TABLES, 1);
  });
}
