#include "lookup/records/sheet.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "lookup/notation/cells.hpp"
#include "lookup/records/entries.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// A word, perhaps with a number: "name", "c0".
bool is_title(const std::string& cell) {
  const std::string text(trimmed(folded(cell)));
  return !text.empty() && (is_letter(text.front()) || !is_ascii(text.front())) && !cell_value(text);
}

// Whether the titles count up, 0,1,2..., after any index and before any more. Alone, they could
// as well be a board.
bool counts_up(const CsvCells& titles, bool may_be_alone) {
  const auto is_index = [](const std::string& title) {
    return title.empty() || Names({}).match(title).role == Role::id;
  };
  const auto first = std::find_if_not(titles.begin(), titles.end(), is_index);
  auto end = first;
  const int from = first != titles.end() && *first == "1" ? 1 : 0;
  while (end != titles.end() && *end == std::to_string(end - first + from)) ++end;
  const bool more = end != titles.end() && is_title(*end);
  const bool before = first != titles.begin() && (from == 0 || !titles.front().empty());
  return end - first >= 4 && (more || (end == titles.end() && (may_be_alone || before)));
}

// Those that the line has most of come first.
std::string delimiters_for(std::string_view line) {
  std::string delimiters = ",;\t";
  const auto count = [&](char c) { return std::count(line.begin(), line.end(), c); };
  std::stable_sort(delimiters.begin(), delimiters.end(),
                   [&](char a, char b) { return count(a) > count(b); });
  return delimiters;
}

std::vector<std::uint64_t> numbers_in(std::string title) {
  std::replace_if(
      title.begin(), title.end(), [](char c) { return !is_digit(c); }, ' ');
  std::vector<std::uint64_t> numbers;
  for (const std::string_view word : split(title, " "))
    numbers.push_back(parse_number(word).value_or(0));
  return numbers;
}

}  // namespace

// The header is the last line above the first board that could be one, or the last that names the
// board's column.
std::unique_ptr<Sheet> Sheet::open(const Lines& sample, LineReader& lines,
                                   const ReadOptions& options) {
  std::unique_ptr<Sheet> best;
  std::string stated;
  bool only_titles = true;  // so far
  for (auto line = sample.begin(); line != sample.end(); ++line) {
    const std::string_view text = line->text;
    if (text.size() == 5 && lower_case(text).starts_with("sep=")) stated = text.substr(4);
    if (best && line->number < best->first_row_) continue;
    const Entry entry(*line, options.style);
    if (entry.rows.empty() || entry.kind == Entry::Kind::faulty) continue;
    const auto try_as = [&](bool titled, const std::string& delimiters) {
      for (const char delimiter : stated.empty() ? delimiters : stated) {
        auto sheet = std::make_unique<Sheet>(lines, options);
        if (!sheet->fits({line, sample.end()}, delimiter, titled)) continue;
        if (!best || sheet->named_ || !best->named_) best = std::move(sheet);
        return true;
      }
      return false;
    };
    if (try_as(true, delimiters_for(text))) {
      if (best->first_line_ == line->number && entry.kind != Entry::Kind::words) break;
    } else if (entry.is_data(options.style)) {
      if (Names({}).match(entry.label).role == Role::goal && !best) {
        only_titles = false;
        continue;
      }
      if (!best && only_titles && entry.label.empty()) try_as(false, delimiters_for(text) + ' ');
      break;
    }
    only_titles &=
        entry.kind == Entry::Kind::words ? entry.could_be_title() : entry.is_near(options.style);
  }
  if (!best) return nullptr;
  best->header_.states_delimiter = !stated.empty();
  for (; lines.peek()->number < best->first_line_; lines.drop()) best->read_above(*lines.peek());
  if (best->titled_) read_csv_row(lines, best->header_.delimiter, options.style.blank);
  best->settle();
  return best;
}

