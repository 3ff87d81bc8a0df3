#include "lookup/records/entries.hpp"

#include <algorithm>
#include <utility>

#include "lookup/notation/cells.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// Whether `test` holds for the whole entry, or for a token that is long enough to be a board.
template <class Test>
bool has_reading(const Entry& entry, const BoardStyle& style, const Test& test) {
  // Some blank is named, so that a board of letters is not taken for a word.
  const BoardStyle shapeless{{}, {}, style.blank.empty() ? "#" : style.blank};
  for (const Row& row : entry.rows) {
    for (const Token& token : row.tokens) {
      if (token.text.size() >= 6 && test(Reading(token.text, shapeless))) return true;
    }
  }
  return test(Reading(entry.rows, shapeless));
}

// How many rows make each board, if they are a list of boards; otherwise 0.
std::size_t rows_per_listed_board(std::span<const Row> rows, const BoardStyle& style) {
  for (std::size_t height = 1; 2 * height <= rows.size() && height <= max_side; ++height) {
    if (rows.size() % height == 0 && Reading(rows.first(height), style).is_whole() &&
        !Cells(rows.first(height + 1), style.blank).end_in_new_tiles()) {
      return height;
    }
  }
  return 0;
}

}  // namespace

Entry::Entry(const Line& source, const BoardStyle& style, Tokenizer* tokenizer)
    : line(source.number), fault(source.fault) {
  Tokens tokens =
      tokenizer != nullptr ? (*tokenizer)(source.text) : Tokenizer(style.blank)(source.text);
  if (tokens.too_deep) fault = to_string(nested_too_deep());
  label = std::move(tokens.label);
  rows = std::move(tokens.rows);
  int tiles = 0;
  int words = 0;
  for (const Row& row : rows) {
    for (const Token& token : row.tokens)
      ++(could_be_tiles(token.text, style.blank) ? tiles : words);
  }
  if (words > 0) kind = words >= tiles && !is_near(style) ? Kind::words : Kind::mixed;
  if (!fault.empty()) kind = Kind::faulty;
}

std::string Entry::text() const {
  std::string text;
  for (const Row& row : rows) {
    for (const Token& token : row.tokens) {
      if (!text.empty()) text += &token == row.tokens.data() ? '/' : ' ';
      text += token.text.empty() ? "_" : token.text;
    }
  }
  return text;
}

bool Entry::is_near(const BoardStyle& style) const {
  return has_reading(*this, style, [](const Reading& reading) { return reading.is_near(); });
}

bool Entry::is_data(const BoardStyle& style) const {
  if (kind == Kind::words) return false;
  const auto is_whole = [](const Reading& reading) { return reading.is_whole(); };
  return rows.size() > 1 || rows.front().tokens.size() > 2 || has_reading(*this, style, is_whole) ||
         (kind == Kind::tiles && rows.front().tokens.size() == 2);
}

bool Entry::could_be_row() const {
  if (kind != Kind::tiles || rows.size() != 1) return false;
  // With two runs of more than five digits, tiles would repeat.
  const std::string& first = rows.front().tokens.front().text;
  if (first.size() > 5 && !contains(first, "-") && !cell_value(first)) return false;
  const Cells cells(rows, "");
  return cells.tiles.size() < 9 || !cells.are_nearly_a_board();
}

bool Entry::could_be_title() const {
  const char first = kind == Kind::words ? text().front() : 'a';
  return first < 'a' || !is_ascii(first);
}

Board Entry::read(const BoardStyle& style) const {
  if (!fault.empty()) throw InputError(fault);
  return Reading(rows, style).board();
}

const Entry* Entries::peek(std::size_t ahead) {
  while (ahead >= entries_.size() && read_line()) {
  }
  return ahead < entries_.size() ? &entries_[ahead] : nullptr;
}

Entry Entries::take() {
  Entry entry = std::move(entries_.front());
  entries_.pop_front();
  return entry;
}

