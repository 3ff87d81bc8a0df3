#include "tilebase/gen/generate.hpp"

#include "gen/plan/plan.hpp"
#include "gen/write/block_maker.hpp"
#include "gen/write/checkpoint.hpp"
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

fs::path path_for(const TablePlan& table, const Destination& destination) {
  if (!table.encoding) return {};
  if (!table.is_in_set && !destination.path.empty()) return destination.path;
  const fs::path& folder = destination.path.empty() ? destination.folder : destination.path;
  if (folder.empty()) {
    throw InputError(
        {"there is no home folder to keep tables in", "", give(Setting::tables, "DIR")});
  }
  create_folder(folder);
  return folder / (stem_of(table) + ".tlb");
}

fs::path checkpoint_for(const TablePlan& table, const fs::path& path,
                        const Destination& destination, const Job& job) {
  fs::path folder = job.checkpoints().folder;
  if (destination.resumable && folder.empty()) {
    folder = path.empty() ? destination.folder : path.parent_path();
    if (folder.empty()) folder = ".";
  } else if (destination.resumable) {
    // A slip in the name should not wait ten minutes to be found.
    create_folder(folder);
    if (access(folder.c_str(), W_OK) != 0) throw_system_error("write in", folder);
  }
  return folder.empty() ? folder : folder / (stem_of(table) + ".checkpoint");
}

std::string why_guides(const std::vector<TablePlan>& tables, Shape shape) {
  const std::string whole = "The whole " + to_string(shape) + " puzzle would take " +
                            in_units(Extent({shape}).states / 8) + " even at one bit a state. ";
  return (shape.cells() > max_table_cells ? whole : "") + "These are " +
         std::to_string(tables.size()) +
         " pattern tables: each holds the moves that some of the tiles need, and a lookup " +
         (tables.front().pattern != 0 ? "adds them up" : "takes the greatest") +
         " to guide a search that is still optimal.";
}

// So that the last table of a set is not refused after minutes spent on the first.
void require_room_for_set(const std::vector<TablePlan>& tables, const Destination& destination) {
  double replaced = 0;
  fs::path path;
  for (const TablePlan& table : tables) {
    path = path_for(table, destination);
    AtomicFile::remove_abandoned(path);
    if (std::error_code absent; fs::is_regular_file(path, absent)) replaced += table.needed.disk;
  }
  const Resources free = resources_available(path.parent_path());
  require_room(tables, {free.memory, free.disk + replaced});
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

std::vector<Generated> generate(const TableSpec& spec, const Destination& destination, Job& job,
                                const std::function<void(const Generated&)>& on_done) {
  const std::vector<TablePlan> tables = plan(spec, split_among(job.peers()));
  if (tables.size() > 1) require_room_for_set(tables, destination);
  std::vector<Generated> made;
  for (const TablePlan& table : tables) {
    const fs::path path = path_for(table, destination);
    const fs::path checkpoint = checkpoint_for(table, path, destination, job);
    if (table.is_in_set && made.empty()) job.note(why_guides(tables, spec.goal.shape()));
    made.push_back({path, carry_out(table, path, checkpoint, job)});
    if (on_done) on_done(made.back());
    if (job.peers().is_first() && !checkpoint.empty()) unlink(checkpoint.c_str());
  }
  return made;
}

std::vector<fs::path> generate(const Board& goal, const GenerateOptions& options) {
  TableSpec spec{goal, options.rules, std::nullopt, options.layout, options.patterns.value_or("")};
  if (options.patterns) spec.kind = TableKind::patterns;
  Job job(options.job);
  std::vector<fs::path> paths;
  for (const Generated& table : generate(spec, {options.folder}, job)) paths.push_back(table.path);
  return paths;
}

}  // namespace tilebase
