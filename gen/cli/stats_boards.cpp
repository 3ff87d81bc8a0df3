// The commands that list boards: hardest and sample.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <random>

#include "gen/analysis/hardest.hpp"
#include "gen/analysis/limits.hpp"
#include "gen/analysis/path_counts.hpp"
#include "gen/cli/stats_commands.hpp"
#include "gen/cli/text_table.hpp"
#include "gen/cli/watch.hpp"
#include "gen/export/export.hpp"
#include "gen/report/series.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

constexpr std::size_t max_drawn_boards = 12;

// A JSON line has the keys that tilebase-lookup reads.
void print_list(std::span<const RatedBoard> boards, const Subject& subject,
                std::string_view format) {
  const std::string fields = json_fields(subject);
  const QuestionColumns question(subject.goal, subject.rules);
  if (format == "boards") note_how_to_read_back(subject);
  std::string text = format == "csv" ? "board,distance" + question.names + "\n" : "";
  for (const RatedBoard& rated : boards) {
    if (format == "json") {
      text += "{" + fields + ",\"start\":";
      append_json(rated.board, text);
      text += ",\"distance\":" + std::to_string(rated.distance) + "}";
    } else {
      text += to_string(rated.board);
      if (format == "csv") text += "," + std::to_string(rated.distance) + question.values;
    }
    text += '\n';
    print_if_long(text);
  }
  print(text);
}

struct Hardest {
  Distribution depths;
  std::vector<RatedBoard> boards;
  std::optional<PathCounts> paths;
};

std::string path_text(const PathCounts& paths) {
  const PathFigures& all = paths.overall();
  const RatedBoard& richest = paths.richest().front();
  std::vector<TextRow> rows{{"depth", "states", "paths", "mean", "most", "one path"}};
  for (std::size_t depth = 1; depth < paths.by_depth().size(); ++depth) {
    const PathFigures& figures = paths.by_depth()[depth];
    rows.push_back({std::to_string(depth), with_commas(figures.states), with_commas(figures.total),
                    fmt::format("{:.2f}", figures.mean()), with_commas(figures.most),
                    in_percent(figures.share_with_one_path())});
  }
  return fmt::format(
      "Optimal paths: {} in all, and {:.2f} a board on average\n"
      "At most {}, for {} such as {} ({})\nExactly one for {} ({})\n\n{}",
      with_commas(all.total), all.mean(), with_commas(all.most),
      counted(paths.richest().size(), "board"), to_string(richest.board),
      counted(richest.distance, "move"), counted(all.with_one_path, "board"),
      in_percent(all.share_with_one_path()), aligned(rows));
}

std::string hardest_text(const Hardest& hardest, const Subject& subject) {
  std::vector<TextRow> rows{{"board", "distance"}};
  if (hardest.paths) rows.front().emplace_back("optimal paths");
  std::vector<Panel> panels;
  for (const RatedBoard& rated : hardest.boards) {
    rows.push_back({to_string(rated.board), std::to_string(rated.distance)});
    if (hardest.paths) rows.back().push_back(with_commas(hardest.paths->of(rated.board)));
    if (hardest.boards.size() > max_drawn_boards) continue;
    panels.push_back({counted(rated.distance, "move"), rated.board});
  }
  return fmt::format(
      "{}\n{} at the greatest distance, {}\n\n{}{}\n{}",
      puzzle_in_words(subject.goal, subject.rules), counted(hardest.depths.counts.back(), "board"),
      counted(hardest.depths.max_depth(), "move"),
      panels.empty() ? "" : side_by_side(panels, canvas_of(STDOUT_FILENO)) + "\n", aligned(rows, 1),
      hardest.paths ? path_text(*hardest.paths)
                    : path_counting_limit.excuse("Counting paths", subject.goal.shape()) +
                          ".\nFor one board, use tilebase-lookup --count.\n");
}

std::string json_boards(std::span<const RatedBoard> boards, const Hardest& hardest) {
  std::string text;
  for (const RatedBoard& rated : boards) {
    text += text.empty() ? "{\"start\":" : ",{\"start\":";
    append_json(rated.board, text);
    text += fmt::format(R"(,"distance":{},"paths":{}}})", rated.distance,
                        hardest.paths ? std::to_string(hardest.paths->of(rated.board)) : "null");
  }
  return "[" + text + "]";
}

