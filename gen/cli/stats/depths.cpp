// The distribution, and its plot.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "gen/cli/output.hpp"
#include "gen/cli/stats/commands.hpp"
#include "gen/export/output_file.hpp"
#include "gen/report/report.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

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

std::string chart(const Distribution& depths, const Board& goal, Rules rules) {
  std::vector<TextRow> rows{{"depth", "states", "share", "cumulative", "growth"}};
  for (int depth = 0; depth <= depths.max_depth(); ++depth)
    rows.push_back(depth_row(depths, depth));
  const std::string table = aligned(rows);
  const std::vector<std::string_view> lines = split(table, "\n");
  const int used = static_cast<int>(lines.front().size()) + 3;
  const int room = std::clamp(canvas_of(STDOUT_FILENO).width - used, 4, 50);
  const double peak = depths.share(depths.mode());
  std::string text = fmt::format(
      "{}\n{} states; mean distance {:.4f}, greatest {}\nmedian {}, mode {}, standard deviation "
      "{:.4f}\n\n{}\n",
      puzzle_in_words(goal, rules), with_commas(depths.states()), depths.mean(), depths.max_depth(),
      depths.median(), depths.mode(), depths.deviation(), lines.front());
  for (int depth = 0; depth <= depths.max_depth(); ++depth) {
    text += fmt::format("{:{}}  {}\n", lines[depth + 1], lines.front().size(),
                        bar(room * depths.share(depth) / peak));
  }
  return text;
}

std::string sheet(const Distribution& depths) {
  std::string text = "depth,states,share,cumulative_share,growth\n";
  for (int depth = 0; depth <= depths.max_depth(); ++depth) {
    const std::optional<double> growth = depths.growth(depth);
    text += fmt::format("{},{},{},{},{}\n", depth, depths.count(depth), depths.share(depth),
                        depths.cumulative_share(depth), growth ? fmt::to_string(*growth) : "");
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
  add_row("states", [](Depths of) { return with_commas(of.states()); });
  add_row("mean", [](Depths of) { return fmt::format("{:.4f}", of.mean()); });
  add_row("median", [](Depths of) { return std::to_string(of.median()); });
  add_row("mode", [](Depths of) { return std::to_string(of.mode()); });
  add_row("deviation", [](Depths of) { return fmt::format("{:.4f}", of.deviation()); });
  add_row("greatest", [](Depths of) { return std::to_string(of.max_depth()); });
  return common_title(series) + "\n\n" + aligned(rows);
}

std::string formatted(std::span<const Series> series, std::string_view format) {
  const Series& first = series.front();
  const bool one = series.size() == 1;
  if (format == "text")
    return one ? chart(first.distribution, first.goal, first.rules) : columns(series);
  if (format == "csv" && one) return sheet(first.distribution);
  std::string lines;
  std::string header = "depth";
  std::vector<Distribution> all;
  for (const Series& each : series) {
    header += "," + each.label;
    all.push_back(each.distribution);
    Json json(lines);
    depth_fields(json.open(), each.distribution, each.goal, each.rules);
    if (each.blank) json.field("blank_cell", each.blank);
    json.close();
  }
  if (format == "json") return lines;
  return format == "tsv" ? bare_counts(all) : header + "\n" + bare_counts(all, ',');
}

std::vector<Series> series_of(std::span<const Subject> subjects, const Options& options, Job& job) {
  const Catalog catalog(options.catalog.options());
  std::vector<Series> series;
  for (const auto& [goal, rules] : subjects) {
    if (!options.by_blank) {
      series.push_back({"", goal, rules, distribution_of(goal, rules, catalog, job)});
      continue;
    }
    for (const Distribution& part : split_by_blank({goal, rules, catalog, job}, job)) {
      series.push_back({"", goal, rules, part, static_cast<int>(series.size())});
    }
  }
  label_differences(series);
  return series;
}

}  // namespace

int run_depths(std::span<const Subject> subjects, const Options& options) {
  const std::string_view format = options.format_among({"text", "tsv", "csv", "json"});
  const bool plot_alone = options.plot && is_standard_output(*options.plot);
  const bool plot_file = options.plot && !plot_alone;
  if (plot_alone) forbid({options.format, options.json}, "--plot -, which prints the plot alone");
  if (plot_file && !lower_case(*options.plot).ends_with(".svg")) {
    throw InputError("--plot writes SVG; give a name that ends in .svg, not " +
                     excerpt(*options.plot));
  }
  if (options.log && !options.plot)
    throw InputError("--log is the plot's scale; add --plot FILE.svg");
  if (options.by_blank && subjects.size() > 1) {
    throw InputError("--by-blank splits one puzzle; give one shape, --goal and --rules");
  }
  const PlotOptions scale{.logarithmic = static_cast<bool>(options.log)};
  const std::vector<Series> series = options.run([&](Job& job) {
    std::optional<OutputFile> file;  // before the work, so that a bad path fails at once
    if (plot_file) file.emplace(*options.plot);
    std::vector<Series> found = series_of(subjects, options, job);
    if (file) file->append(plot_svg(found, scale));
    if (file) file->commit();
    return found;
  });
  print(plot_alone ? plot_svg(series, scale) : formatted(series, format));
  return exit_done;
}

}  // namespace tilebase::cli::stats
