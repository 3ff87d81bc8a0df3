#include "lookup/records/csv_header.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "lookup/notation/cells.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr std::size_t fewest_cells = 4;
constexpr std::size_t max_lines_to_first_board = 200;

char delimiter_of(std::string_view line, std::string_view stated) {
  if (!stated.empty()) return stated.front();
  std::map<char, int> counts;
  bool is_quoted = false;
  for (const char c : line.substr(0, max_board_bytes)) {
    is_quoted ^= c == '"';
    if (!is_quoted) ++counts[c];
  }
  const char commonest =
      std::max({',', ';', '\t'}, [&](char a, char b) { return counts[a] < counts[b]; });
  if (counts[commonest] > 0) return commonest;
  return counts['|'] > 0 ? '|' : counts[' '] > 0 && !contains(line, "\"") ? ' ' : ',';
}

// A word, perhaps with a number: "name", "c0".
bool is_name(const std::string& cell) {
  const std::string text(trimmed(folded(cell)));
  return !text.empty() && (is_letter(text.front()) || !is_ascii(text.front())) && !cell_value(text);
}

// What stands beside cells that count up, as in 0,1,2...
enum class Count : std::uint8_t { none, alone, among_names };

Count count_in(const CsvCells& cells) {
  const auto first =
      std::ranges::find_if(cells, [](auto& cell) { return !cell.empty() && !is_name(cell); });
  const int from = first != cells.end() && *first == "1" ? 1 : 0;
  auto end = first;
  while (end != cells.end() && trimmed(*end) == std::to_string(end - first + from)) ++end;
  if (std::cmp_less(end - first, fewest_cells)) return Count::none;
  if (end != cells.end() && !end->empty()) {
    const bool may_be_tile = end->size() == 1 && (from == 1 || has_any(*end, "aA"));
    return is_name(*end) && !may_be_tile ? Count::among_names : Count::none;
  }
  if (first == cells.begin()) return end != cells.end() && from == 1 ? Count::none : Count::alone;
  if (cells.front().empty()) return from == 0 ? Count::among_names : Count::none;  // or a blank
  return Names({}).match(cells.front()).role == Role::id ? Count::among_names : Count::alone;
}

// In the order of their numbers, rows first.
Columns in_order(const std::vector<std::size_t>& places, const CsvCells& names) {
  std::string letters = lower_case(names[places.front()]);
  std::erase_if(letters, std::not_fn(is_letter));
  std::multimap<std::vector<std::uint64_t>, std::size_t> by_numbers;
  for (const std::size_t place : places) {
    std::string name = names[place];
    std::replace_if(name.begin(), name.end(), std::not_fn(is_digit), ' ');
    std::vector<std::uint64_t> numbers;
    for (const auto word : split(name, " ")) numbers.push_back(parse_number(word).value_or(0));
    if (is_one_of(letters, {"cr", "colrow", "xy"})) std::reverse(numbers.begin(), numbers.end());
    by_numbers.emplace(numbers, place);
  }
  Columns columns{{}, 0};
  for (const auto& [numbers, place] : by_numbers) {
    columns.places.push_back(place);
    columns.per_row += numbers.front() == by_numbers.begin()->first.front() ? 1 : 0;
  }
  return columns;
}

// Four or more names that differ only in their numbers are one field: c0 c1 c2, or r1c1 r1c2.
CsvLayout under_header(const CsvRow& header, char delimiter, Names& known) {
  CsvLayout layout{.line = header.line, .delimiter = delimiter, .names = header.cells};
  std::vector<std::string> stems;
  std::map<std::string, std::vector<std::size_t>> groups;
  for (const std::string& name : layout.names) {
    std::string& stem = stems.emplace_back(trimmed(name));
    const bool is_numbered = std::erase_if(stem, is_digit) > 0;
    stem.resize(stem.find_last_not_of("_ ") + 1);
    if (is_numbered) groups[stem].push_back(stems.size() - 1);
  }
  for (std::size_t at = 0; at < stems.size(); ++at) {
    const std::vector<std::size_t>& group = groups[stems[at]];
    const bool is_group = group.size() >= fewest_cells && has_any(layout.names[at], digits);
    if (is_group && group.front() != at) continue;
    const std::string& name = is_group && !stems[at].empty() ? stems[at] : layout.names[at];
    NameMatch match = known.match(name, at + 1);
    if (is_group && !match.is_chosen() && lower_case(name) == "g") match.role = Role::goal;
    layout.fields.push_back({name, "", match});
    layout.columns.push_back(is_group ? in_order(group, layout.names) : Columns{{at}});
  }
  return layout;
}

