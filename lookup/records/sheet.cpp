#include "lookup/records/sheet.hpp"

#include <algorithm>

#include "lookup/records/grids.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {

Sheet::Sheet(SheetPlan plan, LineReader& lines, const ReadOptions& options)
    : RecordSource(lines, options, Form::csv), plan_(std::move(plan)) {
  names_ = plan_.names;
  Lines above;
  for (; lines.peek()->number < plan_.first_line; lines.drop()) above.push_back(*lines.peek());
  if (plan_.is_titled) plan_.read_row(lines);
  choose_board_field();
  read_above(std::move(above));
  settle_roles(plan_.fields, options_, notes);
  for (Field& field : plan_.fields) field.values.resize(1);
}

// Where no title names the board, its column must be the only one that could be.
void Sheet::choose_board_field() {
  std::vector<Field>& fields = plan_.fields;
  const std::vector<std::size_t> holders = plan_.board_fields();
  if (holders.empty() || fields[holders[0]].match.role == Role::board) return;
  Field& board = fields[holders[0]];
  if (holders.size() == 2 && options_.pairs) {
    fields[holders[1]].match.role = Role::goal;
  } else if (holders.size() > 1 && plan_.columns[holders[0]].places.size() == 1) {
    const std::string& other = fields[holders[1]].name;
    const bool are_bare_pairs = !plan_.is_titled && holders[0] == 0;
    throw InputError(
        {"the columns " + excerpt(board.name) + " and " + excerpt(other) + " both hold boards",
         "name them in a header",
         are_bare_pairs ? give(Setting::pairs, "", "if the second is the goal")
                        : give(Setting::field, "goal=" + other, "if that is the goal")});
  }
  board.match.role = Role::board;
  const bool starts_with_id = !plan_.is_titled && holders[0] > 0 && holders[0] + 1 < fields.size();
  if (starts_with_id && options_.wanted && !fields[0].match.is_chosen()) {
    fields[0].match.role = Role::id;
  }
}

// Each line is a title, unless it says something of every row or is nearly a board.
void Sheet::read_above(Lines above) {
  constexpr int after_any_column = 10'000;
  const ReadOptions lenient{Form::grids, options_.style};
  LineReader lines(std::move(above));
  Entries entries(lines, lenient, names_);
  while (entries.peek() != nullptr) {
    const Entry entry = entries.take(Grids{entries, options_.style}.length_at(0));
    const Role role = names_.match(entry.label).role;
    const std::string text = entry.text();
    // Not "Target: 90%" or "Rules: see the handout".
    const bool has_alike =
        (entry.kind == Entry::Kind::tiles && contains(text, "?") && text.size() > 3) ||
        (text.size() > 4 && Reading(text, with_any_alike(options_.style)).is_whole());
    const bool is_goal =
        role == Role::goal && (entry.is_near(options_.style) || has_alike || parse_goal_name(text));
    const bool is_rules = role == Role::rules && entry.width() == 1;
    if (is_goal || is_rules || (role == Role::shape && has_any(text, digits))) {
      plan_.fields.push_back({entry.label, {text}, {role, after_any_column}});
    } else if (!entry.fault.empty() || entry.is_near(options_.style)) {
      attempt(above_.emplace_back(Record{entry.line}), [&] {
        entry.read(options_.style);
        throw InputError("this board stands above the header; move it below");
      });
    } else if (size_named(text)) {
      plan_.fields.push_back({text, {text}, {Role::shape, 2 * after_any_column}});
    }
  }
}

std::optional<Record> Sheet::next() {
  if (!above_.empty()) return take_first(above_);
  std::optional<CsvRow> row = plan_.read_row(lines_);
  if (!row) return std::nullopt;
  CsvCells& cells = row->cells;
  const std::size_t width = header().titles.size();
  while (cells.size() > width && trimmed(cells.back()).empty()) cells.pop_back();
  const auto extra = std::span(cells).subspan(std::min(cells.size(), width));
  Record record{row->line};
  attempt(record, [&] {
    if (!row->fault.empty()) throw InputError(row->fault);
    const bool must_fit = plan_.is_titled || options_.wanted;
    if (must_fit ? !extra.empty() : cells_held(extra, options_.style) > 0) {
      throw InputError("the row has " + counted(cells.size(), "cell") + " and the first has " +
                       std::to_string(width) + "; put quotes around a cell that holds a " +
                       excerpt({&header().delimiter, 1}));
    }
    for (std::size_t at = 0; at < plan_.columns.size(); ++at) {
      plan_.fields[at].values.front() = plan_.columns[at].text_in(cells);
    }
    read_fields(plan_.fields, options_, record);
  });
  if (plan_.fields.front().match.role == Role::unknown) record.label = cells.front();
  if (options_.wanted || options_.keeps_source) record.source = std::move(cells);
  return record;
}

}  // namespace tilebase
