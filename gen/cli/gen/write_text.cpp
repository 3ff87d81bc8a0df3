#include <cmath>

#include "gen/cli/gen/results.hpp"
#include "gen/cli/output.hpp"
#include "gen/plan/plan.hpp"
#include "lookup/notation/partition.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

std::string description_of(const std::string& path, const Header& header,
                           std::span<const Board> goals) {
  const Board goal = header.puzzle.goal();
  std::vector<TextRow> rows{
      {"file", path},
      {"puzzle", describe(header.puzzle)},
      {"stored as", in_words(goal.shape()) + ", goal " + to_string(goal)},
      {"layout", std::string(name_of(header.encoding)) + ", " +
                     counted(header.entry_bits(), "bit") + " a state"},
      {"states", with_commas(header.states)},
      {"distance", "mean " + with_decimals(Distribution{header.counts}.mean(), 4) + ", greatest " +
                       std::to_string(header.max_depth())},
      {"size", counted(header.file_size, "byte") + " in " + counted(header.blocks(), "block")},
      {"format", "version " + std::to_string(header.version())},
      {"fingerprint", to_string(header.fingerprint)}};
  for (std::size_t at = 0; header.pattern != 0 && at < goals.size(); ++at) {
    rows.insert(rows.begin() + 2 + static_cast<int>(at),
                {at == 0 ? "pattern" : "", "tiles " + tiles_of(header.pattern, goals[at]) + " of " +
                                               to_string(goals[at].shape()) + " with the goal " +
                                               goal_in_words(goals[at])});
  }
  return aligned(rows, 2);
}

std::string verdict_on(const std::string& path, const Header& header, const VerifyOptions& how) {
  const std::string ok = path + ": ok: every byte checked";
  if (how.rigour == Rigour::bytes) return ok + "; the distances were not checked\n";
  if (how.rigour == Rigour::proof) {
    return ok + ", and all " + with_commas(header.states) + " distances" +
           (header.encoding == Encoding::full ? ", parent sets" : "") +
           " and depth counts proven\n";
  }
  return ok + ", and a sample of " + counted(how.samples, "state") + " (seed " +
         std::to_string(how.seed) + "); this is not a proof, which --prove gives\n";
}

std::string disk_in_words(const TablePlan& table) {
  const std::string own = table.encoding ? in_units(table.needed.disk) + " for the table" : "";
  if (!table.is_on_disk()) return table.encoding ? own : "none";
  return (table.encoding ? own + ", and " : "") + "about " + in_units(table.scratch_bytes) +
         " of scratch, or " + in_units(least_scratch(table)) + " if that is all there is";
}

}  // namespace

std::string as_lines(const Planned& planned) {
  const auto& [table, goal, threads, options] = planned;
  const Traffic traffic = traffic_needed(table);
  const double sent = traffic.sweep + traffic.parents;
  const int peers = table.split.peers;
  const double memory = table.needed.memory;
  const double seconds = seconds_needed(table, threads);
  std::vector<TextRow> rows{
      {"job",
       work_in_words(table) +
           (table.pattern != 0 ? " (" + tiles_of(table.pattern, goal) + "), "
            : table.is_in_set ? " for the stage " + goal_in_words(example_goal(table.puzzle)) + ", "
            : goal.is_ordinary() ? " of the whole puzzle, "
                                 : " for this goal, ") +
           in_words(goal.shape()) + unusual_rules(table.puzzle.rules) + ", on " +
           counted(peers, "rank")},
      {"states", with_commas(std::llrint(table.states))},
      {"memory",
       in_units(memory) + (peers > 1 ? " a rank, " + in_units(memory * peers) + " in all" : "")},
      {"disk", disk_in_words(table)},
      {"checkpoints", table.is_on_disk() ? "in the scratch file"
                                         : in_units(table.checkpoint_bytes) + ", and " +
                                               in_units(2 * table.checkpoint_bytes) +
                                               " while one replaces the last"},
      {"traffic", sent == 0 ? "none"
                            : "about " + in_units(sent) + " in all, and at most " +
                                  in_units(traffic.frontier) + " in one frontier"},
      {"time", (seconds < 1 ? "under a second" : "about " + time_in_words(seconds)) + " with " +
                   counted(threads, "thread") +
                   (peers > 1 ? " a rank, if the network keeps up" : "")}};
  if (options.output) rows.push_back({"output", printable(*options.output)});
  if (options.tables) rows.push_back({"tables in", printable(*options.tables)});
  if (options.threads) rows.push_back({"threads", std::to_string(*options.threads)});
  if (const std::optional<double> every = options.checkpoint_every)
    rows.push_back({"saves", std::isinf(*every) ? "never" : "every " + time_in_words(*every)});
  if (options.checkpoint_dir) rows.push_back({"saves in", printable(*options.checkpoint_dir)});
  if (options.scratch) rows.push_back({"scratch in", printable(*options.scratch)});
  return aligned(rows, 2);
}

std::string as_lines(const Made& made) {
  const Generated& table = made.table;
  return table.path.empty() ? bare_counts(std::array{Distribution{table.header.counts}})
                            : table.path.string() + "\n";
}

std::string as_lines(const Inspected& inspected) {
  const auto& [path, header, fault, verified, goals] = inspected;
  if (fault) return "";
  return verified ? verdict_on(path, header, *verified) : description_of(path, header, goals);
}

std::string as_listing(std::span<const Inspected> tables, const std::string& folder) {
  std::vector<TextRow> rows{{"shape", "rules", "goals", "kind", "file", "size"}};
  double bytes = 0;
  for (const auto& [path, header, fault, verified, goals] : tables) {
    if (fault) continue;
    const auto size = static_cast<double>(header.file_size);
    const std::string guided = goals_guided(header.puzzle);
    const std::string_view kind = header.pattern != 0 ? "pattern"
                                  : !guided.empty() && header.encoding == Encoding::compact
                                      ? "stage"
                                      : name_of(header.encoding);
    rows.push_back({to_string(header.puzzle.shape.wide()),
                    std::string(name_of(header.puzzle.rules)),
                    kind == "stage" ? guided : goals_served(header.puzzle), std::string(kind),
                    printable(std::filesystem::path(path).filename().string()), in_units(size)});
    bytes += size;
  }
  return (rows.size() > 1 ? aligned(rows, 5) : "") + counted(rows.size() - 1, "table") + ", " +
         in_units(bytes) + ", in " + printable(folder) + "\n";
}

std::string summary_of(const Made& made) {
  const Header& header = made.table.header;
  const Board& goal = made.goal;
  const bool whole = header.pattern == 0;
  const std::string own_goal = goal.is_ordinary() ? "" : ", goal " + goal_in_words(goal);
  return (whole ? in_words(goal.shape()) + own_goal : "tiles " + tiles_of(header.pattern, goal)) +
         ": " + with_commas(header.states) + " states, the deepest at " +
         counted(header.max_depth(), "move") + "; " +
         (whole ? "a " + std::string(name_of(header.encoding)) + " table of " : "") +
         in_units(static_cast<double>(header.file_size)) + ", in " +
         with_decimals(made.seconds, 3) + " s";
}

std::string summary_of(const BytesSent& sent) {
  return counted(sent.peers, "rank") + " sent " + in_units(static_cast<double>(sent.total)) +
         ", at most " + in_units(static_cast<double>(sent.peak)) + " in one exchange";
}

}  // namespace tilebase::cli