CsvLayout with_no_header(const CsvRow& row, char delimiter, Names& known) {
  CsvLayout layout{.line = row.line, .has_header = false, .delimiter = delimiter};
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    const std::string& name = layout.names.emplace_back(std::to_string(at + 1));
    layout.fields.push_back({name, "", known.match("", at + 1)});
    layout.columns.push_back({{at}});
  }
  return layout;
}

// Makes one field of the first columns, if in this row they are a board.
void join_if_board(CsvLayout& layout, std::size_t count, const CsvRow& row,
                   const BoardStyle& style) {
  if (count < fewest_cells || count > layout.fields.size()) return;
  Columns joined{std::vector<std::size_t>(count)};
  std::iota(joined.places.begin(), joined.places.end(), 0);
  if (!Reading(joined.text_in(row.cells), style).is_whole()) return;
  const auto others = static_cast<std::ptrdiff_t>(count);
  layout.fields.erase(layout.fields.begin() + 1, layout.fields.begin() + others);
  layout.columns.erase(layout.columns.begin() + 1, layout.columns.begin() + others);
  layout.fields.front().match = {};
  layout.columns.front() = joined;
}

// "Puzzle 1" is rather the id of a row.
bool names_board(const CsvLayout& layout) {
  return std::ranges::any_of(layout.fields, [](const Field& field) {
    return field.match.role == Role::board &&
           (field.match.is_chosen() || !has_any(field.name, digits));
  });
}

bool has_board(CsvLayout& layout, const CsvRow& row, const BoardStyle& style) {
  layout.fill(row.cells);
  return std::ranges::any_of(layout.fields,
                             [&](const Field& field) { return holds_board(field.value, style); });
}

class Search {
 public:
  Search(LineReader& lines, std::string_view stated, const ReadOptions& options, Names& names)
      : lines_(lines), stated_(stated), options_(options), names_(names) {}

  std::optional<CsvLayout> from(std::size_t first) {
    std::size_t at = first;
    while (at < first + max_lines_to_first_board && lines_.peek(at) != nullptr) {
      const char delimiter = delimiter_of(lines_.peek(at)->text, stated_);
      const CsvRow row = peek_csv_row(lines_, at, delimiter, options_.style);
      if (!row.cells.empty() && row.fault.empty()) {
        if (has_tiles(row, at)) return best_ ? borne_out(at) : headless(row, delimiter, at);
        consider(row, delimiter);
      }
      at += row.lines;
    }
    return best_ && best_filled_ > 1 && is_sure() ? best_ : std::nullopt;
  }

 private:
  bool has_tiles(const CsvRow& row, std::size_t at) const {
    const Count count = count_in(row.cells);
    const bool is_header =
        count == Count::among_names || (count == Count::alone && options_.form == Form::csv);
    if (is_header && !is_numbered_) return false;
    if (std::ranges::none_of(row.cells, is_name)) return true;
    const auto is_tiles = [&](const std::string& cell) {
      return !trimmed(cell).empty() && (cell_value(trimmed(cell)) || contains(cell, "?")) &&
             !is_name(cell);
    };
    // Names such as a,b,c would be nearly a board of letters.
    const std::string& line = lines_.peek(at)->text;
    return std::ranges::count_if(row.cells, is_tiles) >= 4 ||
           ((contains(line, "1") || !options_.style.blank.empty()) &&
            holds_board(line, options_.style)) ||
           std::ranges::any_of(row.cells, [&](auto& cell) {
             return cell.size() > 4 && holds_board(cell, options_.style);
           });
  }

  // Of two lines that could each be the header, the one that says less is a title.
  void consider(const CsvRow& row, char delimiter) {
    const bool is_numbered = count_in(row.cells) != Count::none;

    if (contains(row.cells.front(), "([")) return;  // source code
    CsvLayout layout = under_header(row, delimiter, names_);
    const bool is_named = names_board(layout);
    if (delimiter == ' ' && !is_named) return;
    const auto weight = std::pair(is_named && row.filled() > 1, row.filled());
    const auto best = std::pair(best_ && names_board(*best_) && best_filled_ > 1, best_filled_);
    if (weight < best || (weight == best && !is_named)) return;
    best_ = std::move(layout);
    best_filled_ = row.filled();
    is_numbered_ = is_numbered;
  }

