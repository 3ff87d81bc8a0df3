#include "tilebase/lookup/text/tokenizer.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "tilebase/lookup/puzzle/error.hpp"
#include "tilebase/lookup/text/characters.hpp"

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
  return strokes >= 3 && line.find_first_not_of("-+=|: \t") == std::string_view::npos;
}

// Drops comments, and the code around an array: `int a[3][3] =`, `start:`, `.reshape(3, 3)`.
std::string_view without_code(std::string_view line) {
  line = line.substr(0, std::min({line.find('#'), line.find("//"), line.find(".reshape(")}));
  if (is_border(line) || is_comment(line)) return {};
  const std::string_view name = leading_name(line);
  return name.empty() ? line : line.substr(line.find_first_of("=:") + 1);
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

class RowBuilder {
 public:
  explicit RowBuilder(std::vector<Row>& rows) : rows_(rows) {}

  void add(std::string_view text, std::size_t end) {
    const auto column = static_cast<int>(end);
    if (row_.fields.empty()) {
      row_.empty_before = separators_;
    } else {
      for (; separators_ > 1; --separators_) row_.fields.push_back({"", column});
    }
    separators_ = 0;
    row_.fields.push_back({std::string(text), column});
  }

  void separate() { ++separators_; }

  void end_row() {
    row_.empty_after = std::exchange(separators_, 0);
    if (!row_.fields.empty()) rows_.push_back(std::exchange(row_, {}));
  }

 private:
  std::vector<Row>& rows_;
  Row row_;
  int separators_ = 0;
};

bool is_code(std::string_view word, std::string_view rest) {
  const bool call = is_letter(word.front()) && word.size() > 1 &&
                    (rest.starts_with('(') || rest.starts_with('['));
  return call || word == "new" || word == "->" || word == "→" || word.starts_with("dtype=");
}

void split(std::string_view line, std::vector<Row>& rows) {
  const bool semicolon_rows = line.find(';') != std::string_view::npos && semicolons_end_rows(line);
  const bool tabs_separate = line.find_first_of(",|") == std::string_view::npos;
  RowBuilder builder(rows);
  int depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    Kind kind = kind_of(line[at]);
    if (kind == Kind::semicolon) kind = semicolon_rows ? Kind::row_end : Kind::separator;
    if (line[at] == '\t' && !tabs_separate) kind = Kind::space;
    if (kind == Kind::text) {
      const std::size_t begin = at;
      while (at + 1 < line.size() && kind_of(line[at + 1]) == Kind::text) ++at;
      const std::string_view word = line.substr(begin, at + 1 - begin);
      if (!is_code(word, line.substr(at + 1))) builder.add(word, at);
    } else if (kind == Kind::separator) {
      builder.separate();
    } else if (kind == Kind::quote) {
      // "" and " " are a blank. Other quotes say nothing.
      const std::size_t next = line.find_first_not_of(' ', at + 1);
      const bool opens = at == 0 || kind_of(line[at - 1]) != Kind::text;
      if (opens && next != std::string_view::npos && line[next] == line[at]) {
        at = next;
        builder.add("_", at);
      }
    } else if (kind != Kind::space) {
      builder.end_row();
      depth += (kind == Kind::open ? 1 : 0) - (kind == Kind::close ? 1 : 0);
      if (depth > max_nesting) throw_nested_too_deep();
    }
  }
  builder.end_row();
}

}  // namespace

std::string_view leading_name(std::string_view line) {
  const std::size_t sign = line.find_first_of("=:");
  if (sign == std::string_view::npos) return {};
  const std::string_view name = trimmed(line.substr(0, sign));
  const bool word = !name.empty() && (is_letter(name.front()) || !is_ascii(name.front()));
  return word && name.find_first_of(",(") == std::string_view::npos ? name : std::string_view();
}

void throw_nested_too_deep() {
  throw InputError("brackets nest deeper than the limit of " + std::to_string(max_nesting) +
                   "; a board needs at most two levels");
}

std::vector<Row> tokenize(std::string_view line) {
  std::vector<Row> rows;
  if (!line.empty() && std::all_of(line.begin(), line.end(), is_digit)) {  // most lines of a batch
    rows.emplace_back().fields.push_back({std::string(line), static_cast<int>(line.size()) - 1});
    return rows;
  }
  split(without_code(folded(line)), rows);
  for (Row& row : rows) row.shares_line = rows.size() > 1;
  return rows;
}

}  // namespace tilebase
