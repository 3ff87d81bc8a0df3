#include "lookup/notation/goal_reader.hpp"

#include <set>
#include <utility>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// Ascending. any_tile counts even if it comes once.
std::vector<Tile> repeats_in(std::span<const Tile> tiles) {
  std::set<Tile> seen{any_tile};
  std::set<Tile> repeats;
  for (const Tile tile : tiles) {
    if (tile != wall_tile && !seen.insert(number_of(tile)).second) repeats.insert(number_of(tile));
  }
  return {repeats.begin(), repeats.end()};
}

std::string letters_of_name(std::string_view text) {
  std::string name = text.size() > 40 ? "" : lower_case(trimmed(folded(text)));
  std::erase_if(name, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return name;
}

std::optional<NamedGoal> name_in(const BoardText& text) {
  if (const auto* whole = std::get_if<std::string>(&text)) return parse_goal_name(*whole);
  const auto& pieces = std::get<std::vector<Piece>>(text);
  return pieces.size() == 1 ? parse_goal_name(pieces.front().text()) : std::nullopt;
}

}  // namespace

std::optional<NamedGoal> parse_goal_name(std::string_view text) {
  const std::string name = letters_of_name(text);
  if (is_one_of(name, {"standard", "blanklast", "zerolast"})) return NamedGoal::standard;
  if (is_one_of(name, {"blankfirst", "zerofirst"})) return NamedGoal::blank_first;
  if (is_one_of(name, {"spiral", "snail"})) return NamedGoal::spiral;
  if (name == "row") return NamedGoal::row;
  if (name == "column") return NamedGoal::column;
  if (name == "fringe") return NamedGoal::fringe;
  return std::nullopt;
}

std::optional<Rules> parse_rules_name(std::string_view text) {
  std::string name = letters_of_name(text);
  for (const char* noun : {"moves", "metric", "tile"}) replace_all(name, noun, "");
  if (is_one_of(name, {"single", "stm"})) return Rules::single;
  if (is_one_of(name, {"multi", "mtm"})) return Rules::multi;
  if (is_one_of(name, {"diagonal", "diagonals", "diagonally"})) return Rules::diagonal;
  return std::nullopt;
}

Goal parse_goal(const BoardText& text, BoardStyle style) {
  if (const std::optional<NamedGoal> name = name_in(text)) return *name;
  const auto* whole = std::get_if<std::string>(&text);
  if (whole != nullptr && !has_any(folded(*whole), "0123456789?") && style.blank.empty() &&
      !is_example(*whole)) {
    throw InputError(is_not(*whole, "a goal",
                            "give a board, standard, blank-first, spiral, row, column or fringe"));
  }
  style.is_goal = true;
  try {
    return Reading::of(text, style).board();
  } catch (const InputError& error) {
    Message message = error.message();
    message.cause.insert(0, "in the goal, ");
    throw InputError(std::move(message));
  }
}

BoardStyle style_of_starts(const BoardText& goal, BoardStyle style) {
  if (const std::optional<NamedGoal> name = name_in(goal)) {
    style.alike = alike_in(*name);
    return style;
  }
  style.is_goal = true;
  const Reading reading = Reading::of(goal, style);
  if (!reading.is_whole()) parse_goal(goal, style);
  style.is_goal = false;
  style.alike = repeats_in(reading.tiles());
  if (reading.has_unnamed() && std::ranges::count(style.alike, any_tile) == 0)
    style.alike.push_back(any_tile);
  for (const Tile tile : reading.tiles()) {
    if (is_wall(tile) && tile != wall_tile) style.locked.push_back(number_of(tile));
  }
  if (reading.is_board() && !reading.is_flat()) style.usual_shape = reading.shape();
  return style;
}

std::vector<Tile> alike_in(const Goal& goal) {
  if (const auto* board = std::get_if<Board>(&goal)) return repeats_in(board->tiles());
  return std::get<NamedGoal>(goal) >= NamedGoal::row ? std::vector{any_tile} : std::vector<Tile>{};
}

WrittenGoal::WrittenGoal(std::string text, BoardStyle style) : text_(std::move(text)) {
  if (style.shape) require_valid(*style.shape);
  style_ = style_of_starts(text_, std::move(style));
}

std::optional<NamedGoal> WrittenGoal::name() const { return parse_goal_name(text_); }

Board WrittenGoal::parse_start(std::string_view text) const {
  return Reading(text, style_).board();
}

Board WrittenGoal::on(Shape shape) const {
  return with_locked(for_start(Board::in_order(shape, 0)), style_.locked);
}

Board WrittenGoal::for_start(const Board& start) const {
  BoardStyle style = style_;
  style.usual_shape = start.shape();
  Board goal = goal_for(parse_goal(text_, style), start);
  require_same_shape(start, goal);
  return goal;
}

std::vector<Tile> parse_locks(std::string_view text) {
  const std::string plain = folded(text);
  std::set<Tile> numbers;
  for (const std::string_view part : split(plain, ", \t")) {
    const std::size_t dash = std::min(part.find('-'), part.size());
    const std::uint64_t first = parse_number(part.substr(0, dash)).value_or(0);
    const std::uint64_t last =
        dash == part.size() ? first : parse_number(part.substr(dash + 1)).value_or(0);
    if (first == 0 || last < first || last >= std::uint64_t{max_side} * max_side) {
      numbers.clear();
      break;
    }
    for (std::uint64_t number = first; number <= last; ++number)
      numbers.insert(static_cast<Tile>(number));
  }
  if (!numbers.empty()) return {numbers.begin(), numbers.end()};
  throw InputError(
      is_not(text, "a list of tiles to lock", "write their numbers, as in 1,2,3 or 1-5"));
}

}  // namespace tilebase
