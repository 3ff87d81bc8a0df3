// Whether work fits the machine, and what to advise if not.
#include <algorithm>
#include <cmath>
#include <string>

#include "gen/plan/limits.hpp"
#include "gen/plan/plan.hpp"
#include "lookup/os/machine.hpp"
#include "lookup/puzzle/class_rank.hpp"
#include "lookup/table/missing.hpp"

namespace tilebase {
namespace {

bool fits(const TablePlan& table, Resources available) {
  return table.needed.memory <= available.memory && table.needed.disk <= available.disk;
}

std::string figures_of(const TablePlan& table) {
  std::string text = in_units(table.needed.memory) + " of memory";
  if (table.split.peers > 1) text += " on each of " + counted(table.split.peers, "rank");
  return table.needed.disk > 0 ? text + " and " + in_units(table.needed.disk) + " of disk" : text;
}

// "a count of the whole 4x4 puzzle needs ..., and only ... is free"
std::string shortage(const TablePlan& table, Resources available) {
  const std::string whole =
      table.puzzle.is_ordinary()
          ? " of the whole " + to_string(table.puzzle.shape.wide()) + " puzzle"
          : " of this goal's " + in_figures(table.states) + " states";
  const std::string scarce =
      table.needed.memory > available.memory
          ? in_units(available.memory) + " of memory" + (table.split.peers > 1 ? " a rank" : "")
          : in_units(available.disk) + " of disk";
  return work_in_words(table) + (table.pattern == 0 ? whole : "") + " needs " + figures_of(table) +
         ", and only " + scarce + " is free";
}

// It offers the nearest job that would fit: less of the same puzzle if that will do, or else a
// smaller board or a cluster.
Message refusal_of(const TablePlan& table, Resources available, bool less_will_do) {
  const auto refusal = [&](std::string advice, Remedy remedy) {
    return Message{shortage(table, available), std::move(advice), std::move(remedy), Code::no_room};
  };
  if (table.pattern != 0) return refusal("", give(Setting::patterns, "SIZES", "for smaller ones"));
  if (table.is_in_set) return refusal("free some and try again", {});
  const Shape shape = table.puzzle.shape;
  std::string figures;
  const auto would_fit = [&](const Puzzle& other, std::optional<Encoding> encoding) {
    const TablePlan lesser = with_figures({other, encoding, 0, table.split});
    figures = " would fit, in " + figures_of(lesser);
    return Extent(other).is_ranked() && fits(lesser, available);
  };
  if (less_will_do && would_fit(table.puzzle, Encoding::compact)) {
    return refusal("", give(Setting::layout, "compact", "for a table that" + figures));
  }
  if (less_will_do && would_fit(table.puzzle, std::nullopt)) {
    return refusal("", give(Setting::count_only, "", "for counts that" + figures));
  }
  if (!table.puzzle.is_ordinary())
    return refusal("name fewer tiles, lock more, or make more of them alike", {});
  Remedy other_way{.purpose = "to see what a cluster needs"};
  if (counting_limit.allows(shape)) other_way.choices = {{Setting::plan}, {Setting::ranks, "16"}};
  if (!counting_limit.allows(shape) && !table.encoding) {
    other_way = give(Setting::max_depth, "N", "for the first depths");
  }
  for (const Shape smaller : {Shape{4, 4}, {3, 5}, {2, 7}, {3, 4}, {2, 5}, {3, 3}}) {
    const Puzzle other{smaller, table.puzzle.rules};
    const auto encoding = table.encoding && less_will_do ? default_encoding(other) : table.encoding;
    if (smaller.cells() >= shape.cells() || !would_fit(other, encoding)) continue;
    return refusal(to_string(smaller) + figures, other_way);
  }
  return refusal("free some and try again", other_way);
}

void require_free(std::uint64_t bytes, std::uint64_t free, const std::string& of, Message refusal) {
  if (bytes <= free) return;
  refusal.cause += " " + in_units(static_cast<double>(bytes)) + " of " + of + ", and only " +
                   in_units(static_cast<double>(free)) + " is free";
  refusal.code = Code::no_room;
  throw SystemError(refusal);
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

TablePlan fitted(const TablePlan& table, std::optional<std::uint64_t> memory,
                 const FreeRoom& room) {
  const bool fits_memory = !table.is_on_disk() && table.needed.memory <= room.free.memory;
  if (!has_disk || table.split.peers > 1 || (fits_memory && room.scratch_used == 0)) return table;
  const TablePlan in_memory = with_figures(table);
  // The system needs some of what it calls free, to carry the reads and writes.
  const double spare = room.free.memory * 15 / 16 - 2 * own_buffers;
  const double usable = memory ? std::min(static_cast<double>(*memory), spare) : spare;
  TablePlan spilled = on_disk(in_memory, usable);
  if (spilled.needed.memory > usable) return table.is_on_disk() ? in_memory : table;

  const double for_table = room.is_one_disk ? table.needed.disk : 0;
  const double disk = room.scratch_free + room.scratch_used;
  const double least = least_scratch(table);
  if (least + for_table <= disk) {
    spilled.scratch_bytes = std::clamp(0.9 * (disk - for_table), least, spilled.scratch_bytes);
    return spilled;
  }
  const std::string shortage = " needs " + in_units(least + for_table) + " of disk in " +
                               room.scratch_folder.string() + ", and only " + in_units(disk) +
                               " is free";
  if (in_memory.needed.memory <= room.free.memory) {
    throw SystemError({"in " + in_units(usable) + " of memory, " + work_in_words(table) + shortage,
                       "free some", give(Setting::scratch, "DIR"), Code::no_room});
  }
  Message refusal = refusal_of(in_memory, room.free, true);
  refusal.cause += "; with the rest on disk it" + shortage;
  throw SystemError(refusal);
}

void require_room(const std::vector<TablePlan>& tables, Resources available) {
  TablePlan all = std::ranges::max(tables, {}, [](const auto& one) { return one.needed.memory; });
  all.needed.disk = 0;
  for (const TablePlan& table : tables) all.needed.disk += table.needed.disk;
  if (fits(all, available)) return;
  Message refusal = refusal_of(all, available, true);
  if (tables.size() > 1) refusal.cause.insert(0, "a set with ");
  throw SystemError(refusal);
}

void require_memory(std::uint64_t bytes, Message refusal) {
  require_free(bytes, available_memory(), "memory", std::move(refusal));
}

std::vector<double> room_for_values(Rank states) {
  if (static_cast<double>(states) > visiting_limit.entries) {
    throw InputError({"an audit visits every state, so the limit is " +
                          counted(visiting_limit.cells, "cell") + " or " +
                          in_figures(visiting_limit.entries) + " states, and this puzzle has " +
                          counted(states, "state"),
                      "choose a smaller board",
                      {},
                      Code::past_limit});
  }
  require_memory(states * sizeof(double), {"the values need", "free some"});
  std::vector<double> values;
  values.reserve(states);
  return values;
}

void require_disk(std::uint64_t bytes, const std::filesystem::path& folder, Message refusal) {
  require_free(bytes, available_disk(folder), "disk in " + folder.string(), std::move(refusal));
}

Message missing_table(const std::string& cause, const Board& goal, Rules rules, Encoding encoding,
                      const std::filesystem::path& folder, Resources available) {
  const TablePlan table = with_figures({puzzle_for(goal, rules), encoding});
  const bool table_fits = fits(table, available);
  Message message{cause, "", generating(goal, rules), Code::missing_table};
  std::vector<Choice>& choices = message.remedy.choices;
  if (table_fits && table.puzzle.is_ordinary() && table.puzzle.shape.cells() > max_table_cells)
    choices.push_back({Setting::whole});
  if (encoding != default_encoding(table.puzzle)) {
    choices.push_back({Setting::layout, std::string(name_of(encoding))});
  }
  if (!table_fits) {
    const Message refusal = refusal_of(table, available, encoding == Encoding::compact);
    message.cause += "; " + refusal.cause;
    message.advice = refusal.advice;
    choices.insert(choices.end(), refusal.remedy.choices.begin(), refusal.remedy.choices.end());
    if (refusal.remedy.choices.empty()) message.remedy = {};  // that too would be refused
  } else if (!folder.empty() && folder != default_table_folder()) {
    choices.push_back({Setting::tables, folder});
  }
  return message;
}

}  // namespace tilebase
