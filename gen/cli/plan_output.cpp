#include "gen/cli/plan_output.hpp"

#include <fmt/format.h>

#include "gen/plan/traffic.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase::cli {

std::string format_plan(const Board& goal, Rules rules, std::optional<Encoding> layout, Split split,
                        bool json) {
  const Shape shape = goal.shape();
  if (shape.cells() > max_ranked_cells) {
    throw InputError(
        fmt::format("the sweep takes boards of up to {} cells, and a count of {} would need {} of "
                    "memory; choose a smaller board",
                    max_ranked_cells, to_string(shape),
                    in_units(resources_needed(shape, rules, std::nullopt).memory)));
  }
  const Puzzle puzzle = puzzle_for(goal, rules);
  const Rank states = Ranking(puzzle).states();
  const Resources needed = resources_needed(shape, rules, layout, split);
  const double memory = needed.memory * split.ranks;
  const double checkpoint = checkpoint_size(shape, rules, layout);
  const Traffic traffic = traffic_needed(puzzle, layout, split.ranks);
  if (json) {
    return fmt::format(
        R"({{"shape":[{},{}],"rules":"{}","layout":{},"states":{},"ranks":{},"memory_bytes":{:.0f},)"
        R"("rank_memory_bytes":{:.0f},"disk_bytes":{:.0f},"checkpoint_bytes":{:.0f},)"
        R"("traffic_bytes":{:.0f},"frontier_traffic_bytes":{:.0f},"write_traffic_bytes":{:.0f}}})"
        "\n",
        shape.rows, shape.cols, name_of(rules),
        layout ? fmt::format("\"{}\"", name_of(*layout)) : "null", states, split.ranks, memory,
        needed.memory, needed.disk, checkpoint, traffic.sweep + traffic.parents, traffic.frontier,
        traffic.parents);
  }
  std::string text = fmt::format(
      "job          {} of the whole puzzle, {}, {} rules, on {}\nstates       {}\nmemory       {}",
      layout ? fmt::format("a {} table", name_of(*layout)) : "a count", in_words(shape),
      name_of(rules), counted(split.ranks, "rank"), with_commas(states), in_units(needed.memory));
  if (split.ranks > 1) text += fmt::format(" a rank, {} in all", in_units(memory));
  text += fmt::format("\ndisk         {}\n",
                      layout ? in_units(needed.disk) + " for the table" : "none");
  text += fmt::format("checkpoints  {}, and {} while one replaces the last\n", in_units(checkpoint),
                      in_units(2 * checkpoint));
  if (traffic.frontier == 0) return text + "traffic      none\n";
  return text + fmt::format("traffic      about {} in all, and at most {} in one frontier\n",
                            in_units(traffic.sweep + traffic.parents), in_units(traffic.frontier));
}

}  // namespace tilebase::cli
