#include <cmath>

#include "gen/cli/gen/commands.hpp"
#include "gen/cli/text_table.hpp"
#include "gen/plan/traffic.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {

std::string format_plan(const TablePlan& table, Shape shape, bool as_json) {
  const Traffic traffic = traffic_needed(table);
  const double sent = traffic.sweep + traffic.parents;
  const int peers = table.split.peers;
  const auto [memory, disk] = table.needed;
  if (as_json) {
    std::string text;
    Json(text)
        .open()
        .field("shape", shape)
        .field("rules", table.puzzle.rules)
        .field("layout", table.encoding)
        .field("states", std::llrint(table.states))
        .field("ranks", peers)
        .field("memory_bytes", std::llrint(memory * peers))
        .field("rank_memory_bytes", std::llrint(memory))
        .field("disk_bytes", std::llrint(disk))
        .field("checkpoint_bytes", std::llrint(table.checkpoint_bytes))
        .field("traffic_bytes", std::llrint(sent))
        .field("frontier_traffic_bytes", std::llrint(traffic.frontier))
        .field("write_traffic_bytes", std::llrint(traffic.parents))
        .close();
    return text;
  }
  const std::string job =
      table.encoding ? "a " + std::string(name_of(*table.encoding)) + " table" : "a count";
  return aligned(
      {{"job", job + " of the whole puzzle, " + in_words(shape) + ", " +
                   std::string(name_of(table.puzzle.rules)) + " rules, on " +
                   counted(peers, "rank")},
       {"states", with_commas(std::llrint(table.states))},
       {"memory",
        in_units(memory) + (peers > 1 ? " a rank, " + in_units(memory * peers) + " in all" : "")},
       {"disk", table.encoding ? in_units(disk) + " for the table" : "none"},
       {"checkpoints", in_units(table.checkpoint_bytes) + ", and " +
                           in_units(2 * table.checkpoint_bytes) + " while one replaces the last"},
       {"traffic", sent == 0 ? "none"
                             : "about " + in_units(sent) + " in all, and at most " +
                                   in_units(traffic.frontier) + " in one frontier"}},
      2);
}

}  // namespace tilebase::cli
