#include <algorithm>
#include <string>

#include "gen/plan/plan.hpp"
#include "lookup/os/machine.hpp"
#include "lookup/puzzle/pattern.hpp"
#include "lookup/puzzle/rank.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

std::string figures_of(const TablePlan& table) {
  std::string text = in_units(table.needed.memory) + " of memory";
  if (table.split.peers > 1) text += " on each of " + counted(table.split.peers, "rank");
  return table.needed.disk > 0 ? text + " and " + in_units(table.needed.disk) + " of disk" : text;
}

std::string job_in_words(const TablePlan& table) {
  if (table.pattern != 0) return "a pattern of " + counted(count_of(table.pattern), "tile");
  return (table.encoding ? "a " + std::string(name_of(*table.encoding)) + " table" : "a count") +
         " of the whole " + to_string(table.puzzle.shape.wide()) + " puzzle";
}

// The nearest job that would fit: less of the same puzzle, or else a smaller board.
Message way_out(const TablePlan& table, Resources available) {
  if (table.pattern != 0) return {"", "", give(Setting::patterns, "SIZES", "for smaller ones")};
  const Shape shape = table.puzzle.shape;
  std::string figures;
  const auto would_fit = [&](Shape other, std::optional<Encoding> encoding) {
    const TablePlan lesser = with_figures({{other, table.puzzle.rules}, encoding, 0, table.split});
    figures = " would fit, in " + figures_of(lesser);
    return other.cells() <= max_ranked_cells && fits(lesser.needed, available);
  };
  if (would_fit(shape, Encoding::compact)) {
    return {"", "", give(Setting::layout, "compact", "for a table that" + figures)};
  }
  if (would_fit(shape, std::nullopt)) {
    return {"", "", give(Setting::count_only, "", "for counts that" + figures)};
  }
  Message way{"", "free some and try again"};
  for (const Shape smaller : {Shape{4, 4}, {3, 5}, {2, 7}, {3, 4}, {2, 5}, {3, 3}}) {
    const auto encoding = table.encoding ? std::optional(default_encoding(smaller)) : std::nullopt;
    if (smaller.cells() >= shape.cells() || !would_fit(smaller, encoding)) continue;
    way.advice = to_string(smaller) + figures;
    break;
  }
  if (shape.cells() <= max_ranked_cells) {
    way.remedy = give(Setting::plan, "", "to see what N ranks of a cluster need");
    way.remedy.choices.push_back({Setting::ranks, "N"});
  }
  return way;
}

}  // namespace

Resources resources_available(const std::filesystem::path& folder, const Peers& peers) {
  const auto least = [&](std::uint64_t bytes) {
    const std::vector<std::uint64_t> all = peers.gather(bytes);
    return static_cast<double>(*std::min_element(all.begin(), all.end()));
  };
  return {least(available_memory("/", peers.count_on_this_machine())),
          least(folder.empty() ? UINT64_MAX : available_disk(folder))};
}

void require_room(const TablePlan& table, Resources available) {
  if (fits(table.needed, available)) return;
  const std::string scarce =
      table.needed.memory > available.memory
          ? in_units(available.memory) + " of memory" + (table.split.peers > 1 ? " a rank" : "")
          : in_units(available.disk) + " of disk";
  Message refusal = way_out(table, available);
  refusal.cause =
      job_in_words(table) + " needs " + figures_of(table) + ", and only " + scarce + " is free";
  refusal.code = Code::no_room;
  throw SystemError(refusal);
}

}  // namespace tilebase
