// The hardest command.
#include <unistd.h>

#include "gen/analysis/hardest.hpp"
#include "gen/cli/output.hpp"
#include "gen/cli/stats/commands.hpp"
#include "gen/report/report.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli::stats {
namespace {

constexpr std::size_t max_drawn_boards = 12;

std::string path_text(const PathCounts& paths) {
  const PathFigures& all = paths.overall;
  const RatedBoard& richest = paths.richest.front();
  std::vector<TextRow> rows{{"depth", "states", "paths", "mean", "most", "one path"}};
  for (std::size_t depth = 1; depth < paths.by_depth.size(); ++depth) {
    const PathFigures& figures = paths.by_depth[depth];
    rows.push_back({std::to_string(depth), with_commas(figures.states), with_commas(figures.total),
                    with_decimals(figures.mean(), 2), with_commas(figures.most),
                    in_percent(figures.share_with_one_path())});
  }
  return "Optimal paths: " + with_commas(all.total) + " in all, and " +
         with_decimals(all.mean(), 2) + " a board on average\nAt most " + with_commas(all.most) +
         ", for " + counted(paths.richest.size(), "board") + " such as " +
         to_string(richest.board) + " (" + counted(richest.distance, "move") +
         ")\nExactly one for " + counted(all.with_one_path, "board") + " (" +
         in_percent(all.share_with_one_path()) + ")\n\n" + aligned(rows);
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
  std::string text = puzzle_in_words(subject.goal, subject.rules) + "\n" +
                     counted(hardest.depths.counts.back(), "board") +
                     " at the greatest distance, " + counted(hardest.depths.max_depth(), "move") +
                     "\n\n";
  if (!panels.empty()) text += side_by_side(panels, canvas_of(STDOUT_FILENO)) + "\n";
  text += aligned(rows, 1) + "\n";
  if (hardest.paths) return text + path_text(*hardest.paths);
  if (hardest.depths.max_depth() == 0) return text;
  return text + hardest.why_no_paths + ".\nFor one board, use tilebase-lookup --count.\n";
}

std::string hardest_json(const Hardest& hardest, const Subject& subject) {
  const std::optional<PathCounts>& paths = hardest.paths;
  std::string text;
  Json json(text);
  const auto add_boards = [&](std::string_view key, std::span<const RatedBoard> boards) {
    json.key(key).open_list();
    for (const RatedBoard& rated : boards) {
      const auto count = paths ? std::optional(paths->of(rated.board)) : std::nullopt;
      board_fields(json.open(), rated).field("paths", count).close();
    }
    json.close_list();
  };
  const auto open_figures = [&](const PathFigures& figures) -> Json& {
    json.open().field("states", figures.states).field("total", figures.total);
    return json.field("most", figures.most).field("with_one_path", figures.with_one_path);
  };
  puzzle_fields(json.open(), subject.goal, subject.rules);
  json.field("max_depth", hardest.depths.max_depth());
  add_boards("boards", hardest.boards);
  json.key("paths");
  if (paths) {
    open_figures(paths->overall);
    add_boards("with_most", paths->richest);
    json.key("by_depth").open_list();
    for (const PathFigures& figures : paths->by_depth) open_figures(figures).close();
    json.close_list().close();
  } else {
    json.value(nullptr);
  }
  json.close();
  return text;
}

}  // namespace

ExitCode run_hardest(const Subject& subject, const Options& options) {
  const Format format = options.format;
  const bool bare = format == Format::boards || format == Format::csv;
  const Hardest hardest = watched(options, [&](Job& job) {
    return find_hardest(census_of(subject, options, job), job, options.count, !bare);
  });
  if (bare) write_boards(hardest.boards, subject, options, print);
  if (format == Format::text) print(hardest_text(hardest, subject));
  if (format == Format::json) print(hardest_json(hardest, subject));
  return exit_done;
}

}  // namespace tilebase::cli::stats
