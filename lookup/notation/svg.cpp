// Boards and paths as pictures. All their text is ours, so none needs escaping.
#include "lookup/notation/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lookup/notation/board_writer.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/pictures.hpp"

namespace tilebase {
namespace {

constexpr int pitch = 48;  // from one cell to the next
constexpr int rim = 4;
constexpr Shape slide{720, 1280};

// What can be read from the back of a room. The longest 3x3 path just fits.
constexpr std::size_t most_boards_on_slide = 32;
constexpr std::size_t most_cells_on_slide = 600;
constexpr std::size_t fewest_boards_on_slide = 3;
constexpr std::size_t most_moves_in_caption = 4;

// Past this the numbers are too small to show order, and a colour for each tile does.
constexpr int most_cells_in_one_colour = 100;

std::string colour_of(Shape shape, Tile tile, bool has_moved) {
  if (is_wall(tile)) return tile == wall_tile ? "#1b2430" : "#7d8ba1";
  if (tile == any_tile) return has_moved ? "#e3c98f" : "#c4cbd6";
  if (shape.cells() <= most_cells_in_one_colour) return has_moved ? "#ffc857" : "#fff";
  const int across = 140 * shape.col_of(tile - 1) / (shape.cols - 1);
  const int down = 140 * shape.row_of(tile - 1) / (shape.rows - 1);
  return fmt::format("#{:02x}{:02x}{:02x}", 115 + across, 115 + down, 255 - (across + down) / 2);
}

// Centred, and smaller than `font` if it would not fit.
std::string line_of_text(const std::string& text, int left, int width, int y, int font) {
  const int fits = 17 * width / (10 * static_cast<int>(characters_of(text).size() + 1));
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}">{}</text>)", left + width / 2, y,
                     std::min(font, fits), text);
}

std::string picture_of(std::span<const Panel> panels, bool marks_moves, const std::string& footer) {
  const Shape shape = panels.front().board.shape();
  const int count = static_cast<int>(panels.size());
  const auto [board_height, board_width] = drawn_size(shape);
  const int font = std::max(22, std::max(board_width, board_height) / 12);
  const int margin = footer.empty() ? rim : font;
  const int step_x = board_width + margin;
  const int step_y = board_height + margin + (footer.empty() ? 0 : 3 * font / 2);
  // As wide as a slide is for its height, with rows of about equal length.
  const double ideal = std::sqrt(1.0 * count * step_x * slide.rows / (step_y * slide.cols));
  const int rows = std::clamp(static_cast<int>(std::lround(ideal - 0.1)), 1, count);
  const int across = (count + rows - 1) / rows;
  const int width = across * step_x + margin;
  const int height = (count + across - 1) / across * step_y + margin + (footer.empty() ? 0 : font);
  const double scale = std::min({1.0, 1.0 * slide.cols / width, 1.0 * slide.rows / height});
  std::string out = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{:.0f}" height="{:.0f}" viewBox="0 0 {} {}" )"
      R"(role="img" font-family="sans-serif" text-anchor="middle" fill="#1b2430">)"
      R"(<title>{}</title><rect width="{}" height="{}" fill="#fff"/>)"
      "\n",
      width * scale, height * scale, width, height,
      footer.empty() ? "A board of " + in_words(shape) : footer, width, height);
  const bool has_numbers = count == 1 || shape.cells() <= 900;
  for (int at = 0; at < count; ++at) {
    const Panel& panel = panels[at];
    out += fmt::format(R"svg(<g transform="translate({} {})">)svg", margin + at % across * step_x,
                       margin + at / across * step_y);
    draw_tiles(panel.board, panels[marks_moves && at > 0 ? at - 1 : at].board, has_numbers, out);
    if (!footer.empty())
      out += line_of_text(panel.caption, 0, board_width, board_height + 5 * font / 4, font);
    out += "</g>\n";
  }
  if (!footer.empty()) out += line_of_text(footer, 0, width, height - font, font);
  return out + "</svg>\n";
}

}  // namespace

Shape drawn_size(Shape shape) { return {shape.rows * pitch + rim, shape.cols * pitch + rim}; }

void draw_tiles(const Board& board, const Board& before, bool has_numbers, std::string& out) {
  const Shape shape = board.shape();
  const int font = shape.cells() <= 100 ? 26 : shape.cells() <= 1000 ? 20 : 16;
  out += fmt::format(R"(<g font-size="{}"><rect width="{}" height="{}" rx="8" fill="#44546a"/>)",
                     font, drawn_size(shape).cols, drawn_size(shape).rows);
  const int side = has_numbers ? pitch - rim : pitch;  // thin gaps would shimmer
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const Tile tile = board.written(cell);
    if (tile == blank_tile) continue;
    const int x = shape.col_of(cell) * pitch + rim;
    const int y = shape.row_of(cell) * pitch + rim;
    out += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}"{} fill="{}"/>)", x, y, side,
                       side, has_numbers && !is_wall(tile) ? R"( rx="5")" : "",
                       colour_of(shape, tile, tile != before.written(cell)));
    if (!has_numbers) continue;
    if (tile == wall_tile) {  // bricks, so that it is not taken for the blank
      out += fmt::format(
          R"(<path d="M{} {}m0 15h44m-44 14h44m-22-29v15m-11 0v14m22 0v-14m-11 14v15" stroke="#aab4c3" stroke-width="1.5"/>)",
          x, y);
      continue;
    }
    out += fmt::format(R"(<text x="{}" y="{}"{}>{}</text>)", x + side / 2,
                       y + side / 2 + font * 36 / 100, is_wall(tile) ? R"( fill="#fff")" : "",
                       name_of_tile(tile));
  }
  out += "</g>";
}

std::string unsolvable_to_svg(const Board& board) {
  return picture_of(std::array{Panel{"start", board}}, false, "unsolvable");
}

std::string to_svg(const Board& board) {
  return picture_of(std::array{Panel{"", board}}, false, "");
}

std::string to_svg(const Board& start, std::span<const Move> path, Rules rules, Notation notation,
                   bool every_board) {
  after_path(start, path, rules);  // throws unless it is legal
  if (path.empty()) return to_svg(start);
  const std::size_t cells = start.tiles().size();
  if (every_board && (path.size() + 1) * cells > most_cells_in_picture) {
    throw InputError({"a picture of all " + counted(path.size() + 1, "board") +
                          " would pass the limit of " + counted(most_cells_in_picture, "cell"),
                      "draw only some of them",
                      {},
                      Code::past_limit});
  }
  const std::size_t room =
      std::clamp(most_cells_on_slide / cells, fewest_boards_on_slide, most_boards_on_slide);
  const std::size_t stride = every_board ? 1 : (path.size() + room - 2) / (room - 1);
  const bool names_moves = stride <= most_moves_in_caption;
  std::string footer = counted(path.size(), "move");
  if (stride > 1) footer += ", " + with_commas(stride) + " at a time";
  notation = for_captions(start, notation);
  if (names_moves) footer += " (" + std::string(meaning_of(notation.convention)) + ")";
  std::vector<Panel> panels{{"start", start}};
  for (std::size_t made = 0; made < path.size();) {
    const std::span<const Move> moves = path.subspan(made, std::min(stride, path.size() - made));
    const Board& before = panels.back().board;
    made += moves.size();
    panels.push_back({names_moves
                          ? std::to_string(made) + ": " + to_string(before, moves, rules, notation)
                          : "after " + with_commas(made),
                      after_path(before, moves, rules)});
  }
  return picture_of(panels, names_moves, footer);
}

}  // namespace tilebase
