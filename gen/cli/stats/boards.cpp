// The commands that list boards: hardest and sample.
#include <unistd.h>

#include "gen/analysis/hardest.hpp"
#include "gen/cli/output.hpp"
#include "gen/cli/stats/commands.hpp"
#include "gen/export/export.hpp"
#include "gen/report/report.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli::stats {
namespace {

constexpr std::size_t max_drawn_boards = 12;

// They have the keys that tilebase-lookup reads.
Json& board_fields(Json& json, const RatedBoard& rated) {
  json.field("start", rated.board).key("distance");
  return rated.distance == unknown_distance ? json.value(nullptr) : json.value(rated.distance);
}

// Millions of lines are printed as they are written.
template <class AddLine>
void print_lines(std::string text, std::span<const RatedBoard> boards, const AddLine& add_line) {
  for (const RatedBoard& rated : boards) {
    add_line(rated, text);
    print_if_long(text);
  }
  print(text);
}

void print_bare(std::span<const RatedBoard> boards, const Subject& subject) {
  say_how_to_read_back(subject);
  print_lines("", boards, [](const RatedBoard& rated, std::string& text) {
    text.append(to_string(rated.board)) += '\n';
  });
}

void print_csv(std::span<const RatedBoard> boards, const Subject& subject) {
  const QuestionColumns question(subject.goal, subject.rules);
  print_lines("board,distance" + question.names + "\n", boards,
              [&](const RatedBoard& rated, std::string& text) {
                text.append(to_csv_cell(rated.board)) += ',';
                if (rated.distance != unknown_distance) text += std::to_string(rated.distance);
                text.append(question.values) += '\n';
              });
}

// Every line starts with the same fields, so they are written once.
void print_json(std::span<const RatedBoard> boards, const Subject& subject) {
  std::string line;
  const Json opened = puzzle_fields(Json(line).open(), subject.goal, subject.rules);
  const std::size_t shared = line.size();
  print_lines("", boards, [&](const RatedBoard& rated, std::string& text) {
    line.resize(shared);
    Json json = opened;
    board_fields(json, rated).close();
    text += line;
  });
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

std::uint32_t new_seed() {
  std::uint32_t seed = 0;
  return getentropy(&seed, sizeof seed) == 0 ? seed : getpid();
}

void say_how_to_read_back(const Subject& subject) {
  const std::vector<Choice> choices = unusual_choices(subject.goal, subject.rules);
  if (choices.empty()) return;
  print_aside("to read these boards back, give " + as_options(choices) + "\n");
}

ExitCode run_hardest(const Subject& subject, const Options& options) {
  const Format format = options.format;
  const bool bare = format == Format::boards || format == Format::csv;
  const Hardest hardest = watched(options, [&](Job& job) {
    return find_hardest(census_of(subject, options, job), job, options.count, !bare);
  });
  if (format == Format::boards) print_bare(hardest.boards, subject);
  if (format == Format::csv) print_csv(hardest.boards, subject);
  if (format == Format::text) print(hardest_text(hardest, subject));
  if (format == Format::json) print(hardest_json(hardest, subject));
  return exit_done;
}

ExitCode run_sample(const Subject& subject, const Options& options) {
  const Format format = options.format;
  SampleOptions wanted{.count = options.count.value_or(1),
                       .per_depth = options.per_depth,
                       .one_path = options.one_path,
                       .allow_fewer = options.allow_fewer,
                       .with_distances = format != Format::boards,
                       .time_limit = options.time_limit.value_or(default_drawing_limit),
                       .fill = options.fill};
  if (options.depth) {
    wanted.min_depth = options.depth->least;
    wanted.max_depth = options.depth->most;
  }
  const Tablebase tablebase(options.catalog.options(one_line_provider()));
  const std::vector<RatedBoard> boards = seeded(options, [&](std::uint64_t seed, Job& job) {
    wanted.seed = seed;
    return sample(subject.goal, subject.rules, tablebase, wanted, job);
  });
  if (wanted.with_distances && !boards.empty() && boards.front().distance == unknown_distance) {
    warn({"the distances are left empty, since each would take a long search"});
  }
  if (format == Format::boards) print_bare(boards, subject);
  if (format == Format::csv) print_csv(boards, subject);
  if (format == Format::json) print_json(boards, subject);
  return exit_done;
}

}  // namespace tilebase::cli::stats
