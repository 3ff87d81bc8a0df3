#include "lookup/records/entries.hpp"

#include <algorithm>
#include <utility>

#include "lookup/notation/cells.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// How many rows make each board, if they are a list of boards; otherwise 0.
std::size_t rows_per_listed_board(std::span<const Row> rows, const BoardStyle& style) {
  if (Reading(rows, style).is_board()) return 0;
  for (std::size_t height = 1; 2 * height <= rows.size() && height <= max_side; ++height) {
    if (rows.size() % height == 0 && Reading(rows.first(height), style).is_whole() &&
        !Cells(rows.first(height + 1), style.blank).end_in_new_tiles()) {
      return height;
    }
  }
  return 0;
}

// As well as the name of a goal.
bool is_everyday_word(std::string_view text) { return parse_goal_name(text) >= NamedGoal::row; }

}  // namespace

Entry::Entry(const Line& source, const BoardStyle& style, Tokenizer* tokenizer)
    : line(source.number), fault(source.fault) {
  Tokenizer own(style.blank);
  Tokens tokens = (tokenizer != nullptr ? *tokenizer : own)(source.text);
  if (tokens.fault) fault = to_string(*tokens.fault);
  label = std::move(tokens.label);
  rows = std::move(tokens.rows);
  classify(style);
}

void Entry::classify(const BoardStyle& style) {
  int tiles = 0;
  int words = 0;
  for (const Row& row : rows) {
    for (const Token& token : row.tokens)
      ++(could_be_tiles(token.text, style.blank) || has_only(token.text, "?") ? tiles : words);
  }
  kind = words == 0 ? Kind::tiles : words < tiles || is_near(style) ? Kind::mixed : Kind::words;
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
  // Some blank is named, so that a board of letters is not taken for a word.
  const BoardStyle shapeless{.blank = style.blank.empty() ? "#" : style.blank,
                             .alike = style.alike};
  for (const Row& row : rows) {
    for (const Token& token : row.tokens) {
      if (token.text.size() >= 6 && Reading(token.text, shapeless).is_near()) return true;
    }
  }
  return Reading(rows, shapeless).is_near();
}

bool Entry::could_be_row() const {
  if (kind != Kind::tiles || rows.size() != 1) return false;
  // With two words of more than five digits, tiles would repeat.
  const std::string& first = rows.front().tokens.front().text;
  if (first.size() > 5 && !contains(first, "-") && !cell_value(first)) return false;
  const Cells cells(rows, "");
  return cells.tiles.size() < 9 || !cells.are_nearly_a_board();
}

bool Entry::could_be_title() const {
  if (kind != Kind::words) return false;
  const std::string words = text();
  return (words.front() < 'a' || !is_ascii(words.front())) && is_utf8(words);
}

Board Entry::read(const BoardStyle& style) const {
  if (!fault.empty()) throw InputError(fault);
  return Reading(rows, style, label).board();
}

const Entry* Entries::peek(std::size_t ahead) {
  while (ahead >= entries_.size() && read_line()) {
  }
  return ahead < entries_.size() ? &entries_[ahead] : nullptr;
}

Entry Entries::take(std::size_t count) {
  Entry whole = std::move(entries_.front());
  for (entries_.pop_front(); count > 1 && peek() != nullptr; --count, entries_.pop_front()) {
    Entry& next = entries_.front();
    std::move(next.rows.begin(), next.rows.end(), std::back_inserter(whole.rows));
    if (whole.fault.empty()) whole.fault = next.fault;
  }
  return whole;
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
  if (entry.label.empty()) take_leading_name(entry);
  if (entry.label.empty() && is_label(entry)) {
    entry.label = entry.text();
    entry.rows.clear();
  }
  if (!entry.label.empty()) set_label(entry.label, entry.line);
  if (!entry.rows.empty() || entry.kind == Entry::Kind::faulty) {
    entry.starts_paragraph = std::exchange(after_empty_line_, false);
    entry.label = std::exchange(label_, {});
    at_top_ = false;
    if (entry.kind == Entry::Kind::tiles && (options_.pairs || contains(line->text, "["))) {
      add_listed_boards(std::move(entry));
    } else {
      entries_.push_back(std::move(entry));
    }
  } else if (has_only(line->text, " \t,;")) {
    after_empty_line_ = true;
  }
  lines_.drop();
  return true;
}

// A known name is a label even with no colon: "goal 123804765", "Rules,multi". Other words before
// a board may be its id.
void Entries::take_leading_name(Entry& entry) {
  if (entry.kind != Entry::Kind::mixed && entry.kind != Entry::Kind::words) return;
  std::vector<Token>& tokens = entry.rows.front().tokens;
  const auto is_choice = [](const Token& token) {
    return parse_goal_name(token.text) || is_one_of(token.text, rules_names);
  };
  std::string name;
  auto value = tokens.begin();
  while (value != tokens.end() && !is_choice(*value) &&
         !could_be_tiles(value->text, options_.style.blank)) {
    name += (name.empty() ? "" : " ") + value++->text;
  }
  const Role role = names_.match(name).role;
  const bool has_tiles = entry.kind == Entry::Kind::mixed;
  // "Target row" is likelier a title.
  const bool has_value =
      has_tiles || (value + 1 == tokens.end() && is_choice(*value) &&
                    (!is_everyday_word(value->text) || lower_case(name) == "goal"));
  const bool names_start = role == Role::board && has_tiles && !has_any(name, digits);
  if (!names_start && !(has_value && (role == Role::goal || role == Role::rules))) return;
  entry.label = name;
  tokens.erase(tokens.begin(), value);
  if (tokens.empty()) entry.rows.erase(entry.rows.begin());
  entry.classify(options_.style);
}

// In a bare list of one board a line, most words are an error, so that each line has its answer.
bool Entries::is_label(const Entry& entry) {
  if (entry.kind != Entry::Kind::words) return false;
  const std::string text = entry.text();
  const bool is_value = is_everyday_word(text) ? names_.match(label_).role == Role::goal
                                               : !label_.empty() && parse_goal_name(text);
  if (is_value) return false;  // of the label before
  const Role role = names_.match(text).role;
  const bool is_known = role == Role::board || role == Role::goal;
  const bool is_expected = options_.form == Form::grids || (options_.pairs && contains(text, " "));
  return is_known || is_expected || ((at_top_ || has_labels_) && entry.could_be_title());
}

void Entries::set_label(std::string label, std::uint64_t line) {
  if (!names_.match(label).is_chosen()) refuse_positions(label);
  if (names_.match(label_).role == Role::goal) {
    const std::string fault = excerpt(label_) + " has no board after it; put the goal there";
    entries_.emplace_back(Line{label_line_, "", fault}, options_.style).starts_paragraph = true;
  }
  label_ = std::move(label);
  label_line_ = line;
  has_labels_ = after_empty_line_ = true;
}

// Each board of a list on one line becomes an entry of its own.
void Entries::add_listed_boards(Entry entry) {
  std::vector<Row> rows = entry.rows;
  if (rows.size() == 1 && rows.front().tokens.front().text.size() >= 9) {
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
