// Every word on the page is the program's own, so none needs escaping but a percentage's sign.
#include <fmt/format.h>

#include "gen/analysis/hardest.hpp"
#include "gen/export/export.hpp"
#include "gen/plan/limits.hpp"
#include "gen/report/report.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

constexpr std::uint64_t boards_shown = 12;

constexpr std::array<std::string_view, 3> rules_in_words{
    "one tile slides at a time", "a line of tiles slides as one move",
    "one tile slides at a time, diagonally too"};

// What is known of the puzzle; past the limits, the later parts are empty.
struct Findings : Hardest {
  Board goal;
  Rules rules;
  std::string module{};
};

Findings find_out(const Board& goal, Rules rules, const Catalog& catalog, Job& job) {
  if (!visiting_limit.allows(goal, rules)) {
    return {{.depths = distribution_of(goal, rules, catalog, job.options()),
             .why_no_paths = path_counting_limit.excuse("Counting paths", goal, rules)},
            goal,
            rules};
  }
  const Census census(goal, rules, catalog, job);
  return {find_hardest(census, job, boards_shown), goal, rules,
          js_module_excuse("", goal, rules).empty() ? js_module(census, job) : ""};
}

// Replaces each {{name}} in a web_file. The values must be markup already.
std::string filled(std::string_view file,
                   std::initializer_list<std::pair<std::string, std::string>> values) {
  std::string text(web_file(file));
  for (const auto& [name, value] : values) replace_all(text, "{{" + name + "}}", value);
  return text;
}

std::string note(const std::string& words) { return "<p class=\"note\">" + words + ".</p>\n"; }

// A tile that is where the goal has it is marked.
std::string small_board(const Board& board, const Board& goal) {
  std::string text =
      fmt::format(R"(<span class="small-board" style="--columns:{}" role="img" aria-label="{}">)",
                  board.shape().cols, to_string(board));
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    const Tile tile = board.written(cell);
    const bool is_home = board[cell] == goal[cell] && goal.written(cell) != any_tile;
    const std::string_view look = is_wall(tile) ? " class=\"locked\""
                                  : is_home     ? " class=\"home\""
                                                : "";
    text += tile == blank_tile  ? "<i></i>"
            : tile == wall_tile ? "<b class=\"wall\"></b>"
                                : fmt::format("<b{}>{}</b>", look, name_of_tile(tile));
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
      found.goal.has_walls()           ? "that can reach the goal"
      : !found.goal.is_ordinary()      ? "that the goal tells apart"
      : found.rules == Rules::diagonal ? "every arrangement"
                                       : "half of all arrangements");
  add("Greatest distance", std::to_string(depths.max_depth()),
      "for " + counted(depths.counts.back(), "board"));
  add("Mean distance", fmt::format("{:.2f}", depths.mean()),
      fmt::format("standard deviation {:.2f}", depths.deviation()));
  add("Median distance", std::to_string(depths.median()),
      fmt::format("the mode is {}", depths.mode()));
  if (found.paths) {
    add("Optimal paths", with_commas(found.paths->overall.total),
        "at most " + with_commas(found.paths->overall.most) + " for a board");
  }
  return text;
}

// Text in a figure shrinks with it, so there is one for each width. report.css shows the nearest.
std::string plots(const Findings& found, bool logarithmic) {
  constexpr std::array<std::pair<int, int>, 4> sizes{
      {{320, 270}, {470, 320}, {630, 350}, {900, 370}}};
  const std::array series{Series{{found.depths}, found.goal, found.rules}};
  std::string text;
  for (const auto& [width, height] : sizes) text += plot_svg(series, {logarithmic, width, height});
  return text;
}

