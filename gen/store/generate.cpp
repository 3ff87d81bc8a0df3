#include "tilebase/gen/store/generate.hpp"

#include <algorithm>
#include <limits>

#include "tilebase/gen/store/atomic_file.hpp"
#include "tilebase/gen/store/block_maker.hpp"
#include "tilebase/gen/store/machine.hpp"
#include "tilebase/gen/store/plan.hpp"
#include "tilebase/gen/sweep/sweep.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase {
namespace {

void require_room(const Puzzle& puzzle, std::optional<Layout> layout,
                  double disk = std::numeric_limits<double>::infinity()) {
  require_room(puzzle.shape, puzzle.rules, layout, {static_cast<double>(available_memory()), disk});
}

void require_stored(const Puzzle& puzzle) {
  if (puzzle == puzzle_for(puzzle.goal(), puzzle.rules)) return;
  throw InputError("tables are made for stored puzzles only; get one from puzzle_for");
}

// `header` says which table it is; the rest is filled in.
Header sweep_and_write(Header header, const Space& space, const ByteSink& sink, Job& job) {
  const SweepResult swept = sweep(space, depth_code_for(header.puzzle.rules, header.layout), job);
  header.states = space.states();
  header.counts = swept.counts;
  const BlockMaker maker(header, space, swept, job.kernels());
  return write_table(
      header, [&](std::uint64_t block, Bytes& plain) { maker.make(block, plain); }, sink, job);
}

Header sweep_into(AtomicFile& file, const Header& kind, const Space& space, Job& job) {
  Header header = sweep_and_write(
      kind, space, [&](std::uint64_t offset, ByteView bytes) { file.write(offset, bytes); }, job);
  job.poll();
  file.commit();
  return header;
}

void require_room(const PatternRanking& ranking, double disk) {
  const auto states = static_cast<double>(ranking.states());
  constexpr double bytes_a_zone = 400;  // its two layouts' edges
  const Resources needed{
      states / 60 * 16 + bytes_a_zone * static_cast<double>(ranking.zones().size()),
      states / 8 + states / block_states * 8};
  const auto memory = static_cast<double>(available_memory());
  if (needed.memory <= memory && needed.disk <= disk) return;
  throw SystemError("a pattern of " + counted(ranking.tiles(), "tile") + " needs " +
                    in_units(needed.memory) + " of memory and " + in_units(needed.disk) +
                    " of disk, and " + in_units(memory) + " and " + in_units(disk) +
                    " are free; give --patterns smaller ones");
}

}  // namespace

std::vector<std::uint64_t> count_depths(const Puzzle& puzzle, Job& job) {
  require_room(puzzle, std::nullopt);
  return sweep(whole_space(puzzle), nullptr, job).counts;
}

Header generate_table(const Puzzle& puzzle, Layout layout, const std::filesystem::path& path,
                      Job& job) {
  require_stored(puzzle);
  // Opened first: a bad path should not cost a sweep, and an abandoned temporary may free the disk.
  AtomicFile file(path);
  require_room(puzzle, layout, static_cast<double>(available_disk(file.folder())));
  return sweep_into(file, {puzzle, layout}, whole_space(puzzle), job);
}

Header generate_pattern(const Puzzle& puzzle, CellSet pattern, const std::filesystem::path& path,
                        Job& job) {
  require_stored(puzzle);
  require_valid(puzzle, pattern);
  AtomicFile file(path);
  const PatternRanking ranking(puzzle.shape, count_of(pattern));
  require_room(ranking, static_cast<double>(available_disk(file.folder())));
  return sweep_into(file, {.puzzle = puzzle, .layout = Layout::compact, .pattern = pattern},
                    pattern_space(puzzle, pattern, ranking), job);
}

Bytes generate_in_memory(const Puzzle& puzzle, Layout layout, Job& job) {
  require_stored(puzzle);
  require_room(puzzle, layout);
  Bytes table;
  sweep_and_write({puzzle, layout}, whole_space(puzzle), memory_sink(table), job);
  return table;
}

}  // namespace tilebase
