#include "lookup/records/sheet_plan.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "lookup/notation/cells.hpp"
#include "lookup/records/entries.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr std::size_t fewest_cells = 4;

// Plain text has these too, so they make a sheet only if the rows bear it out.
constexpr std::string_view weak_delimiters = "| ";

// A word, perhaps with a number: "name", "c0".
bool is_title(const std::string& cell) {
  const std::string text(trimmed(folded(cell)));
  return !text.empty() && (is_letter(text.front()) || !is_ascii(text.front())) && !cell_value(text);
}

// What titles that count up, as in 0,1,2..., have beside them.
enum class Count : std::uint8_t { none, alone, after_name, after_index, before_titles };

Count count_in(const CsvCells& titles) {
  const auto is_name = [](const std::string& title) { return title.empty() || is_title(title); };
  const auto first = std::ranges::find_if_not(titles, is_name);
  const int from = first != titles.end() && *first == "1" ? 1 : 0;
  auto end = first;
  while (end != titles.end() && *end == std::to_string(end - first + from)) ++end;
  if (std::cmp_less(end - first, fewest_cells)) return Count::none;
  if (end != titles.end()) {
    const bool may_be_tile = end->size() == 1 && (from == 1 || has_any(*end, "aA"));
    return is_title(*end) && !may_be_tile ? Count::before_titles : Count::none;
  }
  if (first == titles.begin()) return Count::alone;
  if (titles.front().empty()) return from == 0 ? Count::after_index : Count::none;  // or a blank
  return Names({}).match(titles.front()).role == Role::id ? Count::after_index : Count::after_name;
}

