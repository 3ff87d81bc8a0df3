#include "lookup/records/answer_sheet.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "lookup/notation/directions.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/records/keyed_answers.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

constexpr std::size_t max_lines_above_answers = 200;
constexpr std::size_t max_header_cell_bytes = 10'000;

// What a row's cells are, when it is split by one delimiter.
struct RowKinds {
  RowKinds(const CsvRow& row, const ReadOptions& options) {
    static const AnswerKey no_key({}, {});
    const AnswerKey& key = options.key != nullptr ? *options.key : no_key;
    Names names(options.fields);
    for (const std::string& whole : row.cells) {
      const std::string_view cell = trimmed(whole).substr(0, max_header_cell_bytes);
      const bool is_number = has_only(cell, "0123456789 ");
      const Role role = has_any(cell, digits) ? Role::unknown : names.match(cell).role;
      const bool is_known = role != Role::unknown || names_question(cell) || names_student(cell) ||
                            std::ranges::any_of(key.mentions_in(cell), [](const auto& mention) {
                              return mention.place || !mention.is_bare_number;
                            });
      known += is_known ? 1 : 0;
      numbers += is_number && !cell.empty() ? 1 : 0;
      names_board |= role == Role::board && (options.key == nullptr);
      has_board |= !is_known && holds_board(cell, options.style);
      has_moves |= !is_known && (directions_in(cell) > 0 || (is_number && contains(cell, " ")));
    }
    has_board |= numbers >= 4 && known < numbers;
  }

  std::size_t known = 0;  // as names of columns
  std::size_t numbers = 0;
  bool names_board = false;
  bool has_board = false;
  bool has_moves = false;
};

// A quiz adds such columns beside a question's own.
bool is_about_marking(std::string_view header) {
  const std::vector<std::string> words = words_in_name(header);
  const std::string text = lower_case(trimmed(header));
  const auto is_marking = [&](std::string_view word) {
    return text.starts_with(std::string(word) + " - ") ||
           text.ends_with("[" + std::string(word) + "]") ||
           (words.size() <= 2 && is_one_of(word, words));
  };
  return std::ranges::any_of(std::array{"score", "points", "feedback", "comment", "time"},
                             is_marking);
}

bool may_be_question(const Field& field) {
  return !field.match.is_chosen() && !is_about_marking(field.name);
}

// For each column. Where any header spells an id out, bare numbers are the form's own numbering.
std::vector<std::vector<AnswerKey::Mention>> ids_in_headers(std::span<const Field> fields,
                                                            const AnswerKey& key) {
  std::vector<std::vector<AnswerKey::Mention>> columns(fields.size());
  bool spells_ids = false;
  for (std::size_t at = 0; at < fields.size(); ++at) {
    if (may_be_question(fields[at])) columns[at] = key.mentions_in(fields[at].name);
    spells_ids |= !std::ranges::all_of(columns[at], &AnswerKey::Mention::is_bare_number);
  }
  for (auto& mentions : columns)
    std::erase_if(mentions, [&](auto& mention) { return spells_ids && mention.is_bare_number; });
  return columns;
}

// Unlike a score, a date or a time. A run of digits must be legal moves on a board of the key.
bool holds_moves(std::string_view cell, const AnswerKey& key) {
  constexpr std::size_t fewest_digits_in_run = 4;
  cell = trimmed(cell);
  if (directions_in(cell) > 1) return true;
  if (!has_only(cell, "0123456789 ,;[]()->\r\n")) return false;
  const std::size_t tiles = read_tile_numbers(cell).size();
  if (tiles > 2 || (tiles == 2 && has_any(cell, " \n["))) return true;  // 2,5 may be a fraction
  if (cell.size() < fewest_digits_in_run || !has_only(cell, digits)) return false;
  return std::ranges::any_of(key.records(), [&](const Record& question) {
    try {
      const WrittenAnswer answer =
          read_answer(cell, question.start.value(), question.rules.value_or(Rules::single));
      return answer.illegal.empty() && answer.moves.size() >= fewest_digits_in_run;
    } catch (const InputError&) {
      return false;
    }
  });
}

class SheetRecords : public RecordSource {
 public:
  SheetRecords(LineReader& lines, const ReadOptions& options, Names& names, SheetHeader header)
      : lines_(lines), options_(options), top_(std::move(header)) {
    lines_.drop(top_.ahead + top_.row.lines);
    if (options.key != nullptr) keyed_.emplace(options);
    for (const std::string& name : top_.row.cells)
      fields_.push_back({name, "", names.match(name, fields_.size() + 1)});
    const bool is_long = std::ranges::any_of(fields_, [](const Field& field) {
      return field.match.is_chosen() &&
             (field.match.role == Role::id || field.match.role == Role::answer);
    });
    if (keyed_ && !is_long) find_questions();
  }

