#include "gen/analysis/limits.hpp"

#include "lookup/table/folder.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase {

std::string CellLimit::excuse(std::string_view work, Shape shape) const {
  return std::string(work) + " " + std::string(reason) + ", so the limit is " +
         counted(cells, "cell") + ", and " + to_string(shape) + " has " +
         std::to_string(shape.cells());
}

void CellLimit::require(std::string_view work, Shape shape) const {
  if (allows(shape)) return;
  throw InputError({excuse(work, shape), "choose a smaller board", {}, Code::past_limit});
}

void require_listable(std::uint64_t boards) {
  constexpr std::uint64_t most = 5'000'000;
  if (boards <= most) return;
  const std::string cause =
      "that is " + with_commas(boards) + " boards, and the limit is " + with_commas(most);
  throw InputError({cause, "ask for fewer, or export them all", {}, Code::past_limit});
}

Message missing_table(std::string cause, const Board& goal, Rules rules, Encoding encoding,
                      const std::filesystem::path& folder, Resources available) {
  const Shape shape = goal.shape();
  Message message{std::move(cause), "", generating(goal, rules), Code::missing_table};
  const auto choose = [&](bool wanted, Setting setting, std::string_view value = "") {
    if (wanted) message.remedy.choices.push_back({setting, std::string(value)});
  };
  const Resources needed = with_figures({{shape, rules}, encoding}).needed;
  const bool table_fits = fits(needed, available);
  const bool counts_fit = !table_fits && encoding == Encoding::compact &&
                          fits(with_figures({{shape, rules}}).needed, available);
  choose(table_fits && shape.cells() > max_table_cells, Setting::whole);
  choose(encoding != default_encoding(shape), Setting::layout, name_of(encoding));
  if (table_fits) {
    choose(!folder.empty() && folder != default_table_folder(), Setting::tables, folder.native());
    return message;
  }
  message.cause += "; the table needs " + in_units(needed.memory) + " of memory and " +
                   in_units(needed.disk) + " of disk, and this machine has " +
                   in_units(available.memory) + " and " + in_units(available.disk) + " free, so " +
                   (counts_fit ? "only the counts fit" : "it takes a cluster");
  message.advice = counts_fit ? "" : "choose a smaller board";
  choose(counts_fit, Setting::count_only);
  choose(!counts_fit, Setting::plan);
  choose(!counts_fit, Setting::ranks, "16");
  return message;
}

}  // namespace tilebase
