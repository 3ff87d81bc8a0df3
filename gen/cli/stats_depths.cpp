// The distribution, and its plot.
#include <filesystem>

#include "tilebase/gen/analysis/census.hpp"
#include "tilebase/gen/analysis/output_file.hpp"
#include "tilebase/gen/cli/depth_output.hpp"
#include "tilebase/gen/cli/stats_commands.hpp"
#include "tilebase/gen/cli/watch.hpp"
#include "tilebase/gen/report/plot.hpp"
#include "tilebase/lookup/cli/program.hpp"
#include "tilebase/lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

std::vector<Series> split_series(const Subject& subject, const Catalog& catalog, int threads) {
  std::vector<Series> series;
  run_watched(threads, [&](Job& job) {
    const Census census(subject.goal, subject.rules, catalog, job);
    for (const Distribution& part : split_by_blank(census, job)) {
      series.push_back({"", subject.goal, subject.rules, part, static_cast<int>(series.size())});
    }
  });
  return series;
}

std::vector<Series> series_of(std::span<const Subject> subjects, const Arguments& arguments) {
  const Catalog catalog(arguments.catalog());
  if (arguments.has("--by-blank")) {
    if (subjects.size() == 1) return split_series(subjects.front(), catalog, arguments.threads());
    throw InputError("--by-blank splits one puzzle; give one shape, --goal and --rules");
  }
  std::vector<Series> series;
  for (const Subject& subject : subjects) {
    series.push_back(
        {"", subject.goal, subject.rules,
         distribution_of(subject.goal, subject.rules, catalog, {arguments.threads()})});
  }
  return series;
}

// Opened before the work, so that a bad path fails at once.
std::optional<OutputFile> open_plot(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("--plot");
  if (!path) {
    if (arguments.has("--log")) throw InputError("--log is the plot's scale; add --plot FILE.svg");
    return std::nullopt;
  }
  if (lower_case(std::filesystem::path(*path).extension().string()) != ".svg") {
    throw InputError("--plot writes SVG; give a name that ends in .svg, not " + excerpt(*path));
  }
  return std::optional<OutputFile>(std::in_place, *path);
}

}  // namespace

int run_depths(std::span<const Subject> subjects, const Arguments& arguments) {
  const std::string_view name = format_of(arguments, depth_format_names);
  const auto format = static_cast<DepthFormat>(
      std::find(depth_format_names.begin(), depth_format_names.end(), name) -
      depth_format_names.begin());
  std::optional<OutputFile> plot = open_plot(arguments);
  std::vector<Series> series = series_of(subjects, arguments);
  label_differences(series);
  if (plot) {
    plot->append(plot_svg(series, {.logarithmic = arguments.has("--log")}));
    plot->commit();
  }
  const Series& first = series.front();
  print(series.size() == 1 ? format_depths(first.distribution, first.goal, first.rules, format)
                           : format_series(series, format));
  return exit_done;
}

}  // namespace tilebase::cli