  std::optional<Record> next() override {
    while (rows_.empty() && lines_.peek() != nullptr) take_rows();
    if (rows_.empty()) return next_missing();
    CsvRow row = std::move(rows_.front());
    rows_.pop_front();
    for (std::size_t at = 0; at < fields_.size(); ++at)
      fields_[at].value = at < row.cells.size() ? row.cells[at] : "";
    if (!std::exchange(is_settled_, true))
      keyed_ ? keyed_->settle(fields_) : settle_roles(fields_, options_);
    Record record{row.line};
    note_group(fields_, options_, record);
    attempt(record, [&] {
      if (!row.fault.empty()) throw InputError(row.fault);
      if (keyed_) return keyed_->read(fields_, is_wide(), record);
      read_fields(fields_, {options_.style}, options_, record);
    });
    if (record.start)
      require_rest_idle(fields_, options_, !std::exchange(has_begun_, true), record);
    record.source = std::move(row.cells);
    return record;
  }

  bool has_arrived() override { return !rows_.empty() || has_row_arrived(lines_); }

  FileHeader header() const override {
    FileHeader header{.form = Form::csv,
                      .delimiter = top_.delimiter,
                      .states_delimiter = top_.states_delimiter,
                      .has_board = first_with(fields_, Role::board) != nullptr,
                      .has_goal = first_with(fields_, Role::goal) != nullptr,
                      .has_rules = first_with(fields_, Role::rules) != nullptr};
    for (const Field& field : fields_) header.names.push_back(field.name);
    return header;
  }

 private:
  struct QuestionColumn {
    std::size_t column;
    std::string id;
  };

  bool is_wide() const { return !questions_.empty(); }

  [[noreturn]] void refuse_column(std::size_t column, const std::string& cause) const {
    refuse(top_.row.line,
           {"the column " + excerpt(top_.row.cells[column]) + " " + cause, "correct its header",
            give(Setting::field, "ignore=" + std::to_string(column + 1))});
  }

  // If there are any, the fields become those of the other columns, an id and an answer.
  void find_questions() {
    const AnswerKey& key = *options_.key;
    std::map<std::size_t, std::size_t> column_of_place;
    std::vector<Field> others;
    std::optional<std::size_t> unknown;
    const auto mentions = ids_in_headers(fields_, key);
    for (std::size_t at = 0; at < fields_.size(); ++at) {
      Field field = fields_[at];
      const bool is_free = may_be_question(field);
      if (mentions[at].size() > 1) refuse_column(at, "names more than one id");
      const std::optional<std::size_t> place =
          mentions[at].empty() ? std::nullopt : mentions[at].front().place;
      if (place) {
        const std::string& id = key.records()[*place].label;
        if (!column_of_place.emplace(*place, at).second)
          refuse_column(at, "repeats the id " + excerpt(id));
        questions_.push_back({at, id});
        continue;
      }
      if (!unknown && !mentions[at].empty()) unknown = at;
      const bool is_student =
          field.match.role == Role::student || (is_free && names_student(field.name));
      if (is_student) student_columns_.push_back(at);
      const bool is_idle = !is_free || is_student || is_same_name(field.name, options_.group) ||
                           field.match.role == Role::id || field.match.role == Role::notation;
      if (!is_idle) doubtful_columns_.push_back(at);
      if (!field.match.is_chosen() && field.match.role != Role::notation)
        field.match = {Role::ignore};
      other_columns_.push_back(at);
      others.push_back(std::move(field));
    }
    if (unknown && (is_wide() || first_with(fields_, Role::answer) == nullptr))
      refuse_column(*unknown, "names an id that the key does not have");
    if (!is_wide()) return;
    fields_ = std::move(others);
    for (const Role role : {Role::id, Role::answer}) {
      std::string name = name_of(role);
      while (std::ranges::any_of(fields_, [&](auto& one) { return is_same_name(one.name, name); }))
        name.insert(0, "question_");
      fields_.push_back({name, "", {role, -1}});
    }
  }

  // Such as a row of sums under the marks.
  bool is_nobodys(const CsvCells& cells) const {
    const auto is_empty = [&](std::size_t column) { return trimmed(cells[column]).empty(); };
    return !student_columns_.empty() && std::ranges::all_of(student_columns_, is_empty) &&
           std::ranges::all_of(questions_, is_empty, &QuestionColumn::column);
  }

