#include "lookup/records/items.hpp"

#include <algorithm>
#include <utility>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

bool looks_like_header(const Entry& entry) {
  return entry.kind == Entry::Kind::label && !entry.has_colon && has_any(entry.label, ",;\t") &&
         name_has(entry.label, {"board", "start", "state"});
}

// And not a board with a slip.
bool is_only_numbers(const Entry& entry) {
  const Reading reading(entry, {});
  const bool has_blank = std::ranges::count(reading.tiles(), blank_tile) > 0;
  return entry.kind == Entry::Kind::row ||
         (entry.tokens() == 8 && reading.is_whole() && !has_blank);
}

// The rest of such code may be on other lines, and would pass for a board.
void refuse_code(std::span<const Piece> pieces) {
  const bool has_list = std::ranges::any_of(pieces, &Piece::is_bracketed);
  for (const Piece& piece : pieces) {
    for (const Row& row : piece.rows) {
      for (const auto& [token, line, column] : row.tokens) {
        if (is_code(token) && (has_list || token.ends_with('('))) refuse(line, unread_code(token));
      }
    }
  }
}

// "Fixed:", but not "Size:", "Input:" or "Case 1:". A few numbers under it may change the puzzle.
bool is_strange_label(const Entry& entry) {
  return entry.has_colon && entry.role != Role::board && entry.role != Role::size &&
         !has_any(entry.label, digits) && !name_has(entry.label, {"input", "example"});
}

}  // namespace

void refuse_late(std::uint64_t line) {
  refuse(line, {"this belongs to the board before it, which was answered before this line arrived",
                "send each record at once, or label its board 'start:'",
                {},
                Code::ambiguous});
}

// item = { title | setting } [ size ] [ label ] [ size ] board
std::optional<Item> Items::step(bool is_above_header) {
  const Entry& entry = *entries_.peek();
  if (const auto open = std::exchange(open_, {}); open && open->is_continued_by(entry))
    refuse_late(entry.line);
  if (take_setting()) return std::nullopt;
  item_.line = entry.line;
  if (!entry.label.empty()) read_label(entry, is_above_header);
  // At the top, "Course: AI 101" is a title. "Goal: the blank in the middle" never is.
  const bool could_be_title =
      entry.kind == Entry::Kind::words
          ? !has_begun_
          : entry.kind == Entry::Kind::row && is_above_header && !size_in(entry.text());
  const bool is_title = could_be_title && !item_.is_goal && role_ != Role::board &&
                        !(has_strange_label_ && entry.kind == Entry::Kind::row);
  if (item_.error || is_title || entry.kind == Entry::Kind::label) {
    has_strange_label_ &= !is_title;
    entries_.take();
    if (!item_.error) return std::nullopt;
  } else if (take_number()) {
    return std::nullopt;
  } else {
    take_board();
  }
  role_ = Role::unknown;
  has_strange_label_ = false;
  return std::exchange(item_, {});
}

std::optional<Item> Items::finish() {
  if (const auto line = std::exchange(unused_setting_, {})) {
    refuse(*line, {"this comes after the boards", "put it before those that it is for"});
  }
  const Item item = std::exchange(item_, {});
  const bool lacks_board = item.is_goal || is_name_of_start(item.label) || !has_begun_;
  if (item.label.empty() || is_comment(item.label) || !lacks_board) return std::nullopt;
  return Item{.line = item.line,
              .error = Message{is_not(item.label, "a board, and has none after it",
                                      "write one as in 283104765")}};
}

// After a first board, any label that speaks of the goal will do: "The goal state is".
bool Items::is_goal_label(const Entry& entry) const {
  return entry.role == Role::goal ||
         (entry.role == Role::unknown && has_begun_ && !looks_like_header(entry) &&
          name_has(entry.label, {"goal", "target"}) &&
          !name_has(entry.label, {"to", "from", "start"}));
}

// A line such as "rules: multi", which holds for the boards below, or one that is to be ignored.
bool Items::take_setting() {
  const Entry& entry = *entries_.peek();
  const Role role = entry.label.empty() ? role_ : entry.role;
  if (role == Role::unknown) return false;
  const std::string text = entry.text();
  if (entry.kind == Entry::Kind::label || (role != Role::ignore && !is_setting(role, text)))
    return false;
  if (role != Role::ignore) {
    at_line(entry.line, [&] { settings_.set(role, text); });
    unused_setting_ = entry.line;
  }
  entries_.take(role == Role::ignore && reading(0).is_whole() ? extent(0).entries : 1);
  if (role == role_) {
    item_.label.clear();
    role_ = Role::unknown;
  }
  return true;
}

// In a bare list, words are an error, so that each line has its answer.
bool Items::is_stray_word(const Entry& entry) {
  if (entry.kind != Entry::Kind::label || entry.has_colon || entry.role != Role::unknown ||
      is_goal_label(entry))
    return false;
  const bool is_lone_word = !contains(entry.label, " ") && entry.label.front() >= 'a';
  if (!is_utf8(entry.label)) return true;
  if (has_begun_) return is_in_list_ && (is_lone_word || !has_labels_);
  return is_lone_word && entries_.peek(1) != nullptr &&
         entries_.peek(1)->kind == Entry::Kind::board;
}

