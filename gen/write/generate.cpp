#include "gen/write/generate.hpp"

#include <string>

#include "gen/plan/plan.hpp"
#include "gen/sweep/sweep.hpp"
#include "gen/write/atomic_file.hpp"
#include "gen/write/block_maker.hpp"
#include "gen/write/checkpoint.hpp"
#include "lookup/os/machine.hpp"
#include "lookup/table/block_reader.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase {
namespace {

void require_stored(const Puzzle& puzzle) {
  if (puzzle == puzzle_for(puzzle.goal(), puzzle.rules)) return;
  throw InputError("tables are made for stored puzzles only; get one from puzzle_for");
}

void require_alone(const Job& job, const std::string& what) {
  if (job.peers().count() > 1) throw InputError(what + " is not split among ranks; use one");
}

// A job is named as its table is by default.
std::string job_name(const Header& kind) {
  const std::filesystem::path file = kind.pattern != 0
                                         ? pattern_file_name(kind.puzzle, kind.pattern)
                                         : table_file_name(kind.puzzle, kind.layout);
  return file.stem().string();
}

std::string count_name(const Puzzle& puzzle) {
  const std::string table = job_name({puzzle, Encoding::full});
  return table.substr(0, table.rfind('-')) + "-counts";
}

void tidy_checkpoints(const std::string& name, const Job& job) {
  if (job.peers().is_first()) remove_unfinished_checkpoints(job.checkpoints().folder, name);
}

// `header` says which table it is; the rest is filled in.
Header write_swept(Header header, const Space& space, const SweepResult& swept,
                   const ByteSink& sink, Job& job) {
  header.states = space.states();
  header.counts = swept.counts;
  BlockMaker maker(header, space, swept, job.kernels());
  return write_table(
      header, maker.stretches(), [&](std::uint32_t stretch) { return maker.prepare(stretch, job); },
      [&](std::uint64_t block, Bytes& plain) { maker.make(block, plain); }, sink, job);
}

// `disk` is what the table will take, which checkpoints beside it must leave free.
Header sweep_into(AtomicFile& file, const Header& kind, const Space& space, double disk, Job& job) {
  std::error_code absent;
  const bool beside = std::filesystem::equivalent(file.folder(), job.checkpoints().folder, absent);
  Checkpoints checkpoints(space, job_name(kind), job,
                          beside ? static_cast<std::uint64_t>(disk) : 0);
  Header header = write_swept(
      kind, space, checkpoints.sweep(depth_code_for(kind.puzzle.rules, kind.layout)),
      [&](std::uint64_t offset, ByteView bytes) { file.write(offset, bytes); }, job);
  job.poll();
  file.commit();
  if (job.peers().is_first()) remove_checkpoint(job.checkpoints().folder, job_name(kind));
  return header;
}

double disk_for(const PatternRanking& ranking) {
  const auto states = static_cast<double>(ranking.states());
  return states / 8 + states / block_states * 8;
}

void require_room(const PatternRanking& ranking, double disk) {
  const auto states = static_cast<double>(ranking.states());
  constexpr double bytes_a_zone = 400;  // its two layouts' edges
  const Resources needed{
      states / 60 * 16 + bytes_a_zone * static_cast<double>(ranking.zones().size()),
      disk_for(ranking)};
  const auto memory = static_cast<double>(available_memory());
  if (needed.memory <= memory && needed.disk <= disk) return;
  throw SystemError("a pattern of " + counted(ranking.tiles(), "tile") + " needs " +
                    in_units(needed.memory) + " of memory and " + in_units(needed.disk) +
                    " of disk, and " + in_units(memory) + " and " + in_units(disk) +
                    " are free; give --patterns smaller ones");
}

}  // namespace

std::vector<std::uint64_t> count_depths(const Puzzle& puzzle, Job& job) {
  require_room(puzzle, std::nullopt, {}, job.peers());
  const Space space = whole_space(puzzle);
  tidy_checkpoints(count_name(puzzle), job);
  return Checkpoints(space, count_name(puzzle), job).sweep(nullptr).counts;
}

void remove_count_checkpoint(const Puzzle& puzzle, const std::filesystem::path& folder) {
  remove_checkpoint(folder, count_name(puzzle));
}

Header generate_table(const Puzzle& puzzle, Encoding layout, const std::filesystem::path& path,
                      Job& job) {
  require_stored(puzzle);
  tidy_checkpoints(job_name({puzzle, layout}), job);
  // Opened first: a bad path should not cost a sweep, and an abandoned temporary may free the disk.
  AtomicFile file(path, job.peers());
  require_room(puzzle, layout, file.folder(), job.peers());
  return sweep_into(file, {puzzle, layout}, whole_space(puzzle),
                    resources_needed(puzzle.shape, puzzle.rules, layout).disk, job);
}

Header generate_pattern(const Puzzle& puzzle, CellSet pattern, const std::filesystem::path& path,
                        Job& job) {
  require_stored(puzzle);
  require_valid(puzzle, pattern);
  require_alone(job, "a pattern table");
  const Header kind{.puzzle = puzzle, .layout = Encoding::compact, .pattern = pattern};
  tidy_checkpoints(job_name(kind), job);
  AtomicFile file(path);
  const PatternRanking ranking(puzzle.shape, count_of(pattern));
  require_room(ranking, static_cast<double>(available_disk(file.folder())));
  return sweep_into(file, kind, pattern_space(puzzle, pattern, ranking), disk_for(ranking), job);
}

Bytes generate_in_memory(const Puzzle& puzzle, Encoding layout, Job& job) {
  require_stored(puzzle);
  require_alone(job, "a table in memory");
  require_room(puzzle, layout, {}, job.peers());
  const Space space = whole_space(puzzle);
  Bytes table;
  write_swept({puzzle, layout}, space, sweep(space, depth_code_for(puzzle.rules, layout), job),
              memory_sink(table), job);
  return table;
}

}  // namespace tilebase
