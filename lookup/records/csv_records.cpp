// The rule `table` of the grammar in docs/boards.md.
#include <algorithm>
#include <utility>

#include "lookup/records/sources.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

class CsvRecords : public RecordSource {
 public:
  CsvRecords(LineReader& lines, const ReadOptions& options, CsvLayout layout, Settings above)
      : lines_(lines), options_(options), layout_(std::move(layout)), above_(std::move(above)) {
    if (layout_.has_header)
      lines_.drop(peek_csv_row(lines_, 0, layout_.delimiter, above_.style).lines);
    if (first_with(layout_.fields, Role::board) == nullptr) choose_board_column();
    settle_roles(layout_.fields, options_);
  }

  std::optional<Record> next() override {
    std::optional<CsvRow> row = take_row();
    if (!row) return std::nullopt;
    Record record{row->line};
    Settings settings = above_;
    if (options_.pairs && first_with(layout_.fields, Role::goal) == nullptr) {
      const CsvRow goal =
          take_row().value_or(CsvRow{.fault = "this start has no goal; a pair needs both"});
      layout_.fill(goal.cells);
      settings.goal = first_with(layout_.fields, Role::board)->value;
      if (row->fault.empty()) row->fault = goal.fault;
    }
    layout_.fill(row->cells);
    note_group(layout_.fields, options_, record);
    attempt(record, [&] {
      if (!row->fault.empty()) throw InputError(row->fault);
      read_fields(layout_.fields, std::move(settings), options_, record);
    });
    if (record.start)
      require_rest_idle(layout_.fields, options_, !std::exchange(has_begun_, true), record);
    if (options_.wanted || options_.keeps_source) record.source = std::move(row->cells);
    return record;
  }

  bool has_arrived() override { return has_row_arrived(lines_); }

  FileHeader header() const override {
    return {.form = Form::csv,
            .delimiter = layout_.delimiter,
            .names = layout_.names,
            .has_goal = first_with(layout_.fields, Role::goal) != nullptr,
            .has_rules = first_with(layout_.fields, Role::rules) != nullptr};
  }

 private:
  // Where no name says which, it must be the only one that could be.
  void choose_board_column() {
    std::vector<Field*> holders;
    std::vector<Field*> groups;  // which may have a bad first row
    for (std::size_t at = 0; at < layout_.fields.size(); ++at) {
      Field& field = layout_.fields[at];
      if (field.match.role != Role::unknown) continue;
      if (holds_board(field.value, above_.style)) holders.push_back(&field);
      if (layout_.columns[at].places.size() > 1) groups.push_back(&field);
    }
    if (holders.empty()) holders = groups;
    // A year may be a 2x2 board.
    const auto is_small = [&](const Field* field) { return field->value.size() == 4; };
    if (!std::ranges::all_of(holders, is_small)) std::erase_if(holders, is_small);
    if (holders.empty()) return;
    if (holders.size() > 1 && !(holders.size() == 2 && options_.pairs)) {
      const std::string& other = holders[1]->name;
      const bool are_bare_pairs = !layout_.has_header && layout_.fields.size() == 2;
      throw InputError({"the columns " + excerpt(holders[0]->name) + " and " + excerpt(other) +
                            " both hold boards",
                        "name them in a header",
                        are_bare_pairs
                            ? give(Setting::pairs, "", "if the second is the goal")
                            : give(Setting::field, "goal=" + other, "if that is the goal"),
                        Code::ambiguous});
    }
    holders.back()->match.role = Role::goal;
    holders.front()->match.role = Role::board;
    Field& first = layout_.fields.front();
    const bool may_be_id = !layout_.has_header && holders.back() != &layout_.fields.back();
    if (may_be_id && options_.wanted && first.match.role == Role::unknown)
      first.match.role = Role::id;
  }

  std::optional<CsvRow> take_row() {
    const std::size_t width = layout_.names.size();
    std::optional<CsvRow> row = take_csv_row(lines_, layout_.delimiter, above_.style, width);
    if (row && width == 1 && !has_any(row->cells.front().substr(0, 1), digits) &&
        name_has(row->cells.front(), {"goal", "target"})) {
      refuse(row->line, {"this labels a goal, but the lines above were read as a column of boards",
                         "put a colon after each label"});
    }
    return row;
  }

  LineReader& lines_;
  const ReadOptions& options_;
  CsvLayout layout_;
  Settings above_;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<RecordSource> csv_records(LineReader& lines, const ReadOptions& options,
                                          CsvLayout layout, Settings above) {
  return std::make_unique<CsvRecords>(lines, options, std::move(layout), std::move(above));
}

}  // namespace tilebase
