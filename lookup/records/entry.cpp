#include "lookup/records/entry.hpp"

#include <algorithm>
#include <utility>

#include "lookup/notation/cells.hpp"
#include "lookup/records/ids.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// "2024-01-05", "5/1/2024" or "5.1.2024", perhaps with a time after it.
bool is_date(std::string_view text) {
  const std::vector<std::string_view> parts = split(text.substr(0, text.find(' ')), "-/.");
  return parts.size() == 3 && parts[1].size() <= 2 && parts[0].size() + parts[2].size() <= 6 &&
         (parts[0].size() == 4 || parts[2].size() == 4);
}

// Whether they are a board or a part of one, however bad, and not a title.
bool are_tiles(std::span<const Piece> pieces, const BoardStyle& style) {
  if (pieces.size() == 1 && is_date(pieces[0].text())) return false;
  // Some blank is named, so that a board of letters is not taken for a word.
  const BoardStyle letters{.blank = style.blank.empty() ? "#" : style.blank, .alike = style.alike};
  int tiles = 0;
  int small_tiles = 0;
  int words = 0;
  for (const Piece& piece : pieces) {
    if (piece.fault || piece.shape) return true;
    for (const Row& row : piece.rows) {
      for (const auto& [text, line, column] : row.tokens) {
        if (text.empty()) continue;
        const bool is_tile = could_be_tiles(text, style.blank);
        ++(is_tile ? tiles : words);
        small_tiles += cell_value(text).value_or(100) < 100 ? 1 : 0;
        if (text.ends_with('(')) return true;
        if (!is_tile && text.size() >= 6 && Reading(text, letters).is_near()) return true;
      }
    }
  }
  if (tiles == 0 || words == 0) return tiles > 0;
  const bool starts_with_tile =
      !pieces[0].rows.empty() && could_be_tiles(pieces[0].rows[0].tokens[0].text, style.blank);
  return (starts_with_tile && 2 * small_tiles > tiles + words) ||
         Reading(pieces, letters).is_near() || board_after(1, pieces.front(), style) ||
         board_after(0, pieces.front(), style);
}

// "1 1 2 2 0 3 3 4 4", whose goal is not known yet.
bool is_board_with_alike(const Piece& piece, const BoardStyle& style) {
  const Reading reading(piece, loosest(style));
  const auto is_named = [](Tile tile) { return tile != any_tile && tile != blank_tile; };
  return reading.is_whole() && reading.cells() >= 9 &&
         std::ranges::any_of(reading.tiles(), is_named);
}

bool is_board_by_itself(const Piece& piece, const BoardStyle& style) {
  if (piece.rows.size() != 1 || has_long_run(piece)) return true;
  if (piece.tokens() < 4 && piece.rows[0].tokens[0].text.size() == 1) return false;
  const Reading reading(piece, style);
  // Where tiles are alike, many a row is nearly a board.
  if (reading.is_board() || (style.alike.empty() && reading.is_whole())) return true;
  if (reading.cells() < 8) return false;
  if (style.alike.empty() && (reading.is_near() || is_board_with_alike(piece, style))) return true;
  return board_after(1, piece, style).has_value();
}

// The first piece without so many tokens; none if that leaves nothing.
std::vector<Piece> without_first(std::size_t count, std::vector<Piece> pieces) {
  std::vector<Row>& rows = pieces.front().rows;
  rows[0].tokens.erase(rows[0].tokens.begin(), rows[0].tokens.begin() + static_cast<int>(count));
  rows[0].empty_before = 0;
  if (rows[0].tokens.empty()) rows.erase(rows.begin());
  if (rows.empty()) pieces.erase(pieces.begin());
  if (!pieces.empty() && pieces.front().rows.empty()) pieces.clear();
  return pieces;
}

