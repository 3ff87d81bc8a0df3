#include "lookup/notation/tokenizer.hpp"

#include <algorithm>
#include <utility>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr std::string_view word_ends = " \v\f\x1a,|\t;/[({])}\"'`";

// The largest board, with an id and some scores.
constexpr std::size_t max_tokens = max_side * max_side + 10;

// But "= = =" is a row of walls.
bool is_border(std::string_view line) {
  const auto strokes = std::ranges::count_if(line, [](char c) { return has_any("-+=", {&c, 1}); });
  return (strokes >= 3 && has_only(line, "-+=|: \t") &&
          (has_any(line, "-+") || contains(line, "=="))) ||
         line.starts_with("```");
}

// "120/453/#67" or "# 1 2/3 4 5/6 0 7", but not a whole board that is commented out.
bool is_hash_in_row(std::string_view before, std::string_view comment) {
  if (!could_be_cells(comment)) return false;
  const std::vector<std::string_view> rows = split(comment.substr(1), "/");
  if (!trimmed(before).empty() || rows.size() < 2) return trimmed(before).ends_with('/');
  const bool is_spaced = split(rows[1], " ,").size() > 1;
  const auto cells = [&](std::string_view row) {
    return is_spaced ? split(row, " ,").size() : trimmed(row).size();
  };
  return has_any(comment, digits) && cells(rows[0]) + 1 == cells(rows[1]) &&
         cells(rows[1]) == cells(rows.back());
}

// An equals sign after a word, or before a list or a run of digits, ends a label. Others are walls.
bool is_wall_at(std::string_view line, std::size_t at) {
  const std::string_view before = trimmed(line.substr(0, at));
  const std::string_view word = before.substr(before.find_last_of(" \t|:") + 1);
  const std::string_view after = trimmed(line.substr(at + 1));
  const bool opens_board = has_any(after.substr(0, 1), "[({\"'") ||
                           (after.size() >= 9 && has_only(after.substr(0, 9), digits));
  return !opens_board && has_only(word, "0123456789?_.*-/\"'");
}

// Where the line's label ends: at an equals sign or a colon outside brackets, or as in "12)".
std::size_t end_of_label(std::string_view line) {
  std::size_t colon = std::string_view::npos;
  int depth = 0;
  for (std::size_t at = 0; at < std::min<std::size_t>(line.size(), 200); ++at) {
    const char c = line[at];
    depth += has_any("[(<", {&c, 1}) ? 1 : has_any("])>", {&c, 1}) ? -1 : 0;
    if (depth < 0 && c == ')' && has_only(trimmed(line.substr(0, at)), digits)) return at;
    if (depth == 0 && c == '=') return is_wall_at(line, at) ? colon : at;
    if (depth == 0 && (c == ',' || c == '{')) break;
    const bool is_time = at > 2 && is_digit(line[at - 1]) &&
                         has_any(line.substr(at - 3, 2), " T") && line.size() > at + 2 &&
                         has_only(line.substr(at + 1, 2), digits);
    if (depth == 0 && c == ':' && !is_time &&
        !contains(line.substr(at - (at > 0 ? 1 : 0), 3), "::"))
      colon = std::min(colon, at);
  }
  return colon;
}

// A name, an id or a size. One with the digits of a board would hide that board.
bool is_label(std::string_view text) {
  if (text.empty()) return false;
  const bool is_item = text.find(". ") <= 2 && is_letter(text.back());  // "2. Goal"
  if (is_digit(text.front()) && !is_item && !text.ends_with(')')) {
    return text.size() < 8 && has_only(text, "0123456789xX");
  }
  const auto is_there = [&](char digit) { return has_any(text, {&digit, 1}); };
  return !has_any(text.substr(0, 1), "[({|") && std::ranges::count_if(digits, is_there) < 8;
}

// "int a[2][8]", "new int[2,8]"
std::optional<Shape> declared_shape(std::string_view code) {
  const std::size_t open = std::min(code.find('['), code.size());
  std::string sides(code.substr(open, code.rfind(']') + 1 - open));
  replace_all(sides, "][", ",");
  if (sides.size() < 5 || !contains(sides, ",")) return std::nullopt;
  return size_in(sides.substr(1, sides.size() - 2));
}