std::string json_path_fields(const PathFigures& figures) {
  return fmt::format(R"("states":{},"total":{},"most":{},"with_one_path":{})", figures.states,
                     figures.total, figures.most, figures.with_one_path);
}

std::string hardest_json(const Hardest& hardest, const Subject& subject) {
  std::string paths = "null";
  if (hardest.paths) {
    std::vector<std::string> depths;
    for (const PathFigures& figures : hardest.paths->by_depth()) {
      depths.push_back("{" + json_path_fields(figures) + "}");
    }
    paths = fmt::format(R"({{{},"with_most":{},"by_depth":[{}]}})",
                        json_path_fields(hardest.paths->overall()),
                        json_boards(hardest.paths->richest(), hardest), fmt::join(depths, ","));
  }
  return fmt::format("{{{},\"max_depth\":{},\"boards\":{},\"paths\":{}}}\n", json_fields(subject),
                     hardest.depths.max_depth(), json_boards(hardest.boards, hardest), paths);
}

// "20", "10..20", "10-20", "25.." or "..5"
void read_depths(std::string_view text, SampleOptions& options) {
  const std::string_view mark = text.find("..") != std::string_view::npos ? ".." : "-";
  const std::size_t split = text.find(mark);
  const auto depth_in = [&](std::string_view part) -> std::optional<int> {
    if (part.empty() && mark == "..") return std::nullopt;
    const std::optional<std::uint64_t> depth = parse_number(part);
    if (depth && *depth <= INT32_MAX) return static_cast<int>(*depth);
    throw InputError("--depth takes a depth such as 20, or a range such as 10..20, not " +
                     excerpt(text));
  };
  options.min_depth = depth_in(text.substr(0, split)).value_or(0);
  options.max_depth =
      depth_in(split == std::string_view::npos ? text : text.substr(split + mark.size()));
}

}  // namespace

int run_hardest(const Subject& subject, const Arguments& arguments) {
  constexpr std::array<std::string_view, 4> formats{"text", "boards", "csv", "json"};
  const std::string_view format = format_of(arguments, formats);
  const bool bare = format == "boards" || format == "csv";
  const std::optional<std::uint64_t> count = arguments.number("--count", 1);
  visiting_limit.require("hardest", subject.goal.shape());
  Hardest hardest;
  run_watched(arguments.threads(), [&](Job& job) {
    const Census census(subject.goal, subject.rules, Catalog(arguments.catalog()), job);
    hardest.depths = census.distribution();
    hardest.boards = hardest_boards(census, job, count);
    if (!bare && path_counting_limit.allows(subject.goal.shape())) {
      hardest.paths.emplace(census, job);
    }
  });
  if (bare) {
    print_list(hardest.boards, subject, format);
  } else {
    print(format == "json" ? hardest_json(hardest, subject) : hardest_text(hardest, subject));
  }
  return exit_done;
}

int run_sample(const Subject& subject, const Arguments& arguments) {
  constexpr std::array<std::string_view, 3> formats{"boards", "csv", "json"};
  const std::string_view format = format_of(arguments, formats);
  const std::optional<std::uint64_t> seed = arguments.number("--seed", 0);
  SampleOptions options{.count = arguments.number("--count", 1).value_or(1),
                        .seed = seed ? *seed : std::random_device()(),
                        .per_depth = arguments.has("--per-depth"),
                        .one_path = arguments.has("--one-path"),
                        .allow_fewer = arguments.has("--allow-fewer")};
  if (const auto depths = arguments.text("--depth")) read_depths(*depths, options);
  visiting_limit.require("sample", subject.goal.shape());
  std::vector<RatedBoard> boards;
  run_watched(arguments.threads(), [&](Job& job) {
    const Census census(subject.goal, subject.rules, Catalog(arguments.catalog()), job);
    boards = sample(census, options, job);
  });
  if (!seed) print_aside(fmt::format("to draw these again, add --seed {}\n", options.seed));
  print_list(boards, subject, format);
  return exit_done;
}

}  // namespace tilebase::cli