bool Entries::ends_paragraph(std::size_t ahead) {
  while (ahead + 1 >= entries_.size()) {
    if (after_empty_line_ || !read_line()) return true;
  }
  return entries_[ahead + 1].starts_paragraph;
}

bool Entries::read_line() {
  const Line* line = lines_.peek();
  if (line == nullptr) {
    set_label("", 0);
    return false;
  }
  Entry entry(*line, options_.style, &tokenize_);
  if (entry.kind == Entry::Kind::mixed && entry.label.empty()) {  // "goal 123804765"
    std::vector<Token>& tokens = entry.rows.front().tokens;
    const auto end = std::find_if(tokens.begin(), tokens.end() - 1, [&](const Token& token) {
      return could_be_tiles(token.text, options_.style.blank);
    });
    std::string name;
    for (auto word = tokens.begin(); word != end; ++word)
      name += (name.empty() ? "" : " ") + word->text;
    const NameMatch match = names_.match(name);
    if (match.role == Role::goal ||
        (match.role == Role::board && !has_any(name, digits) &&
         !contains(lower_case(name), "puzzle") && lower_case(name) != "board")) {
      entry.label = name;
      entry.kind = Entry::Kind::tiles;
      tokens.erase(tokens.begin(), end);
    }
  }
  if (entry.label.empty() && is_label(entry)) {
    entry.label = entry.text();
    entry.rows.clear();
  }
  if (!entry.label.empty()) set_label(entry.label, entry.line);
  if (!entry.rows.empty() || entry.kind == Entry::Kind::faulty) {
    entry.starts_paragraph = std::exchange(after_empty_line_, false);
    entry.label = std::exchange(label_, {});
    at_top_ = false;
    add(std::move(entry), options_.pairs || contains(line->text, "["));
  } else if (has_only(line->text, " \t,;")) {
    after_empty_line_ = true;
  }
  lines_.drop();
  return true;
}

// In a list of one board a line, other words are an error, so that each line has its answer.
bool Entries::is_label(const Entry& entry) {
  if (entry.kind != Entry::Kind::words) return false;
  const std::string text = entry.text();
  if (parse_goal_name(text) && !label_.empty()) return false;
  const Role role = names_.match(text).role;
  return role == Role::board || role == Role::goal || words_in_name(text) == last_label_ ||
         options_.form == Form::grids || (options_.pairs && contains(text, " ")) ||
         ((at_top_ || !last_label_.empty()) && entry.could_be_title() && as_utf8(text) == text &&
          !contains(text, "\ufffd"));
}

void Entries::set_label(std::string label, std::uint64_t line) {
  refuse_positions(label);
  if (names_.match(label_).role == Role::goal) {
    const std::string fault = excerpt(label_) + " has no board after it; put the goal there";
    entries_.emplace_back(Line{label_line_, "", fault}, options_.style).starts_paragraph = true;
  }
  last_label_ = words_in_name(label);
  label_ = std::move(label);
  label_line_ = line;
  after_empty_line_ = true;
}

// Each board of a list on one line becomes an entry of its own.
void Entries::add(Entry entry, bool may_be_list) {
  std::vector<Row> rows = may_be_list ? entry.rows : std::vector<Row>();
  if (rows.size() == 1 && rows[0].tokens.size() > 1 && rows[0].tokens[0].text.size() >= 9) {
    rows.clear();  // ["283104765", "123804765"]
    for (const Token& token : entry.rows.front().tokens) rows.push_back({{token}});
  }
  const auto height = static_cast<std::ptrdiff_t>(rows_per_listed_board(rows, options_.style));
  if (height == 0) return entries_.push_back(std::move(entry));
  entry.starts_paragraph = true;
  entry.rows.clear();
  for (auto first = rows.begin(); first != rows.end(); first += height) {
    entries_.emplace_back(entry).rows.assign(first, first + height);
    for (Row& row : entries_.back().rows) row.shares_line = true;
    entry.label.clear();
  }
}

}  // namespace tilebase