// Whether a function of this name leaves its list as it is. Any constructor does.
bool only_holds_list(std::string_view name) {
  name.remove_prefix(name.find_last_of(".:") + 1);
  if (name.size() < 2) return false;
  return (is_letter(name.front()) && name.front() < 'a') || name.ends_with("Of") ||
         name.starts_with("vector<") || name.starts_with("solve") ||
         is_one_of(name, {"array", "asarray", "tensor", "matrix", "list", "tuple", "of", "asList",
                          "vec!", "board", "puzzle", "state"});
}

// A semicolon ends a row if something else separates the cells.
bool semicolons_end_rows(std::string_view line) {
  return contains(line, ";") && std::ranges::any_of(split(line, ";"), [](std::string_view part) {
           return has_any(trimmed(part), " ,|\t");
         });
}

}  // namespace

Message too_long(std::size_t limit) {
  return {"the record is longer than the limit of " + with_commas(limit) + " bytes",
          "put each board on a line of its own, or shorten the answer",
          {},
          Code::past_limit};
}

Message nested_too_deep() {
  return {"brackets nest deeper than the limit of " + std::to_string(max_nesting),
          "a board needs at most two levels",
          {},
          Code::past_limit};
}

std::string Piece::text() const {
  std::string text;
  for (const Row& row : rows) {
    for (const Token& token : row.tokens) {
      if (!text.empty()) text += &token == row.tokens.data() ? '/' : ' ';
      text += token.text.empty() ? "_" : token.text;
    }
  }
  return text;
}

void Piece::hide(const std::string& comment, std::uint64_t comment_line) {
  if (comment_line == line + 1 && could_be_cells(comment)) hidden += comment + " ";
}

std::size_t Piece::tokens() const {
  std::size_t count = 0;
  for (const Row& row : rows) count += row.tokens.size();
  return count;
}

Message unread_code(std::string_view token) {
  return {excerpt(token) + " is not a tile, and source code that changes a list is not run",
          "give the list that results"};
}

bool is_code(std::string_view token) {
  return token.size() > 1 && !is_digit(token.front()) && !has_only(token, "0123456789=?_") &&
         (has_any(token, "=:(") || (token.front() == '.' && !has_any(token, digits)));
}

bool could_be_cells(std::string_view comment) {
  return comment.starts_with('#') && has_only(comment, "#0123456789?_. \t,;/|[]\"'");
}

std::optional<Shape> size_in(std::string_view text) {
  if (text.size() > 24) return std::nullopt;
  const std::string plain = lower_case(folded(text));
  text = trimmed(plain);
  const std::vector<std::string_view> sides = split(text, "x* ,[]()");
  if (sides.empty() || sides.size() > 2 || std::ranges::count(text, 'x') >= std::ssize(sides) ||
      has_any(text.substr(0, 1), "x*") || has_any(text.substr(text.size() - 1), "x*")) {
    return std::nullopt;
  }
  const auto side = [](std::string_view number) {
    return static_cast<int>(std::min<std::uint64_t>(parse_number(number).value_or(0), 1 << 30));
  };
  const Shape shape{side(sides.front()), side(sides.back())};
  return shape.rows > 0 && shape.cols > 0 ? std::optional(shape) : std::nullopt;
}