// In the order of their numbers, rows first.
Columns in_order(const std::vector<std::size_t>& places, const CsvCells& titles) {
  std::string letters = lower_case(titles[places.front()]);
  std::erase_if(letters, [](char c) { return !is_letter(c); });
  std::multimap<std::vector<std::uint64_t>, std::size_t> by_numbers;
  for (const std::size_t place : places) {
    std::string title = titles[place];
    std::replace_if(title.begin(), title.end(), std::not_fn(is_digit), ' ');
    std::vector<std::uint64_t> numbers;
    for (const auto word : split(title, " ")) numbers.push_back(parse_number(word).value_or(0));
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

// Four or more titles that differ only in their numbers are one field: c0 c1 c2, or r1c1 r1c2.
void add_titled_fields(SheetPlan& plan) {
  const CsvCells& titles = plan.header.titles;
  std::vector<std::optional<std::string>> stems;
  std::map<std::optional<std::string>, std::vector<std::size_t>> groups;
  for (const std::string& title : titles) {
    std::string stem(trimmed(title));
    const bool is_numbered = std::erase_if(stem, is_digit) > 0;
    stem.resize(stem.find_last_not_of("_ ") + 1);
    stems.push_back(is_numbered ? std::optional(stem) : std::nullopt);
    if (is_numbered) groups[stem].push_back(stems.size() - 1);
  }
  for (std::size_t at = 0; at < titles.size(); ++at) {
    const std::vector<std::size_t>& group = groups[stems[at]];
    const bool is_group = group.size() >= fewest_cells;
    if (is_group && group.front() != at) continue;
    const std::string name = is_group && !stems[at]->empty() ? *stems[at] : titles[at];
    NameMatch match = plan.names.match(name, at + 1);
    if (is_group && !match.is_chosen()) {  // a column of whole boards comes first
      match = {lower_case(name) == "g" ? Role::goal : match.role, match.rank + 1000};
    }
    plan.fields.push_back({name, {}, match});
    plan.columns.push_back(is_group ? in_order(group, titles) : Columns{{at}});
  }
}

// Tries the first of some lines as the top of a sheet.
class Trial {
 public:
  Trial(Lines lines, char delimiter, const ReadOptions& options)
      : options_(options),
        top_(*lines.begin()),
        lines_(std::move(lines)),
        plan_{options.style, Names(options.fields), {delimiter}, false, top_.number} {
    std::optional<CsvRow> row = plan_.read_row(lines_);
    if (row && row->line == top_.number && row->fault.empty()) cells_ = std::move(row->cells);
  }

  // Below a board, only a sure header will do.
  std::optional<SheetPlan> as_header(bool is_below_board) {
    const Count count = count_in(cells_);
    const bool is_numbered =
        count >= Count::after_index || (count != Count::none && options_.form == Form::csv);
    if (!is_numbered && !could_be_titles()) return std::nullopt;
    plan_.is_titled = true;
    plan_.header.titles = cells_;
    const bool is_weak = contains(weak_delimiters, {&plan_.header.delimiter, 1});
    // With one column there is no delimiter, and a board may be written with commas.
    if (cells_.size() == 1) plan_.header.delimiter = '\0';
    add_titled_fields(plan_);
    read_rows();
    const bool rows_fit = !rows_.empty() && rows_.front().size() == cells_.size();
    // a,b,c...: the titles say nothing, and the cells are one board.
    if (rows_fit && plan_.fields.size() == cells_.size()) join_if_board(cells_.size());
    const bool has_boards = fill_values();
    const bool has_groups = plan_.fields.size() < cells_.size();
    const bool is_named = plan_.names_board();
    const bool is_mostly_words = 2 * std::ranges::count_if(cells_, is_title) > std::ssize(cells_);
    const bool is_borne_out = has_boards && (rows_fit || has_groups) && cells_.size() > 1;
    const auto plan_if = [&](bool fits) { return fits ? std::optional(plan_) : std::nullopt; };
    if (is_weak && !(is_borne_out && rows_fit)) return std::nullopt;
    if (is_below_board) return plan_if(is_named && is_borne_out && !is_weak);
    if (cells_.size() == 1) return plan_if(is_named && !is_label());
    const bool has_cell_titles =
        count == Count::after_index || (has_groups && is_mostly_words && rows_.empty());
    return plan_if(is_named || has_cell_titles ||
                   (is_borne_out && (is_numbered || is_mostly_words)));
  }

  std::optional<SheetPlan> as_first_row() {
    for (std::size_t at = 0; at < cells_.size(); ++at) {
      const std::string& name = plan_.header.titles.emplace_back(std::to_string(at + 1));
      plan_.fields.push_back({name, {}, plan_.names.match(name, at + 1)});
      plan_.columns.push_back({{at}});
    }
    rows_ = {cells_};
    const bool is_joined = options_.wanted == Role::value && join_if_board(cells_.size() - 1);
    if (!is_joined && !has_board_in_cell()) return std::nullopt;
    read_rows();
    return fill_values() ? std::optional(plan_) : std::nullopt;
  }

 private:
  bool could_be_titles() const {
    if (std::none_of(cells_.begin(), cells_.end(), is_title)) return false;
    const Entry entry(top_, options_.style);
    const bool is_labelled_row = !entry.label.empty() && entry.kind == Entry::Kind::tiles;
    // Titles such as a,b,c would be nearly a board of letters.
    const bool has_numbers = contains(top_.text, "1") || !options_.style.blank.empty();
    return !is_labelled_row && !(has_numbers && entry.is_near(options_.style)) &&
           cells_held(cells_, options_.style) == 0;
  }

  // Whether a cell is a board, and neither a piece of a larger one nor one that plain text reads.
  bool has_board_in_cell() const {
    const std::size_t held = cells_held(cells_, options_.style);
    const Reading whole(top_.text, options_.style);
    const bool is_piece = whole.is_whole() || (whole.is_near() && 3 * whole.cells() > 4 * held);
    const bool is_list = trimmed(top_.text).starts_with('[');
    const auto is_whole = [&](const std::string& cell) {
      return cell.size() >= fewest_cells && Reading(cell, of_any_shape(options_.style)).is_whole();
    };
    const auto board = std::find_if(cells_.begin(), cells_.end(), is_whole);
    if (cells_.size() < 2 || board == cells_.end() || is_piece || is_list) return false;
    if (!options_.fields.empty()) return true;
    const bool follows_words = plan_.header.delimiter == ' ' && board - cells_.begin() > 1;
    const bool follows_id_alone =
        cells_.size() == 2 && board != cells_.begin() && !contains(trimmed(cells_[0]), " ");
    return !follows_words && !follows_id_alone;
  }

  // A lone title over a grid, or over the first of several labelled boards, is only a label.
  bool is_label() {
    const auto is_not_a_cell = [&](const CsvCells& row) {
      const Entry entry({0, row.front()}, options_.style);
      const bool has_label = !entry.label.empty() && !contains(entry.label, "[");  // "int a[3][3]"
      const bool is_label = entry.could_be_title() || plan_.names.match(row[0]).role == Role::goal;
      const bool is_row = entry.could_be_row() && !Reading(entry.rows, options_.style).is_whole();
      return !contains(row.front(), "\n") && (has_label || is_label || is_row);
    };
    return options_.form != Form::csv && std::any_of(rows_.begin(), rows_.end(), is_not_a_cell);
  }

  // Makes one field of the first columns, if in the first row they are a board.
  bool join_if_board(std::size_t count) {
    if (count < fewest_cells || count > cells_.size()) return false;
    Columns joined{std::vector<std::size_t>(count)};
    std::iota(joined.places.begin(), joined.places.end(), 0);
    if (!Reading(joined.text_in(rows_.front()), options_.style).is_whole()) return false;
    const auto others = static_cast<std::ptrdiff_t>(count);
    plan_.fields.erase(plan_.fields.begin() + 1, plan_.fields.begin() + others);
    plan_.columns.erase(plan_.columns.begin() + 1, plan_.columns.begin() + others);
    plan_.fields.front().match = {};
    plan_.columns.front() = joined;
    return true;
  }

  void read_rows() {
    while (std::optional<CsvRow> row = plan_.read_row(lines_)) rows_.push_back(row->cells);
  }

  // Returns whether there are boards where they should be.
  bool fill_values() {
    for (std::size_t at = 0; at < plan_.fields.size(); ++at) {
      for (const CsvCells& row : rows_) {
        plan_.fields[at].values.push_back(plan_.columns[at].text_in(row));
      }
    }
    const std::vector<std::size_t> boards = plan_.board_fields();
    return !boards.empty() && cells_held(plan_.fields[boards[0]].values, options_.style) > 0;
  }

  const ReadOptions& options_;
  Line top_;
  LineReader lines_;
  SheetPlan plan_;
  CsvCells cells_;  // of the top row; none if it is faulty
  std::vector<CsvCells> rows_;
};

// Those that the line has most of come first.
std::string delimiters_for(std::string_view line) {
  std::string delimiters = ",;\t";
  const auto count = [&](char c) { return std::count(line.begin(), line.end(), c); };
  std::ranges::stable_sort(delimiters, std::greater(), count);
  delimiters += weak_delimiters;
  std::erase_if(delimiters, [&](char c) { return c != ',' && count(c) == 0; });
  return delimiters;
}

// Of two lines that could each be the header, the one that says less is a title.
std::pair<bool, std::ptrdiff_t> weight_of(const SheetPlan& plan) {
  const CsvCells& titles = plan.header.titles;
  return {plan.names_board(), std::ssize(titles) - std::ranges::count(titles, "")};
}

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

std::vector<std::size_t> SheetPlan::board_fields() const {
  std::vector<std::size_t> found;
  const bool is_named = names_board();
  std::size_t most = 1;
  for (std::size_t at = 0; at < fields.size(); ++at) {
    if (fields[at].match.role != (is_named ? Role::board : Role::unknown)) continue;
    const bool is_empty_group = fields[at].values.empty() && columns[at].places.size() > 1;
    const std::size_t held =
        is_empty_group ? columns[at].places.size() : cells_held(fields[at].values, style);
    const std::size_t cells = held + (is_named ? 1 : 0);
    if (cells > most) found.clear();
    most = std::max(most, cells);
    if (cells == most) found.push_back(at);
  }
  return found;
}

std::optional<CsvRow> SheetPlan::read_row(LineReader& lines) const {
  return read_csv_row(lines, header.delimiter, style.blank, [&](const CsvCells& cells) {
    const Field* board = first_with(fields, Role::board);
    if (board == nullptr) return cells_held(cells, style) > 0;
    return cells_held(std::array{columns[board - fields.data()].text_in(cells)}, style) > 0;
  });
}

std::optional<SheetPlan> plan_sheet(const Lines& sample, const ReadOptions& options) {
  std::optional<SheetPlan> titled;
  std::optional<SheetPlan> untitled;
  std::string stated;
  bool is_below_board = false;
  bool is_below_titles = true;  // and nothing else
  for (auto line = sample.begin(); line != sample.end(); ++line) {
    const std::string start = lower_case(line->text.substr(0, 8));
    const std::size_t sep = start.find("sep=");
    if (sep <= 1 && start.size() == 5 + 2 * sep) stated = start.substr(sep + 4, 1);  // or in quotes
    const Entry entry(*line, options.style);
    if (entry.rows.empty()) continue;
    const auto first_fit = [&](const auto& fit) {
      std::optional<SheetPlan> found;
      for (const char delimiter : stated.empty() ? delimiters_for(line->text) : stated) {
        if (!found) found = fit(Trial({line, sample.end()}, delimiter, options));
      }
      return found;
    };
    auto header = first_fit([&](Trial&& trial) { return trial.as_header(is_below_board); });
    if (header && (!titled || weight_of(*header) > weight_of(*titled))) {
      titled = std::move(header);
      continue;
    }
    const bool is_data =
        entry.is_near(options.style) || (entry.kind == Entry::Kind::tiles && entry.width() > 1);
    if (titled && (is_data || entry.kind == Entry::Kind::tiles)) break;
    if (!titled && is_below_titles && entry.label.empty() && entry.kind != Entry::Kind::words) {
      untitled = first_fit([](Trial&& trial) { return trial.as_first_row(); });
    }
    is_below_board |= is_data;
    is_below_titles &= entry.could_be_title();
  }
  std::optional<SheetPlan>& found = titled ? titled : untitled;
  if (found) found->header.states_delimiter = !stated.empty();
  return std::move(found);
}

bool counts_up(const Line& line) {
  const char delimiter = delimiters_for(line.text).front();  // never a weak one
  LineReader lines(Lines{line});
  const std::optional<CsvRow> row =
      read_csv_row(lines, delimiter, "", [](const CsvCells&) { return false; });
  return row && count_in(row->cells) != Count::none;
}

}  // namespace tilebase
