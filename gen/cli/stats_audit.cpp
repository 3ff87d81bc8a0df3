// The audit command.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "gen/analysis/limits.hpp"
#include "gen/analysis/values.hpp"
#include "gen/cli/stats_commands.hpp"
#include "gen/cli/text_table.hpp"
#include "gen/cli/watch.hpp"
#include "gen/report/series.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/audit.hpp"

namespace tilebase::cli {
namespace {

std::string share_in_words(std::uint64_t part, std::uint64_t whole, std::string_view noun) {
  return fmt::format("{} of {} ({})", with_commas(part), counted(whole, noun),
                     in_percent(static_cast<double>(part) / static_cast<double>(whole)));
}

std::string admissibility(const Audit& audit) {
  if (audit.admissible()) return "yes: no state is overestimated";
  const Overestimate& first = audit.overestimates.front();
  return fmt::format(
      "NO: overestimates {}\n            shallowest: {} has value {} and distance {}",
      share_in_words(audit.overall.overestimated, audit.overall.states, "state"),
      to_string(first.board), first.value, first.distance);
}

std::string consistency(const Audit& audit) {
  if (audit.consistent()) return "yes: no move lowers the value by more than 1";
  const Inconsistency& first = audit.inconsistencies.front();
  return fmt::format(
      "NO: falls by more than 1 on {}\n"
      "            shallowest: {} has value {} at distance {}; after {}, {} has {}",
      share_in_words(audit.overall.inconsistent, audit.overall.edges, "move"),
      to_string(first.board), first.value, first.distance, name_of(first.move),
      to_string(first.board.after(first.move)), first.next_value);
}

std::string audit_text(const Audit& audit, const Subject& subject, const std::string& name) {
  std::vector<TextRow> rows{
      {"depth", "states", "least", "mean", "most", "mean error", "exact", "over", "inconsistent"}};
  for (const AuditFigures& at : audit.by_depth) {
    rows.push_back({std::to_string(rows.size() - 1), with_commas(at.states),
                    fmt::format("{:g}", at.min_value), fmt::format("{:.3f}", at.mean_value),
                    fmt::format("{:g}", at.max_value), fmt::format("{:.3f}", at.mean_error),
                    with_commas(at.exact), with_commas(at.overestimated),
                    with_commas(at.inconsistent)});
  }
  const AuditFigures& all = audit.overall;
  return fmt::format(
      "{}\nheuristic   {}\nadmissible  {}\nconsistent  {}\n"
      "mean value  {:.3f}, against a mean distance of {:.3f}\nexact on    {}\n\n{}",
      puzzle_in_words(subject.goal, subject.rules), name, admissibility(audit), consistency(audit),
      all.mean_value, all.mean_value + all.mean_error,
      share_in_words(all.exact, all.states, "state"), aligned(rows));
}

// The names are the keys of JSON and the columns of CSV.
std::vector<std::pair<std::string_view, std::string>> named_figures(const AuditFigures& figures) {
  // The sum of huge values can overflow, and JSON has no infinity.
  const auto mean = [](double value) {
    return std::isfinite(value) ? fmt::to_string(value) : "null";
  };
  return {{"states", fmt::to_string(figures.states)},
          {"exact", fmt::to_string(figures.exact)},
          {"overestimated", fmt::to_string(figures.overestimated)},
          {"edges", fmt::to_string(figures.edges)},
          {"inconsistent", fmt::to_string(figures.inconsistent)},
          {"min_value", fmt::to_string(figures.min_value)},
          {"max_value", fmt::to_string(figures.max_value)},
          {"mean_value", mean(figures.mean_value)},
          {"mean_error", mean(figures.mean_error)},
          {"mean_absolute_error", mean(figures.mean_absolute_error)}};
}

std::string audit_csv(const Audit& audit) {
  std::string text = "depth";
  for (const auto& [name, value] : named_figures(audit.overall)) text += "," + std::string(name);
  for (std::size_t depth = 0; depth < audit.by_depth.size(); ++depth) {
    text += "\n" + std::to_string(depth);
    for (const auto& [name, value] : named_figures(audit.by_depth[depth])) text += "," + value;
  }
  return text + "\n";
}

std::string json_figures(const AuditFigures& figures) {
  std::string text;
  for (const auto& [name, value] : named_figures(figures)) {
    text += fmt::format(",\"{}\":{}", name, value);
  }
  return text;
}

std::string audit_json(const Audit& audit, const Subject& subject, const std::string& name) {
  std::vector<std::string> overestimates;
  for (const Overestimate& fault : audit.overestimates) {
    overestimates.push_back(fmt::format(R"({{"start":[{}],"distance":{},"value":{}}})",
                                        fmt::join(fault.board.tiles(), ","), fault.distance,
                                        fault.value));
  }
  std::vector<std::string> inconsistencies;
  for (const Inconsistency& fault : audit.inconsistencies) {
    inconsistencies.push_back(
        fmt::format(R"({{"start":[{}],"distance":{},"value":{},"move":"{}","next_value":{}}})",
                    fmt::join(fault.board.tiles(), ","), fault.distance, fault.value,
                    name_of(fault.move), fault.next_value));
  }
  std::vector<std::string> depths;
  for (const AuditFigures& figures : audit.by_depth) {
    depths.push_back(fmt::format(R"({{"depth":{}{}}})", depths.size(), json_figures(figures)));
  }
  return fmt::format(R"({{{},"heuristic":{},"admissible":{},"consistent":{}{},)"
                     R"("overestimates":[{}],"inconsistencies":[{}],"by_depth":[{}]}})"
                     "\n",
                     json_fields(subject), json_string(name), audit.admissible(),
                     audit.consistent(), json_figures(audit.overall), fmt::join(overestimates, ","),
                     fmt::join(inconsistencies, ","), fmt::join(depths, ","));
}

}  // namespace

int run_audit(const Subject& subject, const Arguments& arguments) {
  constexpr std::array<std::string_view, 3> formats{"text", "csv", "json"};
  const std::string_view format = format_of(arguments, formats);
  const auto built_in = arguments.choice<BuiltInHeuristic>("--heuristic", built_in_heuristic_names);
  const std::vector<std::string> files = arguments.texts("--values");
  if (arguments.texts("--heuristic").size() + files.size() != 1) {
    throw InputError("audit takes one heuristic: give --heuristic manhattan, or --values FILE");
  }
  visiting_limit.require("audit", subject.goal.shape());
  const Catalog catalog(arguments.catalog());
  const int threads = arguments.threads();
  std::vector<double> values;
  if (!built_in) {  // before signals are caught, so that Ctrl-C ends a wait for input
    values = read_values(open_input(files.front(), [] {}),
                         Numbering(subject.goal, subject.rules).states());
  }
  Audit result;
  run_watched(threads, [&](Job& job) {
    const Census census(subject.goal, subject.rules, catalog, job);
    result = built_in ? audit(census, *built_in, job) : audit(census, values, job);
  });
  const std::string name = built_in ? std::string(name_of(*built_in))
                                    : (files.front() == "-" ? "standard input" : files.front());
  if (format == "text") print(audit_text(result, subject, name));
  if (format == "csv") print(audit_csv(result));
  if (format == "json") print(audit_json(result, subject, name));
  const bool passed =
      result.admissible() && (result.consistent() || arguments.has("--allow-inconsistent"));
  return passed ? exit_done : exit_no;
}

}  // namespace tilebase::cli
