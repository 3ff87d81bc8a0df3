// The audit command.
#include <fmt/format.h>

#include "gen/analysis/values_reader.hpp"
#include "gen/cli/output.hpp"
#include "gen/cli/stats/commands.hpp"
#include "gen/plan/limits.hpp"
#include "gen/report/report.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli::stats {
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

// Calls visit(name, value). The names are the keys of JSON and the columns of CSV.
template <class Visit>
void for_each_figure(const AuditFigures& figures, const Visit& visit) {
  visit("states", figures.states);
  visit("exact", figures.exact);
  visit("overestimated", figures.overestimated);
  visit("edges", figures.edges);
  visit("inconsistent", figures.inconsistent);
  visit("min_value", figures.min_value);
  visit("max_value", figures.max_value);
  visit("mean_value", figures.mean_value);
  visit("mean_error", figures.mean_error);
  visit("mean_absolute_error", figures.mean_absolute_error);
}

std::string audit_csv(const Audit& audit) {
  std::string text = "depth";
  for_each_figure(audit.overall, [&](const char* name, auto) { (text += ',') += name; });
  for (std::size_t depth = 0; depth < audit.by_depth.size(); ++depth) {
    text += "\n" + std::to_string(depth);
    for_each_figure(audit.by_depth[depth],
                    [&](auto, auto value) { Json(text += ',').value(value); });
  }
  return text + "\n";
}

std::string audit_json(const Audit& audit, const Subject& subject, const std::string& name) {
  std::string text;
  Json json(text);
  const auto add_figure = [&](const char* key, auto value) { json.field(key, value); };
  const auto open_fault = [&](const auto& fault) -> Json& {
    json.open().field("start", fault.board);
    return json.field("distance", fault.distance).field("value", fault.value);
  };
  puzzle_fields(json.open(), subject.goal, subject.rules).field("heuristic", name);
  json.field("admissible", audit.admissible()).field("consistent", audit.consistent());
  for_each_figure(audit.overall, add_figure);
  json.key("overestimates").open_list();
  for (const Overestimate& fault : audit.overestimates) open_fault(fault).close();
  json.close_list().key("inconsistencies").open_list();
  for (const Inconsistency& fault : audit.inconsistencies) {
    open_fault(fault).field("move", name_of(fault.move));
    json.field("next_value", fault.next_value).close();
  }
  json.close_list().key("by_depth").open_list();
  for (std::size_t depth = 0; depth < audit.by_depth.size(); ++depth) {
    json.open().field("depth", depth);
    for_each_figure(audit.by_depth[depth], add_figure);
    json.close();
  }
  json.close_list().close();
  return text;
}

std::vector<double> read_watched(const ByteStream& input, const Numbering& numbering,
                                 const Options& options, Job& job) {
  ReadOptions reading = options.reading.options();
  reading.goal_is_given = !options.goals.empty();
  reading.rules_are_given = !options.rules.empty();
  LineReader lines(input);
  if (!is_keyed(lines, reading)) {
    refuse_options("--field --blank --column-major", "a plain column of values");
  }
  return read_values(
      lines, numbering, reading,
      [&](const Message& warning) { job.note("warning: " + worded(warning)); },
      [&](Rank done) { job.report("read", done, numbering.states()); });
}

}  // namespace

ExitCode run_audit(const Subject& subject, const Options& options) {
  const Format format = options.format;
  if (!options.heuristic && !options.values && !options.patterns) {
    throw InputError("audit takes one heuristic: give --heuristic manhattan, or --values FILE");
  }
  const Heuristic heuristic = options.heuristic.value_or(Heuristic::patterns);
  if (heuristic != Heuristic::patterns)
    refuse_options("--patterns", "--heuristic " + std::string(name_of(heuristic)));
  // Before signals are caught, so that Ctrl-C ends the wait for a named pipe's writer.
  const ByteStream input = options.values ? open_input(*options.values,
                                                       [] {
                                                         if (stop_flag()) throw Interrupted();
                                                       })
                                          : ByteStream{};
  const Audit result = watched(options, [&](Job& job) {
    if (!options.values) {
      visiting_limit.require("an audit", subject.goal, subject.rules);
      const Solver solver = solver_of(subject, options, job);
      return audit(census_of(subject, options, job), solver, heuristic, job);
    }
    const std::vector<double> values =
        read_watched(input, {subject.goal, subject.rules}, options, job);
    return audit(census_of(subject, options, job), values, job);
  });
  const std::string name =
      options.values == "-" ? "standard input" : options.values.value_or(result.heuristic);
  if (format == Format::text) print(audit_text(result, subject, name));
  if (format == Format::csv) print(audit_csv(result));
  if (format == Format::json) print(audit_json(result, subject, name));
  const bool passed = result.admissible() && (result.consistent() || options.allow_inconsistent);
  return passed ? exit_done : exit_no;
}

}  // namespace tilebase::cli::stats