// Takes the first of the lines for a header or for a row, and says whether that makes a sheet.
bool Sheet::fits(Lines rest, char delimiter, bool titled) {
  const BoardStyle& style = options_.style;
  const Line top = rest.front();
  LineReader lines(std::move(rest));
  std::optional<CsvRow> row = read_csv_row(lines, delimiter, style.blank);
  if (!row || row->line != top.number || !row->fault.empty()) return false;
  CsvCells& titles = header_.titles = row->cells;
  const bool numbered = counts_up(titles, options_.form == Form::csv);
  if (titled && !numbered && cells_held({"", titles}, style) > 0) return false;
  if (titled && !numbered && std::none_of(titles.begin(), titles.end(), is_title)) return false;
  if (!titled) {
    // The board must not be a piece of a larger one, or of a list.
    const Reading whole(top.text, style);
    const std::size_t held = cells_held({"", titles}, style);
    if (titles.size() < 2 || held == 0 || whole.is_whole() || trimmed(top.text).starts_with('[') ||
        (whole.is_near() && 3 * whole.cells() > 4 * held)) {
      return false;
    }
    for (std::size_t at = 0; at < titles.size(); ++at) titles[at] = std::to_string(at + 1);
  }
  // With one column there is no delimiter, and a board may be written with commas.
  header_.delimiter = titles.size() == 1 ? '\0' : delimiter;
  titled_ = titled;
  first_line_ = top.number;
  first_row_ = lines.peek() != nullptr ? lines.peek()->number : UINT64_MAX;
  group_columns();
  if (titled) row = read_csv_row(lines, header_.delimiter, style.blank);
  const bool is_under_titles = row && row->cells.size() == titles.size();
  if (row && titles.size() >= 4 && is_under_titles && titled && columns_.size() == titles.size()) {
    Columns all(titles.size());  // a,b,c...: the titles say nothing, and the cells are one board
    std::iota(all.begin(), all.end(), 0);
    if (Reading(text_of(all, row->cells), style).is_whole()) {
      columns_ = {all};
      fields_ = {{"", {}}};
    }
  }
  for (; row; row = read_csv_row(lines, header_.delimiter, style.blank)) {
    // A lone title over a grid, or over one of several labelled boards, is a label.
    if (titles.size() == 1 && options_.form != Form::csv && !contains(row->cells[0], "\n")) {
      const Entry entry({row->line, row->cells[0]}, style);
      if (entry.could_be_row() || !entry.label.empty() || entry.could_be_title() ||
          names_.match(row->cells[0]).role == Role::goal) {
        return false;
      }
    }
    for (std::size_t at = 0; at < fields_.size(); ++at) {
      fields_[at].values.push_back(text_of(columns_[at], row->cells));
    }
  }
  named_ = std::any_of(fields_.begin(), fields_.end(),
                       [](const Field& field) { return field.match.role == Role::board; });
  if (named_ || !titled) return true;
  const auto words = std::count_if(titles.begin(), titles.end(), is_title);
  const bool has_group = columns_.size() < titles.size();
  return (numbered || (words >= 2 && 2 * words > std::ssize(titles))) &&
         (has_group || is_under_titles) && !unnamed_boards().empty();
}

// Four or more titles that differ only in their numbers are one field: c0 c1 c2, or r1c1 r1c2.
void Sheet::group_columns() {
  const CsvCells& titles = header_.titles;
  const auto stem_of = [&](std::size_t column) {
    std::string stem(trimmed(titles[column]));
    if (!titled_ || std::erase_if(stem, is_digit) == 0) return std::optional<std::string>();
    return std::optional(stem.substr(0, stem.find_last_not_of("_ ") + 1));
  };
  std::map<std::optional<std::string>, Columns> groups;
  for (std::size_t column = 0; column < titles.size(); ++column)
    groups[stem_of(column)].push_back(column);
  for (std::size_t column = 0; column < titles.size(); ++column) {
    const std::optional<std::string> stem = stem_of(column);
    Columns group = stem && groups[stem].size() >= 4 ? groups[stem] : Columns{column};
    if (group.front() != column) continue;
    const std::string name = group.size() == 1 || stem->empty() ? titles[column] : *stem;
    NameMatch match = names_.match(name, column + 1);
    if (group.size() > 1 && match.rank >= 0) {  // a column of whole boards comes first
      match = {lower_case(name) == "g" ? Role::goal : match.role, match.rank + 1000};
    }
    std::stable_sort(group.begin(), group.end(), [&](std::size_t one, std::size_t other) {
      return numbers_in(titles[one]) < numbers_in(titles[other]);
    });
    fields_.push_back({name, {}, match});
    columns_.push_back(std::move(group));
  }
}

