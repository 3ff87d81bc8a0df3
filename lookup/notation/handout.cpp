#include "tilebase/lookup/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lookup/notation/puzzle_words.hpp"
#include "lookup/notation/svg.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// All lengths are in millimetres. What is printed fits inside the margins of A4 and of Letter.
constexpr Shape a4_paper{297, 210};
constexpr Shape printed{248, 180};
constexpr int heading_height = 18;
constexpr int note_height = 5;
constexpr int caption_height = 7;
constexpr int answer_height = 13;
constexpr int gap_between_cards = 8;
constexpr int arrow_width = 10;
constexpr double goal_scale = 0.7;

constexpr std::string_view handout_style =
    R"(font-family="sans-serif" text-anchor="middle" fill="#1b2430")";

std::string as_markup(std::string_view text) {
  std::string markup = printable(text);
  replace_all(markup, "&", "&amp;");
  replace_all(markup, "<", "&lt;");
  replace_all(markup, ">", "&gt;");
  for (const char* no_character : {"\ufffe", "\uffff"}) replace_all(markup, no_character, "?");
  return markup;
}

std::string words_at(double x, double y, double font, std::string_view anchor,
                     std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.2f}" text-anchor="{}">{}</text>)",
                     x, y, font, anchor, as_markup(text));
}

std::string line_to_write_on(int from, int to, int y) {
  return fmt::format(R"(<path d="M{} {}H{}" stroke="#777" stroke-width="0.2"/>)", from, y, to);
}

void draw_scaled(const Board& board, double x, double scale, std::string& out) {
  out += fmt::format(R"svg(<g transform="translate({:.1f} {}) scale({:.5f})">)svg", x,
                     caption_height, scale);
  draw_tiles(board, board, true, out);
  out += "</g>";
}

void draw_card(const Exercise& exercise, Shape card, std::string& out) {
  const int width = card.cols - gap_between_cards;
  const Shape size = drawn_size(exercise.start.shape());
  const double scale = std::min((width - arrow_width) / (1 + goal_scale) / size.cols,
                                1.0 * (card.rows - caption_height - answer_height) / size.rows);
  const std::string caption = exercise.id + unusual_rules(exercise.rules);
  const double goal_x = size.cols * scale + arrow_width;
  const double font = std::min(4.5, 1.5 * width / std::max(1, width_of(caption)));
  out += words_at(0, caption_height - 2, font, "start", caption);
  draw_scaled(exercise.start, 0, scale, out);
  const double goal_height = size.rows * scale * goal_scale;
  out += words_at(goal_x - arrow_width / 2.0, caption_height + goal_height / 2 + 1.5, 5, "middle",
                  "→");
  draw_scaled(exercise.goal, goal_x, scale * goal_scale, out);
  out += words_at(goal_x + size.cols * scale * goal_scale / 2, caption_height + goal_height + 4, 3,
                  "middle", "goal");
  out += line_to_write_on(0, width, card.rows - 3);
}

// How many cards go down and across a page, so that the largest board can be read.
Shape cards_on_page(std::span<const Exercise> exercises) {
  if (exercises.empty()) throw InputError("a handout needs at least one board");
  int side = 0;
  std::size_t cells = 0;
  for (const Exercise& exercise : exercises) {
    side = std::max({side, exercise.start.shape().rows, exercise.start.shape().cols});
    cells += 2 * exercise.start.tiles().size();
  }
  if (cells > most_cells_in_picture) {
    throw InputError(
        {"the handout would pass the limit of " + counted(most_cells_in_picture, "cell"),
         "give fewer boards",
         {},
         Code::past_limit});
  }
  return side <= 4 ? Shape{5, 2} : side <= 7 ? Shape{4, 2} : side <= 12 ? Shape{2, 1} : Shape{1, 1};
}

std::string note_on(Rules rules, Convention convention) {
  const bool are_directions = convention <= Convention::tile;
  if (rules == Rules::multi) {
    return std::string("Multi-tile moves: a line of tiles slides as one move. ") +
           (are_directions ? "R2 is one slide of two tiles, and R R is two moves."
            : convention == Convention::numbers ? "Write the tile that is farthest from the blank."
                                                : "");
  }
  return std::string("Diagonal moves: a tile may also slide diagonally. ") +
         (are_directions ? "UL is one move and U L is two, so put spaces between moves." : "");
}

// What a student could not know from the pictures alone.
std::vector<std::string> notes_on(std::span<const Exercise> exercises, Convention convention) {
  std::vector<std::string> notes;
  const auto add_if_drawn = [&](bool (*is_special)(Tile), const char* note) {
    const auto has_one = [&](const Exercise& one) {
      return std::ranges::any_of(one.goal.tiles(), is_special);
    };
    if (std::ranges::any_of(exercises, has_one)) notes.emplace_back(note);
  };
  add_if_drawn([](Tile tile) { return is_wall(tile) && tile != wall_tile; },
               "A grey tile with a white number is locked, and may not move.");
  add_if_drawn([](Tile tile) { return tile == wall_tile; },
               "A cell of bricks, written =, is a wall. It never moves, and nothing enters it.");
  add_if_drawn([](Tile tile) { return tile == any_tile; },
               "Where a goal has ?, any of the tiles that it does not show will do.");
  for (const Rules rules : {Rules::multi, Rules::diagonal}) {
    if (std::ranges::count(exercises, rules, &Exercise::rules) > 0)
      notes.push_back(note_on(rules, convention));
  }
  return notes;
}

std::vector<std::string> pages_of(std::span<const Exercise> exercises, Convention convention) {
  const Shape grid = cards_on_page(exercises);
  std::string notes;
  int top = heading_height;
  for (const std::string& note : notes_on(exercises, convention)) {
    notes += words_at(0, top + 1, 3.1, "start", note);
    top += note_height;
  }
  const Shape card{(printed.rows - top) / grid.rows,
                   (printed.cols + gap_between_cards) / grid.cols};
  const std::size_t per_page = grid.cells();
  const std::string task =
      "Write the moves that reach each goal: " + std::string(meaning_of(convention)) +
      (convention <= Convention::tile ? " (U, D, L, R)." : ".");
  std::vector<std::string> pages((exercises.size() + per_page - 1) / per_page);
  for (std::size_t at = 0; at < exercises.size(); ++at) {
    std::string& page = pages[at / per_page];
    const auto place = static_cast<int>(at % per_page);
    if (place == 0) {
      page = words_at(0, 6, 4, "start", "Name") + line_to_write_on(14, 110, 7) +
             words_at(printed.cols, 6, 3.2, "end",
                      fmt::format("page {} of {}", at / per_page + 1, pages.size())) +
             words_at(0, 14, 3.6, "start", task) + notes + "\n";
    }
    page += fmt::format(R"svg(<g transform="translate({} {})">)svg", grid.col_of(place) * card.cols,
                        top + grid.row_of(place) * card.rows);
    draw_card(exercises[at], card, page);
    page += "</g>\n";
  }
  return pages;
}

}  // namespace

