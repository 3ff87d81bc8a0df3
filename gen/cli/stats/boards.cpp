// The commands that list boards: hardest and sample.
#include <unistd.h>

#include "gen/analysis/hardest.hpp"
#include "gen/cli/output.hpp"
#include "gen/cli/stats/commands.hpp"
#include "gen/export/export.hpp"
#include "gen/plan/limits.hpp"
#include "gen/report/report.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli::stats {
namespace {

constexpr std::size_t max_drawn_boards = 12;

// They have the keys that tilebase-lookup reads.
Json& board_fields(Json& json, const RatedBoard& rated) {
  json.field("start", rated.board).key("distance");
  return rated.distance == unknown_distance ? json.value(nullptr) : json.value(rated.distance);
}

void print_list(std::span<const RatedBoard> boards, const Subject& subject,
                std::string_view format) {
  const QuestionColumns question(subject.goal, subject.rules);
  if (format == "boards") note_how_to_read_back(subject);
  std::string text = format == "csv" ? "board,distance" + question.names + "\n" : "";
  // Every JSON line starts with the same fields, so they are written once.
  std::string line;
  const Json opened = puzzle_fields(Json(line).open(), subject.goal, subject.rules);
  const std::size_t shared = line.size();
  for (const RatedBoard& rated : boards) {
    if (format == "json") {
      line.resize(shared);
      Json json = opened;
      board_fields(json, rated).close();
      text += line;
    } else {
      text += to_string(rated.board);
      if (format == "csv") {
        const bool known = rated.distance != unknown_distance;
        text += "," + (known ? std::to_string(rated.distance) : "") + question.values;
      }
      text += '\n';
    }
    print_if_long(text);
  }
  print(text);
}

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
  return text + path_counting_limit.excuse("Counting paths", subject.goal) +
         ".\nFor one board, use tilebase-lookup --count.\n";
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

std::uint32_t new_seed() {
  std::uint32_t seed = 0;
  return getentropy(&seed, sizeof seed) == 0 ? seed : getpid();
}

void note_how_to_read_back(const Subject& subject) {
  const std::vector<Choice> choices = unusual_choices(subject.goal, subject.rules);
  if (!choices.empty()) print_note({"to read these boards back, give " + as_options(choices)});
}

int run_hardest(const Subject& subject, const Options& options) {
  const std::string_view format = options.format_among({"text", "boards", "csv", "json"});
  const bool bare = format == "boards" || format == "csv";
  visiting_limit.require("hardest", subject.goal);
  const Hardest hardest = options.run([&](Job& job) {
    return find_hardest(options.census(subject, job), job, options.count.value(), !bare);
  });
  if (bare) print_list(hardest.boards, subject, format);
  if (format == "text") print(hardest_text(hardest, subject));
  if (format == "json") print(hardest_json(hardest, subject));
  return exit_done;
}

int run_sample(const Subject& subject, const Options& options) {
  const std::string_view format = options.format_among({"boards", "csv", "json"});
  SampleOptions wanted{.count = options.count.value_or(1),
                       .per_depth = static_cast<bool>(options.per_depth),
                       .one_path = static_cast<bool>(options.one_path),
                       .allow_fewer = static_cast<bool>(options.allow_fewer),
                       .with_distances = format != "boards",
                       .time_limit = options.time_limit.value_or(default_drawing_limit),
                       .fill = static_cast<bool>(options.fill)};
  if (options.depth) read_depths(*options.depth, wanted);
  const Tablebase tablebase(options.catalog.options(make_in_one_line));
  const std::vector<RatedBoard> boards = options.run_seeded([&](std::uint64_t seed, Job& job) {
    wanted.seed = seed;
    return sample(subject.goal, subject.rules, tablebase, wanted, job);
  });
  if (wanted.with_distances && !boards.empty() && boards.front().distance == unknown_distance) {
    print_note({"the distances are left empty, since each would take a long search"});
  }
  print_list(boards, subject, format);
  return exit_done;
}

}  // namespace tilebase::cli::stats
