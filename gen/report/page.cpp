// Every word on the page is the program's own, so none needs escaping but a percentage's sign.
#include "gen/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gen/analysis/hardest.hpp"
#include "gen/analysis/limits.hpp"
#include "gen/analysis/path_counts.hpp"
#include "gen/export/js_module.hpp"
#include "gen/report/assets.hpp"
#include "gen/report/plot.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

constexpr std::uint64_t boards_shown = 12;

constexpr std::array<std::string_view, 3> rules_in_words{
    "one tile slides at a time", "a line of tiles slides as one move",
    "one tile slides at a time, diagonally too"};

// What is known of the puzzle; past the limits, the later parts are empty.
struct Findings {
  Board goal;
  Rules rules;
  Distribution depths{};
  std::vector<RatedBoard> hardest{};
  std::optional<PathCounts> paths{};
  std::string module{};
};

Findings find_out(const Board& goal, Rules rules, const Catalog& catalog, Job& job) {
  Findings found{goal, rules};
  if (!visiting_limit.allows(goal.shape())) {
    found.depths = distribution_of(goal, rules, catalog, job);
    return found;
  }
  const Census census(goal, rules, catalog, job);
  found.depths = census.distribution();
  found.hardest = hardest_boards(census, job, boards_shown);
  if (path_counting_limit.allows(goal.shape())) found.paths.emplace(census, job);
  if (js_module_excuse("", goal.shape(), rules).empty()) found.module = js_module(census, job);
  return found;
}

std::string percent(double share) {
  const std::string text = in_percent(share);
  if (text.front() == '<') return "&lt;" + text.substr(1);
  return text.front() == '>' ? "&gt;" + text.substr(1) : text;
}

std::string note(const std::string& words) { return "<p class=\"note\">" + words + ".</p>\n"; }

// A tile that is where the goal has it is marked.
std::string small_board(const Board& board, const Board& goal) {
  std::string text =
      fmt::format(R"(<span class="small-board" style="--columns:{}" role="img" aria-label="{}">)",
                  board.shape().cols, to_string(board));
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    text += board[cell] == blank_tile
                ? "<i></i>"
                : fmt::format("<b{}>{}</b>", board[cell] == goal[cell] ? " class=\"home\"" : "",
                              board[cell]);
  }
  return text + "</span>";
}

std::string figures(const Findings& found) {
  const Distribution& depths = found.depths;
  std::string text;
  const auto add = [&](std::string_view name, const std::string& value, const std::string& more) {
    text += fmt::format("<div><dt>{}</dt><dd>{}<small>{}</small></dd></div>\n", name, value, more);
  };
  add("States", with_commas(depths.states()),
      found.rules == Rules::diagonal ? "every arrangement" : "half of all arrangements");
  add("Greatest distance", std::to_string(depths.max_depth()),
      "for " + counted(depths.counts.back(), "board"));
  add("Mean distance", fmt::format("{:.2f}", depths.mean()),
      fmt::format("standard deviation {:.2f}", depths.deviation()));
  add("Median distance", std::to_string(depths.median()),
      fmt::format("the mode is {}", depths.mode()));
  if (found.paths) {
    add("Optimal paths", with_commas(found.paths->overall().total),
        "at most " + with_commas(found.paths->overall().most) + " for a board");
  }
  return text;
}

// Text in a figure shrinks with it, so a phone has figures of its own.
std::string plots(const Findings& found, bool logarithmic) {
  const std::array series{Series{"", found.goal, found.rules, found.depths}};
  const PlotOptions wide = found.module.empty() ? PlotOptions{logarithmic, 1000, 380}
                                                : PlotOptions{logarithmic, 620, 470};
  return "<div class=\"wide\">" + plot_svg(series, wide) + "</div>\n<div class=\"narrow\">" +
         plot_svg(series, {logarithmic, 340, 280}) + "</div>";
}

// How the page's address names a board.
std::string digits_of(const Board& board) {
  std::string text = to_string(board);
  std::erase(text, '/');
  return text;
}