// Whether words of this role would be a label of what follows them on their line.
bool could_label(Role role, std::span<const Piece> rest, const BoardStyle& style) {
  const std::string value = rest[0].text();
  if (role == Role::rules) return parse_rules_name(value).has_value();
  if (role == Role::goal && parse_goal_name(value)) return true;
  if (is_setting(role, value) && size_in(value)) return true;
  if (!could_be_tiles(rest[0].rows[0].tokens[0].text, style.blank) || !are_tiles(rest, style))
    return false;
  // Many a title ends in a few numbers.
  const std::size_t least = role <= Role::goal || rest[0].is_bracketed ? 3 : 6;
  return rest.size() > 2 || Cells(rest, style.blank).tiles.size() >= least ||
         board_after(0, rest[0], style) || board_after(1, rest[0], style);
}

}  // namespace

bool has_long_run(const Piece& piece) {
  return std::ranges::any_of(piece.rows.front().tokens, [](const Token& token) {
    return token.text.size() > 5 && !contains(token.text, "-") && !cell_value(token.text) &&
           !is_code(token.text);
  });
}

std::vector<Entry> Classifier::entries_of(std::vector<Piece> pieces, const Line& line,
                                          const std::string& comment) {
  std::vector<Entry> entries;
  const bool has_colon = !pieces.empty() && !pieces.front().label.empty();
  const Role role =
      has_colon || has_any(comment, "=0123456789") ? Role::unknown : names_.match(comment).role;
  if (role == Role::goal || role == Role::board) {
    entries.push_back({{line.number, comment}, Entry::Kind::label, role, false, true});
    label_above_ = role;
  }
  if (pieces.empty()) return entries;
  const bool is_in_list = pieces.front().is_tied && !label_above_;
  if (!has_colon && !is_in_list) take_leading_name(pieces);
  const bool are_words = !is_in_list && !are_tiles(pieces, style_);
  if (are_words && pieces.front().label.empty() && !is_value_of_label(pieces.front())) {
    std::string title(trimmed(line.text));
    title.resize(title.find_last_not_of(" \t,;\"") + 1);
    pieces = {{.line = pieces.front().line,
               .label = title.empty() ? pieces.front().text() : title,
               .after_gap = true}};
  }
  for (Piece& piece : pieces) {
    Entry& entry = entries.emplace_back(Entry{std::move(piece)});
    const bool is_label = entry.rows.empty() && !entry.fault && !entry.shape;
    if (is_label || are_words) {
      entry.kind = is_label ? Entry::Kind::label : Entry::Kind::words;
    } else if (is_board_by_itself(entry, style_)) {
      entry.kind = Entry::Kind::board;
    }
    entry.role = role_of(entry.label);
    entry.has_colon = has_colon && !entry.label.empty();
    entry.is_tied &= !label_above_ && entry.label.empty();
    label_above_ = is_label ? std::optional(entry.role) : std::nullopt;
  }
  return entries;
}

// "spiral" below "Goal:".
bool Classifier::is_value_of_label(const Piece& piece) const {
  return label_above_ == Role::rules ||
         (label_above_ == Role::goal && parse_goal_name(piece.text()));
}

// Words are a label even with no colon, if what follows is a board or their value: "Start [1,...]",
// "p1 283104765", "Rules,multi". So is any one token before a bracket.
void Classifier::take_leading_name(std::vector<Piece>& pieces) {
  constexpr std::size_t most_words = 12;
  if (pieces.front().rows.empty() || pieces.front().is_bracketed) return;
  const std::vector<Token>& tokens = pieces.front().rows.front().tokens;
  const bool is_before_list = tokens.size() == 1 && pieces.size() > 1 && pieces[1].is_bracketed;
  std::string name;
  for (std::size_t count = 1; count <= std::min(tokens.size(), most_words); ++count) {
    const std::string& word = tokens[count - 1].text;
    if (word.ends_with('(') || (could_be_tiles(word, style_.blank) && !is_before_list)) return;
    name += (name.empty() ? "" : " ") + word;
    std::vector<Piece> rest = without_first(count, pieces);
    if (rest.empty() || !could_label(role_of(name), rest, style_)) continue;
    rest.front().label = name;
    rest.front().after_gap = pieces.front().after_gap;
    pieces = std::move(rest);
    return;
  }
}

Role Classifier::role_of(const std::string& label) {
  const NameMatch match = names_.match(label);
  if (!match.is_chosen() && !label.empty()) refuse_positions(label);
  return match.role;
}

}  // namespace tilebase
