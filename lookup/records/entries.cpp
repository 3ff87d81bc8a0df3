#include "lookup/records/entries.hpp"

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

}  // namespace

bool has_long_run(const Piece& piece) {
  return std::ranges::any_of(piece.rows.front().tokens, [](const Token& token) {
    return token.text.size() > 5 && !contains(token.text, "-") && !cell_value(token.text);
  });
}

const Entry* Entries::peek(std::size_t ahead) {
  while (ahead >= entries_.size() && read_line()) {
  }
  return ahead < entries_.size() ? &entries_[ahead] : nullptr;
}

bool Entries::has_arrived(std::size_t ahead) {
  while (ahead >= entries_.size()) {
    if (!lines_.has_arrived(split_)) return false;
    if (!read_line()) break;
  }
  return true;
}

bool Entries::ends_paragraph(std::size_t ahead) {
  while (ahead + 1 >= entries_.size()) {
    if (tokenizer_.is_after_gap() || !read_line()) return true;
  }
  return entries_[ahead + 1].after_gap || !entries_[ahead + 1].label.empty();
}

bool Entries::is_tied_on(std::size_t ahead) {
  while (ahead + 1 >= entries_.size()) {
    if (!tokenizer_.is_in_brackets() || !read_line()) return false;
  }
  return entries_[ahead + 1].is_tied;
}

std::vector<Piece> Entries::take(std::size_t count) {
  std::vector<Piece> pieces;
  for (; count > 0; --count, entries_.pop_front()) {
    pieces.push_back(std::move(static_cast<Piece&>(entries_.front())));
  }
  drop_lines_above();
  return pieces;
}

void Entries::drop_lines_above() {
  for (; split_ > 0 && (entries_.empty() || lines_.peek()->number < entries_.front().line);
       --split_) {
    lines_.drop();
  }
}

std::optional<Record> Entries::take_digits() {
  std::optional<Record> record;
  if (split_ > 1 || tokenizer_.is_in_brackets() || !lines_.has_arrived(1)) return record;
  const Line* next = lines_.peek(1);
  if (next == nullptr || next->text.size() != lines_.peek()->text.size() || next->text.empty() ||
      !is_digit(next->text.front())) {
    return record;
  }
  std::optional<Board> board = board_of_digits(lines_.peek()->text, style_);
  if (!board) return record;
  record.emplace().line = lines_.peek()->number;
  record->start = std::move(board);
  record->is_flat = true;
  if (std::exchange(split_, 0) > 0) entries_.clear();
  lines_.drop();
  return record;
}

bool Entries::read_line() {
  if (entries_.empty()) drop_lines_above();
  const Line* line = lines_.peek(split_);
  std::vector<Piece> pieces;
  if (line == nullptr || !line->fault.empty()) tokenizer_.end_piece(pieces);
  if (line == nullptr) {
    const bool has_more = !pieces.empty();
    add(std::move(pieces), "");
    return has_more;
  }
  ++split_;
  if (!line->fault.empty()) pieces.push_back({.line = line->number, .fault = Message{line->fault}});
  const std::string comment =
      line->fault.empty() ? tokenizer_.add(line->text, line->number, pieces) : "";
  const Role role =
      comment.size() < 40 && !contains(comment, "=") ? names_.match(comment).role : Role::unknown;
  if ((role == Role::goal || role == Role::board) && !has_any(comment, digits) &&
      (pieces.empty() || pieces.front().label.empty())) {
    Entry& label = entries_.emplace_back(Entry{{line->number, comment}, Entry::Kind::label, role});
    label.is_comment = true;
    label_above_ = role;
  }
  add(std::move(pieces), line->text);
  return true;
}

// The pieces that end on one line.
void Entries::add(std::vector<Piece> pieces, std::string_view line) {
  if (pieces.empty()) return;
  const bool has_colon = !pieces.front().label.empty();
  const bool is_in_list = pieces.front().is_tied && !label_above_;
  if (!has_colon && !is_in_list) take_leading_name(pieces);
  const bool has_label = !pieces.front().label.empty();
  const bool is_title = !is_in_list && !are_tiles(pieces);
  const std::string value = pieces.front().text();
  const bool is_value =
      label_above_ == Role::goal ? parse_goal_name(value).has_value() : label_above_ == Role::rules;
  if (is_title && !has_label && !is_value) {
    pieces = {
        {.line = pieces.front().line, .label = std::string(trimmed(line)), .after_gap = true}};
    std::string& title = pieces.front().label;
    title.resize(title.find_last_not_of(" \t,;\"") + 1);
  }
  for (Piece& piece : pieces) {
    Entry& entry = entries_.emplace_back(Entry{std::move(piece)});
    const bool is_empty = entry.rows.empty() && !entry.fault && !entry.shape;
    entry.kind = is_empty   ? Entry::Kind::label
                 : is_title ? Entry::Kind::words
                            : kind_of_tiles(entry);
    entry.role = role_of(entry.label);
    entry.has_colon = has_colon && !entry.label.empty();
    entry.is_tied &= !label_above_ && entry.label.empty();
    label_above_ = is_empty ? std::optional(entry.role) : std::nullopt;
  }
}