std::string Tokenizer::add(std::string_view line, std::uint64_t number,
                           std::vector<Piece>& pieces) {
  // A list that is wrapped goes on after a comma, or on an indented line.
  if (separators_ == 0 && !line.empty() && !has_any(line.substr(0, 1), " \t])}")) end_piece(pieces);
  line_ = number;
  if (line.size() > max_board_bytes) {
    end_piece(pieces);
    pieces.push_back({.line = number, .fault = too_long(max_board_bytes)});
    return "";
  }
  const std::string plain = folded(line);
  line = plain;
  if (!is_in_piece() && is_empty_line(line)) {
    after_empty_line_ = true;
    hidden_.clear();
    depth_ = 0;
    return "";
  }
  // In 12345678#, it is likelier a blank that needs naming than an empty comment.
  const bool ends_run = line.size() > 1 && line.back() == '#' && is_digit(line.end()[-2]);
  const std::size_t hash = line.substr(0, line.size() - (ends_run ? 1 : 0)).find('#');
  const std::size_t end =
      std::min({hash_is_blank_ ? line.size() : hash, line.find("//"), line.size()});
  const std::string_view comment = line.substr(end);
  line = line.substr(0, end);
  if (is_hash_in_row(line, comment)) {
    end_piece(pieces);
    pieces.push_back(
        {.line = number, .fault = Message{"a row begins with #", std::string(hash_is_no_wall)}});
    return "";
  }
  if (has_only(plain, "#= \t") && (is_border(line) || trimmed(line).empty()))
    marks_ = static_cast<int>(std::ranges::count_if(plain, [](char c) { return !is_space(c); }));
  if (could_be_cells(comment)) hidden_ += std::string(comment) + " ";
  if (is_border(line)) return "";
  const std::size_t sign = end_of_label(line);
  if (const auto name = trimmed(line.substr(0, sign)); sign < line.size() && is_label(name)) {
    end_piece(pieces);
    piece_ = {.line = number, .label = std::string(name), .shape = declared_shape(name)};
    line.remove_prefix(sign + (line.substr(sign).starts_with(":**") ? 3 : 1));
  }
  scan(line, pieces);
  if (depth_ == 0 || !is_in_piece()) end_piece(pieces);
  if (!piece_.label.empty() && !is_in_piece()) {
    pieces.push_back({number, std::exchange(piece_.label, "")});
  }
  return std::string(comment);
}

void Tokenizer::scan(std::string_view line, std::vector<Piece>& pieces) {
  const bool semicolon_rows = semicolons_end_rows(line);
  const bool tabs_separate = depth_ == 0 && !has_any(line, ",|");
  quote_end_ = 0;
  for (std::size_t at = 0; at < line.size() && !piece_.fault; ++at) {
    switch (line[at]) {
      case ';':
        if (!semicolon_rows) ++separators_;
        if (semicolon_rows) end_row();
        break;
      case '\t': separators_ += tabs_separate ? 1 : 0; break;
      case ',':
      case '|': ++separators_; break;
      case '/': end_row(); break;
      case '[':
      case '(':
      case '{': open(pieces); break;
      case ']':
      case ')':
      case '}': close(pieces); break;
      case '"':
      case '\'': at = take_quote(line, at, pieces); break;
      default:
        if (!has_any(word_ends, line.substr(at, 1))) at = take_word(line, at, pieces);
    }
  }
  if (!piece_.fault) return;
  end_row();
  piece_.rows.clear();
  piece_.line = line_;
  pieces.push_back(std::exchange(piece_, {}));
  depth_ = 0;
}

// This and the next return the place of the last character that they take.
std::size_t Tokenizer::take_word(std::string_view line, std::size_t at,
                                 std::vector<Piece>& pieces) {
  const std::size_t end = std::min(line.find_first_of(word_ends, at), line.size());
  const std::string_view word = line.substr(at, end - at);
  const std::string_view rest = line.substr(end);
  const auto up_to = [&](char c) { return rest.substr(0, rest.substr(0, 40).find(c) + 1); };
  if (word == "new" && declared_shape(up_to('{'))) piece_.shape = declared_shape(up_to('{'));
  if (word == "new" && contains(up_to('{'), "]")) return end + up_to('{').size() - 2;
  if (word == ".reshape" && contains(up_to(')'), ",") && size_in(up_to(')'))) {
    // The list may have ended on an earlier line, so its shape is a piece of its own.
    pieces.push_back({.line = line_, .shape = size_in(up_to(')')), .is_tied = true});
    return end + up_to(')').size() - 1;
  }
  if (is_one_of(word, {".astype", ".tolist"})) return end + up_to(')').size() - 1;
  const bool is_call = has_any(rest.substr(0, 1), "([{") && only_holds_list(word);
  const bool names_argument = depth_ > 0 && has_any(word.substr(word.size() - 1), ":=") &&
                              has_any(trimmed(rest).substr(0, 1), "([{");
  if (is_call || names_argument || word.starts_with("dtype=") ||
      is_one_of(word, {"new", "->", "→"})) {
    return end - 1;
  }
  const bool is_whole_board = depth_ > 0 && word.size() >= 9 && has_only(word, digits);
  if (is_whole_board) end_piece(pieces);
  const bool is_other_call = rest.starts_with('(') && is_letter(word.front()) && word.size() > 1;
  add_token(is_other_call ? line.substr(at, word.size() + 1) : word, end - 1);
  if (is_whole_board) end_piece(pieces);
  return end - 1;
}

