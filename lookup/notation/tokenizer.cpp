#include "lookup/notation/tokenizer.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

enum class Kind : std::uint8_t { text, space, separator, semicolon, row_end, open, close, quote };

constexpr std::array<Kind, 256> kinds = [] {
  std::array<Kind, 256> table{};
  const auto set = [&](std::string_view characters, Kind kind) {
    for (const char c : characters) table[static_cast<unsigned char>(c)] = kind;
  };
  set(" \v\f\x1a", Kind::space);
  set(",|\t", Kind::separator);
  set(";", Kind::semicolon);
  set("/", Kind::row_end);
  set("[({", Kind::open);
  set("])}", Kind::close);
  set("\"'`", Kind::quote);
  return table;
}();

Kind kind_of(char c) { return kinds[static_cast<unsigned char>(c)]; }

bool is_border(std::string_view line) {
  const auto strokes = std::count_if(line.begin(), line.end(),
                                     [](char c) { return c == '-' || c == '+' || c == '='; });
  return strokes >= 3 && has_only(line, "-+=|: \t");
}

// A name, or a size as in "4x4:". One with the digits of a board would hide that board.
bool is_label(std::string_view text) {
  const auto count = [&](char c) { return std::count(text.begin(), text.end(), c); };
  if (text.empty() || count(',') > 0 || count('(') != count(')')) return false;
  if (is_digit(text.front())) return has_only(text, "0123456789xX") && has_any(text, "xX");
  const bool word = is_letter(text.front()) || !is_ascii(text.front()) || text.starts_with("**");
  return word && std::count_if(digits.begin(), digits.end(), count) < 8;
}

// A semicolon ends a row if something else separates the cells.
bool semicolons_end_rows(std::string_view line) {
  bool after_text = false;
  bool gap = false;
  for (const char c : line) {
    const Kind kind = kind_of(c);
    if (kind == Kind::separator || (kind == Kind::text && after_text && gap)) return true;
    if (kind == Kind::text || kind == Kind::semicolon) after_text = kind == Kind::text;
    gap = kind == Kind::space;
  }
  return false;
}

bool is_code(std::string_view word, std::string_view rest) {
  const bool call = is_letter(word.front()) && word.size() > 1 &&
                    (rest.starts_with('(') || rest.starts_with('['));
  return call || word == "new" || word == "->" || word == "→" || word.starts_with("dtype=");
}

void split_rows(std::string_view line, Tokens& found) {
  const bool semicolon_rows = contains(line, ";") && semicolons_end_rows(line);
  const bool tabs_separate = !has_any(line, ",|");
  Row row;
  int separators = 0;
  const auto add = [&](std::string_view text, std::size_t end) {
    const auto column = static_cast<int>(end);
    if (row.tokens.empty()) row.empty_before = std::exchange(separators, 0);
    for (; separators > 1; --separators) row.tokens.push_back({"", column});
    separators = 0;
    row.tokens.push_back({std::string(text), column});
  };
  const auto end_row = [&] {
    row.empty_after = std::exchange(separators, 0);
    if (!row.tokens.empty()) found.rows.push_back(std::exchange(row, {}));
  };
  int depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    Kind kind = kind_of(line[at]);
    if (kind == Kind::semicolon) kind = semicolon_rows ? Kind::row_end : Kind::separator;
    if (line[at] == '\t' && !tabs_separate) kind = Kind::space;
    if (kind == Kind::text) {
      const std::size_t begin = at;
      while (at + 1 < line.size() && kind_of(line[at + 1]) == Kind::text) ++at;
      const std::string_view word = line.substr(begin, at + 1 - begin);
      if (!is_code(word, line.substr(at + 1))) add(word, at);
    } else if (kind == Kind::separator) {
      ++separators;
    } else if (kind == Kind::quote) {
      // "" and " " are a blank. Other quotes say nothing.
      const std::size_t next = line.find_first_not_of(' ', at + 1);
      const bool opens = at == 0 || kind_of(line[at - 1]) != Kind::text;
      if (opens && next < line.size() && line[next] == line[at]) add("_", at = next);
    } else if (kind != Kind::space) {
      end_row();
      depth += (kind == Kind::open ? 1 : 0) - (kind == Kind::close ? 1 : 0);
      if (depth > max_nesting && !found.fault) found.fault = nested_too_deep();
    }
  }
  end_row();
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

Tokens Tokenizer::operator()(std::string_view line) {
  if (line.size() > max_bytes_) return {{}, {}, too_long(max_bytes_)};
  const std::string plain = folded(line);
  line = plain;
  // In 12345678#, it is likelier a blank that needs naming than an empty comment.
  const bool ends_run = line.size() > 1 && line.back() == '#' && is_digit(line.end()[-2]);
  if (!hash_is_blank_) line = line.substr(0, line.substr(0, line.size() - ends_run).find('#'));
  line = line.substr(0, std::min(line.find("//"), line.find(".reshape(")));
  Tokens found;
  if (is_border(line) || line.starts_with("```")) return found;
  const std::size_t sign = line.find_first_of("=:");
  std::string_view name = trimmed(line.substr(0, sign));
  const std::size_t item = name.find(". ");  // of a list: "2. Goal:"
  if (item <= 2 && trimmed(line).ends_with(':')) name.remove_prefix(item + 2);
  if (sign < line.size() && is_label(name)) {
    found.label = name;
    line.remove_prefix(sign + (line.substr(sign).starts_with(":**") ? 3 : 1));
  }
  split_rows(line, found);
  for (Row& row : found.rows) row.shares_line = found.rows.size() > 1;
  if (!found.rows.empty()) {
    found.rows.front().after_lone_bracket = std::exchange(after_lone_bracket_, false);
  }
  after_lone_bracket_ |= trimmed(line) == "[";
  return found;
}

}  // namespace tilebase