std::string handout_as_svg(std::span<const Exercise> exercises, Convention convention) {
  const std::vector<std::string> pages = pages_of(exercises, convention);
  const int margin = (a4_paper.cols - printed.cols) / 2;
  // It ends short of the last page's foot, where rounding would begin an empty page.
  std::string out = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}" {2}>)"
      R"(<title>Sliding puzzles</title><style>@page{{size:A4;margin:0}}</style><rect width="{0}" height="{1}" fill="#fff"/>)"
      "\n",
      a4_paper.cols, pages.size() * a4_paper.rows - margin, handout_style);
  for (std::size_t at = 0; at < pages.size(); ++at) {
    out += fmt::format("<g transform=\"translate({} {})\">{}</g>\n", margin,
                       at * a4_paper.rows + margin, pages[at]);
  }
  return out + "</svg>\n";
}

std::string handout_as_html(std::span<const Exercise> exercises, Convention convention) {
  std::string out =
      "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Sliding puzzles</title>\n"
      "<style>@page{margin:14mm}body{margin:0}svg{display:block;margin:auto;max-width:100%;break-"
      "inside:avoid}"
      "svg+svg{break-before:page}@media screen{body{margin:0 1em}svg{margin:14mm auto}}</style>\n";
  for (const std::string& page : pages_of(exercises, convention)) {
    out += fmt::format("<svg width=\"{0}mm\" viewBox=\"0 0 {0} {1}\" {2}>{3}</svg>\n", printed.cols,
                       printed.rows, handout_style, page);
  }
  return out + "</html>\n";
}

}  // namespace tilebase