// "" is a blank. In a list, a string of several cells is a list too. Other quotes say nothing.
std::size_t Tokenizer::take_quote(std::string_view line, std::size_t at,
                                  std::vector<Piece>& pieces) {
  if (at > 0 && line[at - 1] == ']' && line.find('\'') == at && depth_ == 0)
    add_token(".'", at);  // MATLAB's transpose
  if (at > 0 && at == quote_end_) close(pieces);
  if (at > 0 && (at == quote_end_ || !has_any(word_ends, line.substr(at - 1, 1)))) return at;
  const std::size_t end = line.find(line[at], at + 1);
  if (end == std::string_view::npos || at < quote_end_) return at;
  const std::string_view content = trimmed(line.substr(at + 1, end - at - 1));
  if (content.empty()) {
    add_token("_", end);
    return end;
  }
  if (depth_ > 0 && (content.size() > 5 || has_any(content, " ,/"))) {
    open(pieces);
    quote_end_ = end;
  }
  return at;
}

void Tokenizer::add_token(std::string_view text, std::size_t column) {
  if (!is_in_piece()) {
    const bool shares_line = last_line_ == line_;
    piece_.line = line_;
    piece_.is_bracketed = depth_ > 0;
    // An array may be declared larger than the rows that it is given.
    if (opened_ >= 2 || text.size() > 2) piece_.shape.reset();
    piece_.after_gap = after_empty_line_ ||
                       (shares_line ? closed_ >= 2 && opened_ >= 2 : closed_ >= 2 || opened_ >= 2);
    piece_.is_tied = !piece_.after_gap && (shares_line || depth_ > opened_);
  }
  if (row_.tokens.empty()) row_.empty_before = std::exchange(separators_, 0);
  if (row_.tokens.size() + separators_ > max_tokens || piece_.rows.size() > max_tokens) {
    piece_.fault = {"this is past the limit of 100x100 cells",
                    "put each board on a line of its own",
                    {},
                    Code::past_limit};
    return;
  }
  const auto at = static_cast<int>(column);
  for (; separators_ > 1; --separators_) row_.tokens.push_back({"", line_, at});
  row_.tokens.push_back({std::string(text), line_, at});
  separators_ = opened_ = closed_ = 0;
  after_empty_line_ = false;
  last_line_ = line_;
}

void Tokenizer::end_row() {
  row_.empty_after = std::exchange(separators_, 0);
  if (!row_.tokens.empty()) piece_.rows.push_back(std::exchange(row_, {}));
}

void Tokenizer::end_piece(std::vector<Piece>& pieces) {
  end_row();
  if (piece_.rows.empty()) return;
  piece_.hidden = std::exchange(hidden_, "");
  piece_.marks_above = std::exchange(marks_, 0);
  pieces.push_back(std::exchange(piece_, {}));
}

void Tokenizer::finish(std::vector<Piece>& pieces) {
  end_piece(pieces);
  const std::string hidden = std::exchange(hidden_, "");
  if (last_line_ > 0 || !has_any(hidden, digits) || !trimmed(hidden).ends_with('#')) return;
  pieces.push_back(
      {.line = line_, .fault = Message{"there is no board", std::string(hash_is_no_wall)}});
}

void Tokenizer::open(std::vector<Piece>& pieces) {
  end_piece(pieces);
  ++opened_;
  if (++depth_ > max_nesting) piece_.fault = nested_too_deep();
}

void Tokenizer::close(std::vector<Piece>& pieces) {
  end_piece(pieces);
  last_line_ = line_;
  if (depth_ == 0) return;
  --depth_;
  if (opened_ == 0) ++closed_;
  opened_ = std::max(opened_ - 1, 0);
}

std::vector<Piece> pieces_of(std::string_view text, std::string_view blank) {
  if (text.size() > max_board_bytes) return {{.fault = too_long(max_board_bytes)}};
  Tokenizer tokenizer(blank);
  std::vector<Piece> pieces;
  std::uint64_t number = 0;
  for (const std::string_view line : split(text, "\r\n")) {
    const std::string comment = tokenizer.add(line, ++number, pieces);
    if (!pieces.empty()) pieces.back().hide(comment, number);
  }
  tokenizer.finish(pieces);
  return pieces;
}

}  // namespace tilebase
