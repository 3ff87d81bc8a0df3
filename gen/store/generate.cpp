#include "tilebase/gen/store/generate.hpp"

#include <algorithm>
#include <limits>

#include "tilebase/gen/store/atomic_file.hpp"
#include "tilebase/gen/store/block_maker.hpp"
#include "tilebase/gen/store/machine.hpp"
#include "tilebase/gen/store/plan.hpp"
#include "tilebase/gen/sweep/sweep.hpp"

namespace tilebase {
namespace {

void require_room(const Puzzle& puzzle, std::optional<Layout> layout,
                  double disk = std::numeric_limits<double>::infinity()) {
  require_room(puzzle.shape, puzzle.rules, layout, {static_cast<double>(available_memory()), disk});
}

Header sweep_and_write(const Puzzle& puzzle, Layout layout, const ByteSink& sink, Job& job) {
  if (puzzle != puzzle_for(puzzle.goal(), puzzle.rules)) {
    throw InputError("tables are made for stored puzzles only; get one from puzzle_for");
  }
  const Space space = whole_space(puzzle);
  const SweepResult swept = sweep(space, depth_code_for(puzzle.rules, layout), job);
  const Header header{puzzle, layout, space.states(), swept.counts};
  const BlockMaker maker(header, space, swept, job.kernels());
  return write_table(
      header, [&](std::uint64_t block, Bytes& plain) { maker.make(block, plain); }, sink, job);
}

}  // namespace

std::vector<std::uint64_t> count_depths(const Puzzle& puzzle, Job& job) {
  require_room(puzzle, std::nullopt);
  return sweep(whole_space(puzzle), nullptr, job).counts;
}

Header generate_table(const Puzzle& puzzle, Layout layout, const std::filesystem::path& path,
                      Job& job) {
  // Opened first: a bad path should not cost a sweep, and an abandoned temporary may free the disk.
  AtomicFile file(path);
  require_room(puzzle, layout, static_cast<double>(available_disk(file.folder())));
  Header header = sweep_and_write(
      puzzle, layout, [&](std::uint64_t offset, ByteView bytes) { file.write(offset, bytes); },
      job);
  job.poll();
  file.commit();
  return header;
}

Bytes generate_in_memory(const Puzzle& puzzle, Layout layout, Job& job) {
  require_room(puzzle, layout);
  Bytes table;
  sweep_and_write(puzzle, layout, memory_sink(table), job);
  return table;
}

}  // namespace tilebase