void Items::read_label(const Entry& entry, bool is_above_header) {
  const bool is_goal = is_goal_label(entry);
  if (!is_goal && !entry.is_comment) {
    const std::string title =
        entry.label + (entry.kind == Entry::Kind::words ? ": " + entry.text() : "");
    at_line(entry.line, [&] { require_no_say(title, settings_, options_); });
  }
  if (!is_above_header && has_begun_ && looks_like_header(entry)) {
    refuse(entry.line,
           {"this header has a board above it", "move that below, or label it 'goal:'"});
  }
  if (!is_above_header && is_stray_word(entry)) {
    item_.error = {
        is_not(entry.label, "a board", "write one as in 283104765, or put # before a title")};
    return;
  }
  has_labels_ |= !entry.is_comment;
  if (item_.is_goal && !is_goal) {
    if (entry.role != Role::board) return;  // a remark under the goal's label
    if (!is_comment(item_.label))
      refuse(entry.line, {excerpt(item_.label) + " has no board after it", "put the goal there"});
  }
  item_.label = entry.label;
  item_.is_goal = is_goal;
  item_.is_id = !entry.has_colon && entry.kind != Entry::Kind::label;
  role_ = entry.role;
  has_strange_label_ = !is_goal && is_strange_label(entry);
}

// "3", "3 4" or "3x4" is a size, unless it is the top row of a board. A lone number at the top of
// the file that is no size is a count.
bool Items::take_number() {
  const Entry& entry = *entries_.peek();
  const std::string text = entry.text();
  const bool is_lone = has_only(text, digits);
  const bool is_run = is_lone && text.size() > 2 &&
                      (text.starts_with('0') || text.size() > 7 || Reading(text, {}).is_near());
  const std::optional<Shape> size = entry.is_bracketed || is_run ? std::nullopt : size_in(text);
  const bool may_count = is_lone && !has_begun_ && !count_ && !item_.size;
  if (!size || (!size->is_valid() && !may_count) || (is_lone && is_in_list_ && !has_sizes_) ||
      entries_.peek(1) == nullptr || entries_.is_tied_on(0)) {
    return false;
  }
  const std::string below = entries_.peek(1)->text();
  if (is_lone && text.size() > 2 && below.size() == text.size() && !contains(below, " "))
    return false;  // 283 over 104
  const bool fits = size->is_valid() && reading(1, size).is_board();
  if (!fits && (item_.size || reading(0).is_whole())) return false;
  if (has_strange_label_) refuse_label();
  entries_.take();
  if (may_count && !fits) {
    count_ = {static_cast<std::uint64_t>(size->rows), item_.line};
    take_blank_of_goal();
  } else {
    settings_.style.usual_shape = item_.size = size;
    has_sizes_ = true;
  }
  return true;
}

// Some courses give the number of tiles, then the blank's cell in the goal, with -1 for the last,
// and then their one board.
void Items::take_blank_of_goal() {
  const std::string text = entries_.peek()->text();
  const std::uint64_t tiles = count_.value().boards;
  const std::uint64_t cell = text == "-1" ? tiles : parse_number(text).value_or(UINT64_MAX);
  if (cell > tiles) return;
  const Reading board = reading(1);
  if (!board.is_board() || board.cells() != tiles + 1 ||
      entries_.peek(1 + extent(1).entries) != nullptr)
    return;
  entries_.take();
  if (text != "-1") item_.blank_of_goal = static_cast<int>(cell);
  count_.reset();
}

void Items::take_board() {
  const Entry& top = *entries_.peek();
  // In a list, a stray number must not wait for the next line.
  const bool is_stray =
      top.kind == Entry::Kind::words || (is_in_list_ && top.kind == Entry::Kind::row &&
                                         top.tokens() == 1 && !top.after_gap && !item_.size);
  const bool is_one_line = is_stray || options_.form == Form::lines || ids_.are_there();
  GridExtent found = is_one_line && !entries_.is_tied_on(0) ? GridExtent{} : extent(0);
  if (has_strange_label_ && !top.label.empty() && is_only_numbers(top) && !reading(0).is_board())
    refuse_label();
  std::optional<IdLine> parts;
  if (found.entries == 1 && !item_.is_goal && options_.form != Form::lines &&
      options_.form != Form::grids) {
    Record outcome;
    attempt(outcome, [&] { parts = ids_.split(entries_, settings_.style); });
    item_.error = outcome.error;
  }
  is_in_list_ = found.entries == 1 && (is_stray || top.kind == Entry::Kind::board);
  has_begun_ = true;
  unused_setting_.reset();
  open_ = std::move(found.open);
  item_.pieces = entries_.take(found.entries);
  refuse_code(item_.pieces);
  if (found.entries > 1) {
    const Reading grid(item_.pieces, settings_.style);
    if (grid.is_board()) last_shape_ = grid.shape();
  }
  if (!parts) return;
  item_.pieces = {std::move(parts->board)};
  item_.rest = std::move(parts->rest);
  if (parts->id.empty()) return;
  item_.label = (item_.is_id ? item_.label + " " : "") + parts->id;
  item_.is_id = true;
}

void Items::refuse_label() const {
  refuse(item_.line,
         {"the numbers under " + excerpt(item_.label) + " are neither a board nor its size", "",
          give(Setting::field, "ignore=" + item_.label, "if they do not change the puzzle"),
          Code::ambiguous});
}

BoardStyle Items::style(std::optional<Shape> size) const {
  BoardStyle style = settings_.style;
  if (size || item_.size) style.shape = size ? size : item_.size;
  return style;
}

GridExtent Items::extent(std::size_t first, std::optional<Shape> size) {
  return extent_at(entries_, first, style(size), last_shape_);
}

// Of the board that begins there, if any does.
Reading Items::reading(std::size_t first, std::optional<Shape> size) {
  const Entry* entry = entries_.peek(first);
  const bool is_tiles = entry != nullptr && entry->kind >= Entry::Kind::row;
  return reading_at(entries_, first, is_tiles ? extent(first, size).entries : 0, style(size));
}

}  // namespace tilebase
