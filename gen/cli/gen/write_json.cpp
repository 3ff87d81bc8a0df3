#include <cmath>

#include "gen/cli/gen/results.hpp"
#include "gen/cli/output.hpp"
#include "gen/plan/plan.hpp"
#include "lookup/notation/partition.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

// Counts have no path. The table serves `goal`.
void add_table_fields(const std::string& path, const Header& header, const Board& goal,
                      Json& json) {
  if (!path.empty()) {
    json.field("path", path)
        .field("format_version", header.version())
        .field("stored_shape", header.puzzle.shape)
        .field("stored_goal", header.puzzle.goal())
        .field("layout", header.encoding)
        .field("pattern",
               header.pattern == 0 ? std::nullopt : std::optional(tiles_in(header.pattern, goal)))
        .field("entry_bits", header.entry_bits())
        .field("bytes", header.file_size)
        .field("blocks", header.blocks())
        .field("fingerprint", to_string(header.fingerprint));
  }
  depth_fields(json, {header.counts}, goal, header.puzzle.rules);
}

}  // namespace

std::string as_json(const Planned& planned) {
  const auto& [table, goal, threads, options] = planned;
  const Traffic traffic = traffic_needed(table);
  std::string text;
  Json json(text);
  json.open()
      .field("shape", goal.shape())
      .field("rules", table.puzzle.rules)
      .field("layout", table.encoding)
      .field("states", std::llrint(table.states))
      .field("ranks", table.split.peers)
      .field("memory_bytes", std::llrint(table.needed.memory * table.split.peers))
      .field("rank_memory_bytes", std::llrint(table.needed.memory))
      .field("disk_bytes", std::llrint(table.needed.disk + table.scratch_bytes))
      .field("scratch_bytes", std::llrint(table.scratch_bytes))
      .field("checkpoint_bytes", std::llrint(table.checkpoint_bytes))
      .field("traffic_bytes", std::llrint(traffic.sweep + traffic.parents))
      .field("frontier_traffic_bytes", std::llrint(traffic.frontier))
      .field("write_traffic_bytes", std::llrint(traffic.parents))
      .field("seconds", std::ceil(seconds_needed(table, threads) * 1000) / 1000);
  if (table.pattern != 0) json.field("pattern", tiles_in(table.pattern, goal));
  if (options.output) json.field("output", options.output);
  if (options.tables) json.field("tables", options.tables);
  if (options.threads) json.field("threads", options.threads);
  if (options.checkpoint_every) json.field("checkpoint_every", options.checkpoint_every);
  if (options.checkpoint_dir) json.field("checkpoint_dir", options.checkpoint_dir);
  if (options.scratch) json.field("scratch", options.scratch);
  json.close();
  return text;
}

std::string as_json(const Made& made) {
  std::string text;
  Json json(text);
  add_table_fields(made.table.path, made.table.header, made.goal, json.open());
  if (made.table.path.empty()) json.field("deepest", made.table.deepest);
  if (made.sent) {
    json.field("ranks", made.sent->peers)
        .field("traffic_bytes", made.sent->total)
        .field("peak_exchange_bytes", made.sent->peak);
  }
  json.close();
  return text;
}

std::string as_json(const Distribution& depths, const Board& goal, Rules rules) {
  std::string text;
  Json json(text);
  depth_fields(json.open(), depths, goal, rules).close();
  return text;
}

std::string as_json(const Inspected& inspected) {
  const auto& [path, header, fault, verified, goals] = inspected;
  std::string text;
  Json json(text);
  json.open();
  if (fault) {
    json.field("ok", false).field("path", path).field("error", to_string(*fault, in_program_terms));
    json.close();
    return text;
  }
  if (verified) {
    constexpr std::array rigours{"bytes", "sample", "proof"};
    json.field("ok", true).field("checked", rigours[static_cast<int>(verified->rigour.value())]);
    if (verified->rigour == Rigour::sample)
      json.field("samples", verified->samples).field("seed", verified->seed);
  }
  add_table_fields(path, header, goals.front(), json);
  json.close();
  return text;
}

}  // namespace tilebase::cli
