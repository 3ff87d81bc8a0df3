// The distribution, and its plot.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "gen/cli/output.hpp"
#include "gen/cli/stats/commands.hpp"
#include "gen/export/export.hpp"
#include "gen/report/report.hpp"
#include "lookup/table/output_file.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/frontier.hpp"

namespace tilebase::cli::stats {
namespace {

// `width` is in characters, which are drawn in eighths. No count is too small to show.
std::string bar(double width) {
  constexpr std::array<std::string_view, 8> parts{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = std::max(1L, std::lround(width * 8));
  std::string text;
  for (long whole = 0; whole < eighths / 8; ++whole) text += "█";
  return text + std::string(parts[eighths % 8]);
}

// The rows after the heading are for the depths from `first`, and each gets a bar.
std::string with_bars(const std::vector<TextRow>& rows, const Distribution& depths, int first) {
  const std::vector<std::string> lines = aligned_lines(rows);
  const int used = static_cast<int>(lines.front().size()) + 3;
  const int room = std::clamp(canvas_of(STDOUT_FILENO).width - used, 4, 50);
  const auto peak = static_cast<double>(std::ranges::max(depths.counts));
  std::string text = lines.front() + "\n";
  for (int depth = first; depth <= depths.max_depth(); ++depth) {
    const std::string_view line = lines[depth - first + 1];
    text += depths.count(depth) == 0
                ? fmt::format("{}\n", line)
                : fmt::format("{:{}}  {}\n", line, lines.front().size(),
                              bar(room * static_cast<double>(depths.count(depth)) / peak));
  }
  return text;
}

std::string title_of(const Series& one) {
  return puzzle_in_words(one.goal, one.rules) +
         (one.pattern.empty() ? "" : ", the pattern database of " + one.label);
}

std::string chart(const Series& one) {
  const Distribution& depths = one.distribution;
  std::vector<TextRow> rows{{"depth", "states", "share", "cumulative", "growth"}};
  for (int depth = 0; depth <= depths.max_depth(); ++depth)
    rows.push_back(depth_row(depths, depth));
  return fmt::format(
      "{}\n{} states; mean distance {:.4f}, greatest {}\nmedian {}, mode {}, standard deviation "
      "{:.4f}\n\n{}",
      title_of(one), with_commas(depths.states()), depths.mean(), depths.max_depth(),
      depths.median(), depths.mode(), depths.deviation(), with_bars(rows, depths, 0));
}

std::string cut_chart(const Series& one) {
  const Distribution& depths = one.distribution;
  std::vector<TextRow> rows{{"depth", "states", "cumulative", "growth"}};
  std::uint64_t within = 0;
  for (int depth = 0; depth <= depths.max_depth(); ++depth) {
    const std::optional<double> growth = depths.growth(depth);
    rows.push_back({std::to_string(depth), with_commas(depths.count(depth)),
                    with_commas(within += depths.count(depth)),
                    growth ? with_decimals(*growth, 3) : ""});
  }
  return fmt::format("{}\n{} up to depth {}; the deeper ones are not counted\n\n{}", title_of(one),
                     counted(within, "state"), depths.max_depth(), with_bars(rows, depths, 0));
}

std::string roughly(double states) {
  return states < 1000 ? with_decimals(states, 0) : fmt::format("{:.1e}", states);
}

std::string estimate_chart(const Series& one) {
  const Estimate& estimate = one.estimate.value();
  const Distribution& drawn = estimate.drawn;
  int first = 0;
  while (drawn.count(first) == 0) ++first;
  std::vector<TextRow> rows{{"depth", "boards", "share", "95% interval", "states, about"}};
  for (int depth = first; depth <= drawn.max_depth(); ++depth) {
    const Interval share = estimate.share_interval(depth);
    rows.push_back({std::to_string(depth), with_commas(drawn.count(depth)),
                    in_percent(drawn.share(depth)),
                    fmt::format("{} to {:>6}", in_percent(share.low), in_percent(share.high)),
                    drawn.count(depth) == 0 ? "" : roughly(drawn.share(depth) * estimate.states)});
  }
  const Interval mean = estimate.mean_interval();
  return fmt::format(
      "{}\nan estimate from {} random boards\nmean distance {:.2f}, with a 95% interval of {:.2f} "
      "to {:.2f}\n"
      "median {}, mode {}, standard deviation {:.2f}\n\n{}",
      puzzle_in_words(one.goal, one.rules), with_commas(drawn.states()), drawn.mean(), mean.low,
      mean.high, drawn.median(), drawn.mode(), drawn.deviation(), with_bars(rows, drawn, first));
}

std::string estimate_csv(const Estimate& estimate) {
  std::string text = "depth,boards,share,share_low,share_high,states\n";
  for (int depth = 0; depth <= estimate.drawn.max_depth(); ++depth) {
    const double share = estimate.drawn.share(depth);
    const Interval interval = estimate.share_interval(depth);
    text += fmt::format("{},{},{},{},{},{:.0f}\n", depth, estimate.drawn.count(depth), share,
                        interval.low, interval.high, share * estimate.states);
  }
  return text;
}

void add_estimate_fields(Json& json, const Series& one) {
  const Estimate& estimate = one.estimate.value();
  const Distribution& drawn = estimate.drawn;
  const auto as_list = [](Interval interval) { return std::array{interval.low, interval.high}; };
  std::vector<double> shares;
  std::vector<std::array<double, 2>> intervals;
  for (int depth = 0; depth <= drawn.max_depth(); ++depth) {
    shares.push_back(drawn.share(depth));
    intervals.push_back(as_list(estimate.share_interval(depth)));
  }
  puzzle_fields(json, one.goal, one.rules)
      .field("states", estimate.states)
      .field("boards", drawn.states());
  json.field("mean", drawn.mean()).field("mean_interval", as_list(estimate.mean_interval()));
  json.field("median", drawn.median())
      .field("mode", drawn.mode())
      .field("deviation", drawn.deviation());
  json.field("counts", drawn.counts).field("shares", shares).field("share_intervals", intervals);
}

std::string depths_csv(const Distribution& depths) {
  std::string text = "depth,states,share,cumulative_share,growth\n";
  for (int depth = 0; depth <= depths.max_depth(); ++depth) {
    const std::optional<double> growth = depths.growth(depth);
    const std::string shares =
        depths.is_cut ? ","
                      : fmt::format("{},{}", depths.share(depth), depths.cumulative_share(depth));
    text += fmt::format("{},{},{},{}\n", depth, depths.count(depth), shares,
                        growth ? fmt::to_string(*growth) : "");
  }
  return text;
}

std::string columns(std::span<const Series> series) {
  std::vector<TextRow> rows{{"depth"}};
  int deepest = 0;
  for (const Series& one : series) {
    rows.front().push_back(one.label);
    deepest = std::max(deepest, one.distribution.max_depth());
  }
  const auto add_row = [&](const std::string& title, const auto& cell_of) {
    TextRow& row = rows.emplace_back(TextRow{title});
    for (const Series& one : series) row.push_back(cell_of(one.distribution));
  };
  using Depths = const Distribution&;
  for (int depth = 0; depth <= deepest; ++depth) {
    add_row(std::to_string(depth),
            [&](Depths of) { return of.count(depth) == 0 ? "." : with_commas(of.count(depth)); });
  }
  rows.emplace_back();
  const bool estimated = series.front().estimate.has_value();
  add_row(estimated ? "boards" : "states",
          [](Depths of) { return (of.is_cut ? ">" : "") + with_commas(of.states()); });
  const auto is_cut = [](const Series& one) { return one.distribution.is_cut; };
  const auto add_figure = [&](const std::string& title, const auto& cell_of) {
    if (std::ranges::all_of(series, is_cut)) return;
    add_row(title, [&](Depths of) { return of.is_cut ? "?" : cell_of(of); });
  };
  add_figure("mean", [](Depths of) { return fmt::format("{:.4f}", of.mean()); });
  if (estimated) {
    rows.push_back({"95%, +/-"});
    for (const Series& one : series)
      rows.back().push_back(
          with_decimals(one.estimate.value().mean_interval().high - one.distribution.mean(), 4));
  }
  add_figure("median", [](Depths of) { return std::to_string(of.median()); });
  add_figure("mode", [](Depths of) { return std::to_string(of.mode()); });
  add_figure("deviation", [](Depths of) { return fmt::format("{:.4f}", of.deviation()); });
  add_figure(estimated ? "deepest" : "greatest",
             [](Depths of) { return std::to_string(of.max_depth()); });
  return common_title(series) + "\n\n" + aligned(rows);
}

std::string depths_text(std::span<const Series> series) {
  if (series.size() > 1) return columns(series);
  const Series& one = series.front();
  if (one.estimate) return estimate_chart(one);
  return one.distribution.is_cut ? cut_chart(one) : chart(one);
}

std::string counts_of(std::span<const Series> series, char delimiter) {
  std::vector<Distribution> all;
  for (const Series& one : series) all.push_back(one.distribution);
  return bare_counts(all, delimiter);
}

std::string depths_csv(std::span<const Series> series) {
  const Series& first = series.front();
  if (series.size() == 1)
    return first.estimate ? estimate_csv(*first.estimate) : depths_csv(first.distribution);
  std::string header = "depth";
  for (const Series& one : series) {
    header +=
        "," + as_csv_field(one.label == to_string(one.goal) ? to_csv_cell(one.goal) : one.label);
  }
  return header + "\n" + counts_of(series, ',');
}

std::string depths_json(std::span<const Series> series) {
  std::string lines;
  for (const Series& one : series) {
    Json json(lines);
    if (one.estimate) {
      add_estimate_fields(json.open(), one);
    } else {
      depth_fields(json.open(), one.distribution, one.goal, one.rules);
    }
    if (one.blank) json.field("blank_cell", one.blank);
    if (!one.pattern.empty()) json.field("pattern", one.pattern);
    json.close();
  }
  return lines;
}

std::string formatted(std::span<const Series> series, Format format) {
  if (format == Format::text) return depths_text(series);
  if (format == Format::tsv) return counts_of(series, '\t');
  return format == Format::csv ? depths_csv(series) : depths_json(series);
}

Distribution exact_distribution(const Board& goal, Rules rules, const Catalog& catalog,
                                Job& job) try {
  return distribution_of(goal, rules, catalog, job.options());
} catch (const TableError& error) {
  Message message = error.message();
  if (message.code == Code::missing_table && goal.is_ordinary())
    message.advice = "give --estimate 1000 for a rough one, or --max-depth N for the first depths";
  throw TableError(message);
} catch (const InputError& error) {
  Message message = error.message();
  if (message.code == Code::past_limit)
    message.remedy = give(Setting::max_depth, "N", "for the first depths");
  throw InputError(message);
}

Distribution first_depths(const Board& goal, Rules rules, const Options& options, const Job& job) {
  return count_to_depth(goal, rules,
                        {.max_depth = options.max_depth.value(),
                         .memory = options.memory,
                         .scratch = options.scratch.value_or(options.catalog.tables.value_or("")),
                         .job = job.options()});
}

std::vector<Series> series_of(std::span<const Subject> subjects, const Options& options,
                              std::uint64_t seed, Job& job) {
  std::vector<Series> series;
  for (const PatternDatabase& database : patterns_of(subjects.front(), options, job)) {
    const std::string label = fmt::format("tiles {}", fmt::join(database.tiles(), " "));
    series.push_back(
        {{database.histogram(), {}, label}, database.goal(), Rules::single, {}, database.tiles()});
  }
  if (!series.empty()) return series;
  const Tablebase tablebase(options.catalog.options(one_line_provider()));
  const Catalog& catalog = tablebase.catalog();
  for (const auto& [goal, rules, pattern] : subjects) {
    if (options.estimate) {
      const EstimateOptions wanted{*options.estimate, seed,
                                   options.time_limit.value_or(default_drawing_limit)};
      const Estimate estimate = estimate_distribution(goal, rules, tablebase, wanted, job);
      series.push_back({{estimate.drawn, estimate}, goal, rules});
    } else if (options.max_depth) {
      series.push_back({{first_depths(goal, rules, options, job)}, goal, rules});
    } else if (options.by_blank) {
      int cell = 0;
      for (const Distribution& part : split_by_blank({goal, rules, catalog, job}, job)) {
        if (part.states() > 0) series.push_back({{part}, goal, rules, cell});
        ++cell;
      }
    } else {
      series.push_back({{exact_distribution(goal, rules, catalog, job)}, goal, rules});
    }
  }
  label_differences(series);
  return series;
}

}  // namespace

ExitCode run_depths(std::span<const Subject> subjects, const Options& options) {
  const Format format = options.format;
  const bool plot_alone = options.plot && is_standard_output(*options.plot);
  const bool plot_file = options.plot && !plot_alone;
  if (plot_alone) refuse_options("--format --json", "--plot -, which prints the plot alone");
  if (plot_file && !lower_case(*options.plot).ends_with(".svg")) {
    throw InputError("--plot writes SVG; give a name that ends in .svg, not " +
                     excerpt(*options.plot));
  }
  if (options.by_blank && subjects.size() > 1) {
    throw InputError("--by-blank splits one puzzle; give one shape, --goal and --rules");
  }
  const PlotOptions scale{.logarithmic = options.log};
  if (!options.estimate)
    refuse_options("--seed --time-limit", "an exact distribution, only with --estimate N");
  const auto work = [&](std::uint64_t seed, Job& job) {
    std::optional<OutputFile> file;  // before the work, so that a bad path fails at once
    if (plot_file) file.emplace(*options.plot);
    std::vector<Series> found = series_of(subjects, options, seed, job);
    if (file) file->append(plot_svg(found, scale));
    if (file) file->commit();
    return found;
  };
  const std::vector<Series> series = options.estimate
                                         ? seeded(options, work)
                                         : watched(options, [&](Job& job) { return work(0, job); });
  print(plot_alone ? plot_svg(series, scale) : formatted(series, format));
  return exit_done;
}

}  // namespace tilebase::cli::stats
