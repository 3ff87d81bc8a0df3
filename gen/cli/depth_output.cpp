#include "gen/cli/depth_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "gen/cli/text_table.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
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
  for (int depth = 0; depth <= depths.max_depth(); ++depth) {
    const std::optional<double> growth = depths.growth(depth);
    rows.push_back({std::to_string(depth), with_commas(depths.count(depth)),
                    in_percent(depths.share(depth)), in_percent(depths.cumulative_share(depth)),
                    growth ? fmt::format("{:.3f}", *growth) : ""});
  }
  const std::vector<std::string> lines = aligned_lines(rows);
  const int used = static_cast<int>(lines.front().size()) + 3;
  const int room = std::clamp(canvas_of(STDOUT_FILENO).width - used, 4, 50);
  const double peak = depths.share(depths.mode());
  std::string text = fmt::format(
      "{}\n{} states; mean distance {:.4f}, greatest {}\nmedian {}, mode {}, standard deviation "
      "{:.4f}\n\n{}\n",
      puzzle_in_words(goal, rules), with_commas(depths.states()), depths.mean(), depths.max_depth(),
      depths.median(), depths.mode(), depths.deviation(), lines.front());
  for (int depth = 0; depth <= depths.max_depth(); ++depth) {
    text += lines[depth + 1] + "  " + bar(room * depths.share(depth) / peak) + "\n";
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

int deepest_of(std::span<const Series> series) {
  int deepest = 0;
  for (const Series& one : series) deepest = std::max(deepest, one.distribution.max_depth());
  return deepest;
}

std::string bare_counts(std::span<const Series> series, char delimiter) {
  std::string text;
  for (int depth = 0; depth <= deepest_of(series); ++depth) {
    text += std::to_string(depth);
    for (const Series& one : series) {
      text += delimiter + std::to_string(one.distribution.count(depth));
    }
    text += '\n';
  }
  return text;
}

std::string columns(std::span<const Series> series) {
  std::vector<TextRow> rows{{"depth"}};
  for (const Series& one : series) rows.front().push_back(one.label);
  const auto add_row = [&](const std::string& title, const auto& cell_of) {
    TextRow& row = rows.emplace_back(TextRow{title});
    for (const Series& one : series) row.push_back(cell_of(one.distribution));
  };
  using Depths = const Distribution&;
  for (int depth = 0; depth <= deepest_of(series); ++depth) {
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
  return aligned(rows);
}

}  // namespace

std::string json_depth_fields(const Distribution& distribution, const Board& goal, Rules rules) {
  return fmt::format(
      R"("shape":[{},{}],"goal":[{}],"rules":"{}","states":{},"max_depth":{},"mean":{},)"
      R"("median":{},"mode":{},"deviation":{},"counts":[{}])",
      goal.shape().rows, goal.shape().cols, fmt::join(goal.tiles(), ","), name_of(rules),
      distribution.states(), distribution.max_depth(), distribution.mean(), distribution.median(),
      distribution.mode(), distribution.deviation(), fmt::join(distribution.counts, ","));
}

std::string format_depths(const Distribution& distribution, const Board& goal, Rules rules,
                          DepthFormat format) {
  if (format == DepthFormat::text) return chart(distribution, goal, rules);
  if (format == DepthFormat::csv) return sheet(distribution);
  return format_series(std::array{Series{"", goal, rules, distribution}}, format);
}

std::string format_series(std::span<const Series> series, DepthFormat format) {
  if (format == DepthFormat::tsv) return bare_counts(series, '\t');
  if (format == DepthFormat::text) return common_title(series) + "\n\n" + columns(series);
  std::string text;
  if (format == DepthFormat::csv) {
    for (const Series& one : series) text += "," + one.label;
    return "depth" + text + "\n" + bare_counts(series, ',');
  }
  for (const Series& one : series) {
    text += "{" + json_depth_fields(one.distribution, one.goal, one.rules);
    if (one.blank) text += ",\"blank_cell\":" + std::to_string(*one.blank);
    text += "}\n";
  }
  return text;
}

}  // namespace tilebase::cli
