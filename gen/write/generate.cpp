#include "tilebase/gen/generate.hpp"

#include <algorithm>
#include <cmath>

#include "gen/plan/plan.hpp"
#include "gen/write/block_maker.hpp"
#include "gen/write/checkpoint.hpp"
#include "gen/write/disk_sweep.hpp"
#include "gen/write/places.hpp"
#include "gen/write/shared_file.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "lookup/table/checkpoint_name.hpp"
#include "lookup/table/missing.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// Makes the folders that were asked for: a slip in a name should not wait ten minutes to be found.
Places prepared(const TablePlan& table, const GenerateOptions& options) {
  Places places(table, options);
  if (table.encoding && places.table != options.path) create_folder(places.table.parent_path());
  for (const fs::path& folder :
       {options.resumable ? options.job.checkpoints.folder : fs::path(), options.scratch}) {
    if (folder.empty()) continue;
    create_folder(folder);
    if (access(folder.c_str(), W_OK) != 0) throw_system_error("write in", folder);
  }
  return places;
}

std::string why_patterns(const std::vector<TablePlan>& tables, Shape shape) {
  const std::string whole = "The whole " + to_string(shape) + " puzzle would take " +
                            in_units(Extent({shape}).states / 8) + " even at one bit a state. ";
  return (shape.cells() > max_table_cells ? whole : "") + "These are " +
         std::to_string(tables.size()) +
         " pattern databases: each holds the moves that some of the tiles need, and a lookup " +
         (tables.front().pattern != 0 ? "adds them up" : "takes the greatest") +
         " to guide a search that is still optimal.";
}

// So that the last table of a set is not refused after minutes spent on the first.
void require_room_for_set(std::vector<TablePlan> tables, const GenerateOptions& options) {
  double replaced = 0;
  FreeRoom room;
  for (TablePlan& table : tables) {
    const Places places = prepared(table, options);
    AtomicFile::remove_abandoned(places.table);
    if (std::error_code absent; fs::is_regular_file(places.table, absent))
      replaced += table.needed.disk;
    room = places.room(no_peers);
    table = fitted(table, options.memory, room);
  }
  require_room(tables, {room.free.memory, room.free.disk + replaced});
}

// Nobody asked for a table of something else to be replaced, unless they named its file.
void require_replaceable(const TablePlan& table, const fs::path& path, bool was_named) {
  require_no_checkpoint(path);
  if (std::error_code absent; was_named || !fs::is_regular_file(path, absent)) return;
  Header old;
  try {
    old = TableFile(path).header();
  } catch (const TableError&) {
    return;  // generating is the remedy for a damaged one
  }
  if (old.puzzle == table.puzzle && old.pattern == table.pattern && old.encoding == table.encoding)
    return;
  throw TableError(
      {path.string() + " is not the table that its name says, and this would destroy it",
       "move or delete it"});
}

// The work is in proportion to the bytes, and four fifths of a table's is its sweep.
double overall_fraction(const std::vector<TablePlan>& tables, std::size_t made,
                        const Progress& progress) {
  if (!tables[made].encoding) return progress.fraction;
  const double own =
      progress.phase == "sweep" ? 0.8 * progress.fraction : 0.8 + 0.2 * progress.fraction;
  double done = 0;
  double total = 0;
  for (std::size_t at = 0; at < tables.size(); ++at) {
    if (at == made) done = total + own * tables[at].needed.disk;
    total += tables[at].needed.disk;
  }
  return done / total;
}

// The least ranks are those of the same boards, however the sweep was run.
std::vector<Board> boards_of(const std::vector<Rank>& ranks, const Board& goal, Rules rules) {
  const Reduction reduction(goal, rules);
  const ClassRanking ranking(reduction.puzzle());
  std::vector<Rank> numbers;
  numbers.reserve(ranks.size());
  for (const Rank rank : ranks) numbers.push_back(ranking.number(ranking.unrank(rank)));
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  numbers.resize(std::min(numbers.size(), max_deepest));

  std::vector<Board> boards;
  boards.reserve(numbers.size());
  for (const Rank number : numbers)
    boards.push_back(reduction.to_own(ranking.board_of(ranking.numbered(number))));
  return boards;
}