// The fields of unknown name that hold the largest boards.
std::vector<Field*> Sheet::unnamed_boards() {
  std::vector<Field*> holders;
  std::size_t most = 1;
  for (Field& field : fields_) {
    const std::size_t cells =
        field.match.role == Role::unknown ? cells_held(field, options_.style) : 0;
    if (cells > most) holders.clear();
    most = std::max(most, cells);
    if (cells == most) holders.push_back(&field);
  }
  return holders;
}

// It is a title, unless it says something of every row or is nearly a board.
void Sheet::read_above(const Line& line) {
  const Entry entry(line, options_.style);
  const NameMatch match = names_.match(entry.label);
  const std::string value = entry.text();
  if (!value.empty() &&
      (match.role == Role::goal || match.role == Role::rules || match.role == Role::shape)) {
    fields_.push_back({entry.label, {value}, {match.role, match.rank + 2000}});
  } else if (entry.kind == Entry::Kind::faulty || entry.is_near(options_.style)) {
    attempt(above_.emplace_back(Record{line.number}), [&] {
      entry.read(options_.style);
      throw InputError("this board stands above the header; move it below");
    });
  } else if (contains(value, "x") && size_in(entry.rows)) {
    fields_.push_back({value, {value}, {Role::shape, 3000}});
  }
}

void Sheet::settle() {
  options_.form = Form::csv;
  const std::vector<Field*> holders = named_ ? std::vector<Field*>() : unnamed_boards();
  const bool pair = holders.size() == 2 && options_.pairs;
  if (holders.size() > 1 && !pair && columns_[holders[0] - fields_.data()].size() == 1) {
    throw InputError(
        {"the columns " + excerpt(holders[0]->name) + " and " + excerpt(holders[1]->name) +
             " both hold boards",
         "name them in a header",
         holders[0] == fields_.data() && !titled_
             ? give(Setting::pairs, "", "if the second is the goal")
             : give(Setting::field, "goal=" + holders[1]->name, "if that is the goal")});
  }
  if (!holders.empty()) {
    const bool positions = is_one_of(lower_case(holders[0]->name), {"positions", "locations"});
    if (positions) refuse_positions("tile " + holders[0]->name);
    holders[0]->match.role = Role::board;
  }
  if (pair) holders[1]->match.role = Role::goal;
  settle_roles(fields_, options_, notes);
  for (Field& field : fields_) field.values.resize(1);
}

bool Sheet::has_column_for(Role role) const {
  return std::any_of(fields_.begin(), fields_.begin() + std::ssize(columns_),
                     [&](const Field& field) { return field.match.role == role; });
}

std::string Sheet::text_of(const Columns& columns, const CsvCells& cells) const {
  if (columns.size() == 1) return columns.front() < cells.size() ? cells[columns.front()] : "";
  std::string text;
  for (const std::size_t column : columns) {
    text += column < cells.size() && !trimmed(cells[column]).empty() ? cells[column] + "/" : "_/";
  }
  return has_only(text, "_/") ? "" : text;
}

std::optional<Record> Sheet::next() {
  if (!above_.empty()) {
    Record record = std::move(above_.front());
    above_.pop_front();
    return record;
  }
  std::optional<CsvRow> row = read_csv_row(lines_, header_.delimiter, options_.style.blank);
  if (!row) return std::nullopt;
  CsvCells& cells = row->cells;
  const std::size_t width = header_.titles.size();
  while (cells.size() > width && trimmed(cells.back()).empty()) cells.pop_back();
  Record record{row->line};
  attempt(record, [&] {
    if (!row->fault.empty()) throw InputError(row->fault);
    const Field extra{
        "",
        {cells.begin() + std::ssize(cells) - std::max<int>(0, cells.size() - width), cells.end()}};
    if (!extra.values.empty() &&
        (titled_ || options_.wanted || cells_held(extra, options_.style) > 0)) {
      throw InputError("the row has " + counted(cells.size(), "cell") + " and the first has " +
                       std::to_string(width) + "; put quotes around a cell that holds a " +
                       excerpt({&header_.delimiter, 1}));
    }
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      fields_[at].values.front() = text_of(columns_[at], cells);
    }
    read_fields(fields_, options_, record);
  });
  if (!titled_ && !fields_[0].values[0].empty() && fields_[0].match.role == Role::unknown) {
    record.label = cells.front();
  }
  if (options_.wanted) record.source = std::move(cells);
  return record;
}

}  // namespace tilebase
