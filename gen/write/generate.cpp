#include "tilebase/gen/generate.hpp"

#include "gen/plan/plan.hpp"
#include "gen/write/block_maker.hpp"
#include "gen/write/checkpoint.hpp"
#include "gen/write/checkpoint_name.hpp"
#include "gen/write/shared_file.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/table/missing.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// A table's file and its checkpoint are this with an ending.
std::string stem_of(const TablePlan& table) {
  const std::string file =
      table.pattern != 0 ? pattern_file_name(table.puzzle, table.pattern)
                         : table_file_name(table.puzzle, table.encoding.value_or(Encoding::full));
  return table.encoding ? file.substr(0, file.rfind('.'))
                        : file.substr(0, file.rfind('-')) + "-counts";
}

fs::path path_for(const TablePlan& table, const GenerateOptions& options) {
  if (!table.encoding) return {};
  if (!table.is_in_set && !options.path.empty()) return options.path;
  const fs::path& folder = options.path.empty() ? options.folder : options.path;
  if (folder.empty()) {
    throw InputError(
        {"there is no home folder to keep tables in", "", give(Setting::tables, "DIR")});
  }
  create_folder(folder);
  return folder / (stem_of(table) + ".tlb");
}

fs::path checkpoint_for(const TablePlan& table, const fs::path& path,
                        const GenerateOptions& options) {
  fs::path folder = options.job.checkpoints.folder;
  if (options.resumable && folder.empty()) {
    folder = path.empty() ? options.folder : path.parent_path();
    if (folder.empty()) folder = ".";
  } else if (options.resumable) {
    // A slip in the name should not wait ten minutes to be found.
    create_folder(folder);
    if (access(folder.c_str(), W_OK) != 0) throw_system_error("write in", folder);
  }
  return folder.empty() ? folder : folder / (stem_of(table) + checkpoint_ending);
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
void require_room_for_set(const std::vector<TablePlan>& tables, const GenerateOptions& options) {
  double replaced = 0;
  fs::path path;
  for (const TablePlan& table : tables) {
    path = path_for(table, options);
    AtomicFile::remove_abandoned(path);
    if (std::error_code absent; fs::is_regular_file(path, absent)) replaced += table.needed.disk;
  }
  const Resources free = resources_available(path.parent_path());
  require_room(tables, {free.memory, free.disk + replaced});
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

// `path` is the table's file, or empty for counts. With no `checkpoint` file, none is used.
Header carry_out(const TablePlan& table, const fs::path& path, const fs::path& checkpoint,
                 Job& job) {
  // What killed runs left is removed first, since that may free the disk. Opening the file does so
  // for the table, and also finds a bad path before it has cost a sweep.
  if (job.peers().is_first() && !checkpoint.empty()) AtomicFile::remove_abandoned(checkpoint);
  std::optional<SharedFile> file;
  if (table.encoding) file.emplace(path, job.peers());
  require_room({table}, resources_available(file ? file->folder() : "", job.peers()));

  const Space space = table.ranking ? pattern_space(table.puzzle, table.pattern, *table.ranking)
                                    : whole_space(table.puzzle);
  Header header{.puzzle = table.puzzle, .pattern = table.pattern};
  if (!file) return with_counts(header, space, resumable_sweep(space, nullptr, checkpoint, 0, job));
  header.encoding = *table.encoding;
  std::error_code absent;
  const bool beside = fs::equivalent(file->folder(), checkpoint.parent_path(), absent);
  const SweepResult swept =
      resumable_sweep(space, depth_code_for(table.puzzle, header.encoding), checkpoint,
                      beside ? static_cast<std::uint64_t>(table.needed.disk) : 0, job);
  header = write_swept(
      header, space, swept,
      [&](std::uint64_t offset, ByteView bytes) { file->write(offset, bytes); }, job);
  job.poll();
  file->commit();
  return header;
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
  Job job(std::move(running));

  if (tables.size() > 1) require_room_for_set(tables, options);
  for (const TablePlan& table : tables) {
    const fs::path path = path_for(table, options);
    const fs::path checkpoint = checkpoint_for(table, path, options);
    if (table.encoding) require_replaceable(table, path, path == options.path);
    if (table.is_in_set && files.empty()) job.note(why_patterns(tables, goal.shape()));
    const Generated made{path, carry_out(table, path, checkpoint, job)};
    if (options.on_done) options.on_done(made);
    if (peers.is_first() && !checkpoint.empty()) unlink(checkpoint.c_str());
    if (table.encoding) files.push_back(path);
  }
  return files;
}

}  // namespace tilebase