SweepResult swept_on_disk(const TablePlan& table, const Space& space, DepthCode code,
                          const Places& places, const FreeRoom& room, Job& job) {
  const bool saves = !places.checkpoint.empty();
  if (std::error_code absent;
      saves && room.scratch_used == 0 && fs::exists(places.checkpoint, absent)) {
    throw SystemError({"the checkpoint " + places.checkpoint.string() +
                           " is of a sweep in memory, and going on from it needs " +
                           in_units(with_figures(table).needed.memory),
                       "allow that much, or move or delete it to start from the beginning",
                       {},
                       Code::no_room});
  }
  create_folder(room.scratch_folder);
  job.note("using " + in_units(table.needed.memory) + " of memory, and up to about " +
           in_units(table.scratch_bytes) + " of disk in " + room.scratch_folder.string());
  return sweep_on_disk(space, code, deepest_ranks(table),
                       {.file = places.scratch,
                        .is_kept = saves && !std::isinf(job.options().checkpoints.every.count()),
                        .memory = table.needed.memory - memory_besides_pages(table),
                        .disk = table.scratch_bytes},
                       job);
}

// It fits `table` to the machine.
Generated carry_out(const Board& goal, TablePlan& table, const Places& places,
                    std::optional<std::uint64_t> memory, Job& job) {
  // What killed runs left is removed first, since that may free the disk. Opening the file does so
  // for the table, and also finds a bad path before it has cost a sweep.
  const fs::path& checkpoint = places.checkpoint;
  if (job.peers().is_first() && !checkpoint.empty()) AtomicFile::remove_abandoned(checkpoint);
  std::optional<SharedFile> file;
  if (table.encoding) file.emplace(places.table, job.peers());
  const FreeRoom room = places.room(job.peers());
  table = fitted(table, memory, room);
  require_room({table}, room.free);

  const Space space = table.ranking ? pattern_space(table.puzzle, table.pattern, *table.ranking)
                                    : whole_space(table.puzzle);
  const DepthCode code = file ? depth_code_for(table.puzzle, *table.encoding) : nullptr;
  std::error_code absent;
  const bool beside = file && fs::equivalent(file->folder(), checkpoint.parent_path(), absent);
  const SweepResult swept =
      has_disk && table.is_on_disk()
          ? swept_on_disk(table, space, code, places, room, job)
          : resumable_sweep(space, code, checkpoint,
                            beside ? static_cast<std::uint64_t>(table.needed.disk) : 0, job,
                            deepest_ranks(table));
  Header header{.puzzle = table.puzzle, .pattern = table.pattern};
  if (!file) {
    if (swept.deepest.empty())
      job.note("the checkpoint is of the last depth, and so does not tell its boards");
    return {
        {}, with_counts(header, space, swept), boards_of(swept.deepest, goal, table.puzzle.rules)};
  }
  header.encoding = *table.encoding;
  header = write_swept(
      header, space, swept,
      [&](std::uint64_t offset, ByteView bytes) { file->write(offset, bytes); }, job);
  job.poll();
  file->commit();
  return {places.table, header};
}

}  // namespace

std::vector<fs::path> generate(const Board& goal, const GenerateOptions& options) {
  const Peers& peers = options.job.peers != nullptr ? *options.job.peers : no_peers;
  const std::vector<TablePlan> tables = plan(goal, options, split_among(peers));
  std::vector<fs::path> files;
  JobOptions running = options.job;
  if (running.on_progress) {
    running.on_progress = [&](Progress progress) {
      progress.overall = overall_fraction(tables, files.size(), progress);
      options.job.on_progress(progress);
    };
  }
  if (options.memory) {
    running.threads =
        std::min(Job(options.job).threads(), threads_within(static_cast<double>(*options.memory)));
  }
  Job job(std::move(running));

  if (tables.size() > 1) require_room_for_set(tables, options);
  for (TablePlan table : tables) {
    const Places places = prepared(table, options);
    if (table.encoding) require_replaceable(table, places.table, places.table == options.path);
    if (table.is_in_set && files.empty())
      job.note(why_patterns(tables, MovablePart(goal, options.rules).goal.shape()));
    const Generated made = carry_out(goal, table, places, options.memory, job);
    if (options.on_done) options.on_done(made);
    if (table.is_on_disk()) {
      unlink(places.scratch.c_str());
    } else if (peers.is_first() && !places.checkpoint.empty()) {
      unlink(places.checkpoint.c_str());
    }
    if (table.encoding) files.push_back(places.table);
  }
  return files;
}

}  // namespace tilebase