  // Plain text has bars and spaces too.
  bool is_sure() const {
    return has_any(",;\t", {&best_->delimiter, 1}) &&
           (names_board(*best_) || best_->fields.size() < best_->names.size());
  }

  std::optional<CsvLayout> borne_out(std::size_t at) {
    CsvLayout& layout = *best_;
    if (layout.names.size() == 1) layout.delimiter = '\0';  // so a board may have commas
    const CsvRow row = peek_csv_row(lines_, at, layout.delimiter, options_.style);
    const bool fits = row.cells.size() == layout.names.size();
    if (fits && best_filled_ == row.cells.size())
      join_if_board(layout, best_filled_, row, options_.style);
    const bool is_borne_out = has_board(layout, row, options_.style) && fits;
    if (best_filled_ == 1) return is_borne_out && heads_column(at, row) ? best_ : std::nullopt;
    return is_borne_out || is_sure() ? best_ : std::nullopt;
  }

  // One name is otherwise a label: of a grid, or of the first of several labelled boards.
  bool heads_column(std::size_t at, const CsvRow& row) const {
    if (options_.form == Form::csv) return true;
    const std::string& name = best_->names.front();
    const std::string& first = first_with(best_->fields, Role::board) ? row.cells.front() : name;
    if (!names_board(*best_) || has_any(name + first, ":=") || first.size() < 6) return false;
    if (Reading(first, {}).cells() < 6) return false;
    for (at += row.lines; is_name_of_start(name) || lines_.has_arrived(at); ++at) {
      const Line* line = lines_.peek(at);
      if (line == nullptr) break;
      if (is_empty_line(line->text)) continue;
      return Reading(line->text, {.blank = options_.style.blank}).is_near() && !is_name(line->text);
    }
    return true;
  }

  // A board in one cell, beside other cells. One after an id alone is plain text.
  std::optional<CsvLayout> headless(const CsvRow& row, char delimiter, std::size_t at) const {
    const BoardStyle& style = options_.style;
    CsvLayout layout = with_no_header(row, delimiter, names_);
    if (options_.wanted == Role::value) join_if_board(layout, row.cells.size() - 1, row, style);
    const std::string& line = lines_.peek(at)->text;
    if (row.filled() < 2 || !has_board(layout, row, style)) return std::nullopt;
    if (options_.wanted) return layout;
    const auto board = std::ranges::find_if(row.cells, [&](auto& cell) {
      return cell.size() > 4 &&
             Reading(cell, {.blank = style.blank, .alike = style.alike}).is_whole();
    });
    const Reading whole(line, style);
    if (board == row.cells.end() || whole.is_whole() || trimmed(line).starts_with('['))
      return std::nullopt;
    if (whole.is_near() && 3 * whole.cells() > 4 * Reading(*board, loosest(style)).cells())
      return std::nullopt;
    const bool is_plain = delimiter == ' ' || (row.filled() == 2 && board != row.cells.begin());
    return is_plain && options_.fields.empty() && options_.form != Form::csv
               ? std::nullopt
               : std::optional(layout);
  }

  LineReader& lines_;
  std::string_view stated_;
  const ReadOptions& options_;
  Names& names_;
  std::optional<CsvLayout> best_;
  std::size_t best_filled_ = 0;
  bool is_numbered_ = false;
};

}  // namespace

std::string Columns::text_in(const CsvCells& cells) const {
  if (places.size() == 1) return places.front() < cells.size() ? cells[places.front()] : "";
  std::string text;
  for (std::size_t at = 0; at < places.size() && places[at] < cells.size(); ++at) {
    text += trimmed(cells[places[at]]).empty() ? "_" : cells[places[at]];
    text += (at + 1) % per_row == 0 ? '/' : ' ';
  }
  return has_only(text, "_/ ") ? "" : text;
}

void CsvLayout::fill(const CsvCells& cells) {
  for (std::size_t at = 0; at < fields.size(); ++at) fields[at].value = columns[at].text_in(cells);
}

std::optional<CsvLayout> find_csv_layout(LineReader& lines, std::size_t ahead,
                                         std::string_view stated, const ReadOptions& options,
                                         Names& names) {
  return Search(lines, stated, options, names).from(ahead);
}

bool counts_up(LineReader& lines) {
  const char delimiter = delimiter_of(lines.peek()->text, "");
  return has_any(",;\t", {&delimiter, 1}) &&
         count_in(peek_csv_row(lines, 0, delimiter, {}).cells) != Count::none;
}

}  // namespace tilebase