bool Entries::are_tiles(std::span<const Piece> pieces) const {
  if (pieces.size() == 1 && is_date(pieces[0].text())) return false;
  // Some blank is named, so that a board of letters is not taken for a word.
  const BoardStyle letters{.blank = style_.blank.empty() ? "#" : style_.blank,
                           .alike = style_.alike};
  int tiles = 0;
  int small_tiles = 0;
  int words = 0;
  for (const Piece& piece : pieces) {
    if (piece.fault || piece.shape) return true;
    for (const Row& row : piece.rows) {
      for (const auto& [text, line, column] : row.tokens) {
        const bool is_tile = could_be_tiles(text, style_.blank);
        ++(is_tile ? tiles : words);
        small_tiles += cell_value(text).value_or(100) < 100 ? 1 : 0;
        if (!is_tile && text.size() >= 6 && Reading(text, letters).is_near()) return true;
      }
    }
  }
  if (tiles == 0 || words == 0) return tiles > 0;
  const bool starts_with_tile =
      !pieces[0].rows.empty() && could_be_tiles(pieces[0].rows[0].tokens[0].text, style_.blank);
  return (starts_with_tile && 2 * small_tiles > tiles + words) ||
         Reading(pieces, letters).is_near() || board_after(1, pieces.front(), style_) ||
         board_after(0, pieces.front(), style_);
}

// Words are a label even with no colon, if what follows is a board or their value: "Start [1,...]",
// "p1 283104765", "Rules,multi". So is any one token before a bracket.
void Entries::take_leading_name(std::vector<Piece>& pieces) {
  if (pieces.front().rows.empty() || pieces.front().is_bracketed) return;
  const std::vector<Token>& tokens = pieces.front().rows.front().tokens;
  const bool is_before_list = tokens.size() == 1 && pieces.size() > 1 && pieces[1].is_bracketed;
  std::string name;
  for (std::size_t count = 1; count <= std::min<std::size_t>(tokens.size(), 12); ++count) {
    if (could_be_tiles(tokens[count - 1].text, style_.blank) && !is_before_list) return;
    name += (name.empty() ? "" : " ") + tokens[count - 1].text;
    std::vector<Piece> rest = pieces;
    std::vector<Row>& rows = rest.front().rows;
    rows[0].tokens.erase(rows[0].tokens.begin(), rows[0].tokens.begin() + static_cast<int>(count));
    rows[0].empty_before = 0;
    if (rows[0].tokens.empty()) rows.erase(rows.begin());
    if (rows.empty()) rest.erase(rest.begin());
    if (rest.empty() || rest.front().rows.empty()) return;
    const std::string value = rest.front().text();
    const Role role = role_of(name);
    const bool is_tiles = could_be_tiles(rest.front().rows[0].tokens[0].text, style_.blank);
    const std::size_t least = role <= Role::goal || rest.front().is_bracketed ? 3 : 6;
    const bool is_board = is_tiles && are_tiles(rest) &&
                          (rest.size() > 2 || Cells(rest, style_.blank).tiles.size() >= least ||
                           board_after(0, rest[0], style_) || board_after(1, rest[0], style_));
    if (is_board || (role == Role::goal && parse_goal_name(value)) ||
        (role == Role::rules ? parse_rules_name(value).has_value()
                             : is_setting(role, value) && size_in(value))) {
      rest.front().label = name;
      rest.front().after_gap = pieces.front().after_gap;
      pieces = std::move(rest);
      return;
    }
  }
}

Role Entries::role_of(const std::string& label) {
  const NameMatch match = names_.match(label);
  if (!match.is_chosen() && !label.empty()) refuse_positions(label);
  return match.role;
}

Entry::Kind Entries::kind_of_tiles(const Piece& piece) const {
  if (piece.rows.size() != 1) return Entry::Kind::board;
  const Reading reading(piece, style_);
  if (reading.is_whole() || has_long_run(piece) || (reading.is_near() && reading.cells() >= 8))
    return Entry::Kind::board;
  if (reading.cells() < 5) return Entry::Kind::row;
  const Reading alike(piece, loosest(style_));
  const bool is_alike =
      alike.is_whole() && alike.cells() >= 9 && std::ranges::any_of(alike.tiles(), [](Tile tile) {
        return tile != any_tile && tile != blank_tile;
      });
  const std::optional<IdLine> line = is_alike ? std::nullopt : board_after(1, piece, style_);
  return is_alike || (line && line->board.text().size() > 7) ? Entry::Kind::board
                                                             : Entry::Kind::row;
}

}  // namespace tilebase