  void take_rows() {
    const std::size_t width = top_.row.cells.size();
    std::optional<CsvRow> row = take_csv_row(lines_, top_.delimiter, options_.style, width);
    if (row && !is_wide()) rows_.push_back(std::move(*row));
    if (!row || !is_wide()) return;
    row->cells.resize(width);
    for (const std::size_t column : doubtful_columns_) {
      if (row->fault.empty() && holds_moves(row->cells[column], *options_.key))
        refuse_column(column, "holds moves, but names no id of the key");
    }
    if (row->fault.empty() && is_nobodys(row->cells)) return;
    CsvRow own{.line = row->line, .fault = row->fault};
    for (const std::size_t column : other_columns_) own.cells.push_back(row->cells[column]);
    for (const auto& [column, id] : questions_) {
      CsvCells& cells = rows_.emplace_back(own).cells;
      cells.insert(cells.end(), {id, row->cells[column]});
    }
  }

  std::optional<Record> next_missing() {
    std::optional<MissingAnswer> missing = keyed_ ? keyed_->next_missing() : std::nullopt;
    if (!missing) return std::nullopt;
    for (const Field& field : fields_) {
      const auto own = std::ranges::find(missing->fields, field.name, &Field::name);
      missing->record.source.push_back(own == missing->fields.end() ? "" : own->value);
    }
    return std::move(missing->record);
  }

  LineReader& lines_;
  const ReadOptions& options_;
  SheetHeader top_;
  std::optional<KeyedAnswers> keyed_;
  std::vector<Field> fields_;
  std::vector<QuestionColumn> questions_;
  std::vector<std::size_t> other_columns_;     // of a wide sheet
  std::vector<std::size_t> student_columns_;   // those of them that name the student
  std::vector<std::size_t> doubtful_columns_;  // and those whose purpose is not known
  std::deque<CsvRow> rows_;                    // of the long sheet
  bool is_settled_ = false;
  bool has_begun_ = false;
};

class PathRecords : public RecordSource {
 public:
  explicit PathRecords(LineReader& lines) : lines_(lines) {}

  std::optional<Record> next() override {
    while (lines_.peek() != nullptr && is_comment(lines_.peek()->text)) lines_.drop();
    const Line* line = lines_.peek();
    if (line == nullptr) return std::nullopt;
    Record record{.line = line->number, .wanted = line->text};
    if (!line->fault.empty()) record.error = Message{line->fault};
    lines_.drop();
    return record;
  }

  bool has_arrived() override { return lines_.has_arrived(0); }
  FileHeader header() const override { return {}; }

 private:
  LineReader& lines_;
};

}  // namespace

std::optional<SheetHeader> find_sheet_header(LineReader& lines, const ReadOptions& options) {
  std::optional<SheetHeader> best;
  std::pair<std::size_t, std::size_t> best_weight{0, max_columns};
  std::string delimiters = ",;\t| ";
  for (std::size_t at = 0; at < max_lines_above_answers && lines.peek(at) != nullptr;) {
    const std::vector<std::string_view> words = split(lines.peek(at)->text, "\"=");
    if (words.size() > 1 && words[0] == "sep") delimiters = words[1].substr(0, 1);
    bool is_answer = false;
    bool has_board = false;
    for (const char delimiter : delimiters) {
      const CsvRow row = peek_csv_row(lines, at, delimiter, options.style);
      const RowKinds kinds(row, options);
      // Titles have spaces too, and a row that is left whole has another delimiter.
      if (delimiter == ' ' && kinds.known < row.filled()) continue;
      if (row.cells.size() == 1 && has_any(row.cells.front(), ",;\t|")) continue;
      const bool holds_data = kinds.has_board || kinds.has_moves;
      const auto weight = std::pair(kinds.known, row.filled());
      if (!holds_data && row.fault.empty() && weight > best_weight) {
        best = {row, at, delimiter, delimiters.size() == 1, kinds.names_board};
        best_weight = weight;
      }
      has_board |= kinds.has_board || kinds.names_board;
      if (best && best->delimiter != delimiter) continue;
      is_answer |= holds_data || (kinds.numbers > 0 && kinds.numbers == row.filled()) ||
                   (best_weight.first > 1 && row.filled() == best_weight.second);
    }
    const bool is_best = best && best->ahead == at;
    if (best && !is_best) best->has_boards |= has_board;
    if (is_answer && !is_best) break;
    at += is_best ? best->row.lines : 1;
  }
  return best;
}

std::unique_ptr<RecordSource> sheet_records(LineReader& lines, const ReadOptions& options,
                                            Names& names, SheetHeader header) {
  return std::make_unique<SheetRecords>(lines, options, names, std::move(header));
}

std::unique_ptr<RecordSource> path_records(LineReader& lines) {
  return std::make_unique<PathRecords>(lines);
}

}  // namespace tilebase
