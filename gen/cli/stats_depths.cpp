// The distribution, and its plot.
#include <filesystem>

#include "gen/cli/depth_output.hpp"
#include "gen/cli/stats_commands.hpp"
#include "gen/cli/watch.hpp"
#include "gen/export/output_file.hpp"
#include "gen/report/plot.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase::cli {
namespace {

std::vector<Series> split_series(const Subject& subject, const Catalog& catalog, Job& job) {
  std::vector<Series> series;
  const Census census(subject.goal, subject.rules, catalog, job);
  for (const Distribution& part : split_by_blank(census, job)) {
    series.push_back({"", subject.goal, subject.rules, part, static_cast<int>(series.size())});
  }
  return series;
}

std::vector<Series> series_of(std::span<const Subject> subjects, const Arguments& arguments,
                              Job& job) {
  const Catalog catalog(arguments.catalog());
  if (arguments.has("--by-blank")) {
    if (subjects.size() == 1) return split_series(subjects.front(), catalog, job);
    throw InputError("--by-blank splits one puzzle; give one shape, --goal and --rules");
  }
  std::vector<Series> series;
  for (const Subject& subject : subjects) {
    series.push_back({"", subject.goal, subject.rules,
                      distribution_of(subject.goal, subject.rules, catalog, job)});
  }
  return series;
}

std::optional<std::string> plot_path(const Arguments& arguments) {
  std::optional<std::string> path = arguments.text("--plot");
  if (!path) {
    if (arguments.has("--log")) throw InputError("--log is the plot's scale; add --plot FILE.svg");
  } else if (is_standard_output(*path)) {
    arguments.forbid({"--format", "--json"}, "--plot -, which prints the plot alone");
  } else if (lower_case(std::filesystem::path(*path).extension().string()) != ".svg") {
    throw InputError("--plot writes SVG; give a name that ends in .svg, not " + excerpt(*path));
  }
  return path;
}

}  // namespace

int run_depths(std::span<const Subject> subjects, const Arguments& arguments) {
  const std::string_view name = format_of(arguments, depth_format_names);
  const auto format = static_cast<DepthFormat>(
      std::find(depth_format_names.begin(), depth_format_names.end(), name) -
      depth_format_names.begin());
  const std::optional<std::string> plot = plot_path(arguments);
  const bool plot_alone = plot && is_standard_output(*plot);
  std::vector<Series> series;
  const auto drawing = [&] { return plot_svg(series, {.logarithmic = arguments.has("--log")}); };
  run_watched(arguments.threads(), [&](Job& job) {
    std::optional<OutputFile> file;  // opened before the work, so that a bad path fails at once
    if (plot && !plot_alone) file.emplace(*plot);
    series = series_of(subjects, arguments, job);
    label_differences(series);
    if (!file) return;
    file->append(drawing());
    file->commit();
  });
  if (plot_alone) {
    print(drawing());
    return exit_done;
  }
  const Series& first = series.front();
  print(series.size() == 1 ? format_depths(first.distribution, first.goal, first.rules, format)
                           : format_series(series, format));
  return exit_done;
}

}  // namespace tilebase::cli