std::string hardest_part(const Findings& found) {
  if (found.hardest.empty()) {
    return note(visiting_limit.excuse("Finding them", found.goal.shape()));
  }
  std::string items;
  for (const RatedBoard& rated : found.hardest) {
    std::string item = fmt::format("{}<strong>{}</strong>", small_board(rated.board, found.goal),
                                   counted(rated.distance, "move"));
    if (found.paths) item += "<small>" + counted(found.paths->of(rated.board), "path") + "</small>";
    items += found.module.empty()
                 ? "<li><div>" + item + "</div></li>\n"
                 : fmt::format("<li><a href=\"#{}\">{}</a></li>\n", digits_of(rated.board), item);
  }
  const std::uint64_t deepest = found.depths.counts.back();
  std::string summary = counted(deepest, "board") + (deepest == 1 ? " needs " : " need ") +
                        counted(found.depths.max_depth(), "move");
  if (deepest > boards_shown) summary += "; these are some of them";
  if (deepest < boards_shown) summary += ", and some of the next deepest follow";
  if (!found.module.empty()) summary += ". Choose one to play it";
  return fmt::format("{}<ul class=\"boards\" style=\"--columns:{}\">\n{}</ul>", note(summary),
                     found.goal.shape().cols, items);
}

std::string depth_table(const Findings& found) {
  const Distribution& depths = found.depths;
  std::string text = "<thead><tr><th>Depth<th>States<th>Share<th>Cumulative<th>Growth";
  if (found.paths) text += "<th>Optimal paths<th>Most for a board<th>With one path";
  text += "</thead>\n<tbody>\n";
  for (int depth = 0; depth <= depths.max_depth(); ++depth) {
    const std::optional<double> growth = depths.growth(depth);
    text +=
        fmt::format("<tr><th>{}<td>{}<td>{}<td>{}<td>{}", depth, with_commas(depths.count(depth)),
                    percent(depths.share(depth)), percent(depths.cumulative_share(depth)),
                    growth ? fmt::format("{:.3f}", *growth) : "");
    if (found.paths) {
      const PathFigures& paths = found.paths->by_depth()[depth];
      text += fmt::format("<td>{}<td>{}<td>{}", with_commas(paths.total), with_commas(paths.most),
                          percent(paths.share_with_one_path()));
    }
    text += '\n';
  }
  return text + "</tbody>";
}

std::string omissions(const Findings& found) {
  const Shape shape = found.goal.shape();
  return (found.module.empty() ? note(js_module_excuse("A board to play", shape, found.rules))
                               : "") +
         (found.paths ? "" : note(path_counting_limit.excuse("Counting paths", shape)));
}

std::string player(const Findings& found) {
  if (found.module.empty()) return "";
  return assets::filled(assets::player_html,
                        {{"max_depth", std::to_string(found.depths.max_depth())},
                         {"median", std::to_string(found.depths.median())},
                         {"script", assets::with_import(assets::player_js, found.module)}});
}

}  // namespace

std::string report_page(const Board& goal, Rules rules, const Catalog& catalog, Job& job) {
  const Findings found = find_out(goal, rules, catalog, job);
  const Shape shape = goal.shape();
  return assets::filled(assets::page_html,
                        {{"style", std::string(assets::page_css)},
                         {"name", fmt::format("The {}-puzzle", shape.cells() - 1)},
                         {"shape", fmt::format("{} rows × {} columns", shape.rows, shape.cols)},
                         {"rules", std::string(rules_in_words[static_cast<int>(rules)])},
                         {"goal", small_board(goal, goal)},
                         {"figures", figures(found)},
                         {"linear", plots(found, false)},
                         {"logarithmic", plots(found, true)},
                         {"hardest", hardest_part(found)},
                         {"depths", depth_table(found)},
                         {"omissions", omissions(found)},
                         {"player", player(found)}});
}

}  // namespace tilebase