std::string hardest_part(const Findings& found) {
  if (found.boards.empty()) {
    return note(visiting_limit.excuse("Finding them", found.goal, found.rules));
  }
  std::string items;
  for (const RatedBoard& rated : found.boards) {
    std::string item = fmt::format("{}<strong>{}</strong>", small_board(rated.board, found.goal),
                                   counted(rated.distance, "move"));
    if (found.paths) item += "<small>" + counted(found.paths->of(rated.board), "path") + "</small>";
    std::string address = to_string(rated.board);
    if (address.find(' ') == std::string::npos) std::erase(address, '/');
    std::ranges::replace(address, ' ', ',');
    items += found.module.empty() ? "<li><div>" + item + "</div></li>\n"
                                  : fmt::format("<li><a href=\"#{}\">{}</a></li>\n", address, item);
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

template <class Row>
std::string table_by_depth(std::string_view name, const std::string& meaning,
                           std::string_view titles, int max_depth, Row row) {
  std::string text = fmt::format(
      "<div>{}<div class=\"scroller\" tabindex=\"0\" role=\"region\" aria-label=\"{}\"><table>\n"
      "<thead><tr><th>Depth{}</thead>\n<tbody>\n",
      note(meaning), name, titles);
  for (int depth = 0; depth <= max_depth; ++depth) {
    std::vector<std::string> cells = row(depth);
    for (std::string& cell : cells) {
      replace_all(cell, "<", "&lt;");
      replace_all(cell, ">", "&gt;");
      text += (&cell == cells.data() ? "<tr><th>" : "<td>") + cell;
    }
    text += '\n';
  }
  return text + "</tbody></table></div></div>\n";
}

// Two tables, since a phone has no room for the columns of both.
std::string depth_tables(const Findings& found) {
  const Distribution& depths = found.depths;
  std::string states = table_by_depth(
      "States by depth",
      "A board's depth is its distance from the goal. Cumulative is the share of boards at that "
      "depth or less, and growth is the count over that of the depth before",
      "<th>States<th>Share<th>Cumulative<th>Growth", depths.max_depth(),
      [&](int depth) { return depth_row(depths, depth); });
  if (!found.paths) return states;
  const auto& by_depth = found.paths->by_depth;
  const auto paths_row = [&](int depth) {
    const PathFigures& paths = by_depth[depth];
    return std::vector{std::to_string(depth), with_commas(paths.total), with_commas(paths.most),
                       in_percent(paths.share_with_one_path())};
  };
  return states + table_by_depth("Paths by depth",
                                 "An optimal path is a shortest solution, and a board may have "
                                 "many. These are the paths of all the boards at a depth, the most "
                                 "that one board has, and the share of boards that have only one",
                                 "<th>Optimal paths<th>Most for a board<th>With one path",
                                 depths.max_depth(), paths_row);
}

std::string omissions(const Findings& found) {
  return (found.module.empty() ? note(js_module_excuse("A board to play", found.goal, found.rules))
                               : "") +
         (found.why_no_paths.empty() ? "" : note(found.why_no_paths));
}

// One file cannot import, so the modules share a scope, each after those that it needs.
std::string script(const Findings& found) {
  std::string text = found.module;
  for (const std::string_view name : {"dom.js", "moves.js", "address.js", "tray.js", "solution.js",
                                      "view.js", "player.js", "entry.js", "report.js"}) {
    text += web_file(name);
    while (text.find("\nimport ") != std::string::npos) text = with_import(text, "");
  }
  return text;
}

std::string game(const Findings& found) {
  if (found.module.empty()) return "";
  return filled("game.html", {{"player", std::string(web_file("player.html"))},
                              {"solution", std::string(web_file("solution.html"))},
                              {"max_depth", std::to_string(found.depths.max_depth())},
                              {"median", std::to_string(found.depths.median())},
                              {"script", script(found)}});
}

}  // namespace

std::string report_page(const Board& goal, Rules rules, const Catalog& catalog, Job& job) {
  const Findings found = find_out(goal, rules, catalog, job);
  const Shape shape = goal.shape();
  return filled("page.html",
                {{"style", std::string(web_file("page.css")).append(web_file("report.css"))},
                 {"name", goal.has_walls() ? "A walled puzzle"
                                           : fmt::format("The {}-puzzle", shape.cells() - 1)},
                 {"shape", fmt::format("{} rows × {} columns", shape.rows, shape.cols)},
                 {"rules", std::string(rules_in_words[static_cast<int>(rules)])},
                 {"goal", small_board(goal, goal)},
                 {"figures", figures(found)},
                 {"linear", plots(found, false)},
                 {"logarithmic", plots(found, true)},
                 {"hardest", hardest_part(found)},
                 {"depths", depth_tables(found)},
                 {"omissions", omissions(found)},
                 {"game", game(found)}});
}

}  // namespace tilebase
