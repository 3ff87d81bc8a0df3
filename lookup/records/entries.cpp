#include "lookup/records/entries.hpp"

#include <utility>

#include "lookup/text/characters.hpp"

namespace tilebase {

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

bool Entries::begins_first_line() {
  drop_lines_above();
  return split_ > 0 && lines_.peek()->number == entries_.front().line && !entries_.front().is_tied;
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
      !(is_digit(next->text.front()) || next->text.front() == '[')) {
    return record;
  }
  std::optional<Board> board = board_of_digits(lines_.peek()->text, style_);
  if (!board) return record;
  record.emplace().line = lines_.peek()->number;
  record->start = std::move(board);
  record->is_flat = !shows_rows(lines_.peek()->text);
  if (std::exchange(split_, 0) > 0) entries_.clear();
  lines_.drop();
  return record;
}

bool Entries::read_line() {
  if (entries_.empty()) drop_lines_above();
  const Line* line = lines_.peek(split_);
  std::vector<Piece> pieces;
  std::string comment;
  if (line != nullptr && line->fault.empty()) {
    comment = tokenizer_.add(line->text, line->number, pieces);
    if (pieces.empty() && !entries_.empty()) entries_.back().hide(comment, line->number);
  } else {
    line != nullptr ? tokenizer_.end_piece(pieces) : tokenizer_.finish(pieces);
    if (line != nullptr) pieces.push_back({.line = line->number, .fault = Message{line->fault}});
  }
  const bool has_read = line != nullptr || !pieces.empty();
  const Line end;
  for (Entry& entry :
       classifier_.entries_of(std::move(pieces), line != nullptr ? *line : end, comment)) {
    entries_.push_back(std::move(entry));
  }
  split_ += line != nullptr ? 1 : 0;
  return has_read;
}

}  // namespace tilebase
