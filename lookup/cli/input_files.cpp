#include "lookup/cli/input_files.hpp"

#include <algorithm>

#include "lookup/notation/move_reader.hpp"
#include "lookup/notation/svg.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

bool is_of_key(const FieldChoice& field) {
  return field.role == Role::board || field.role == Role::goal || field.role == Role::rules ||
         field.role == Role::shape;
}

// A column's number is the answers', but its name may be in either file.
bool may_be_of_either(const FieldChoice& field) {
  return (field.role == Role::id || field.role == Role::ignore) && !has_only(field.name, digits);
}

std::vector<Record> good_records(RecordReader& reader, std::size_t most_cells) {
  std::vector<Record> records;
  std::size_t cells = 0;
  while (std::optional<Record> record = next_record(reader)) {
    if (record->error) refuse(record->line, *record->error);
    cells += record->start.value().tiles().size();
    if (cells > most_cells) {
      refuse(record->line, {"the boards pass the limit of " + counted(most_cells, "cell"),
                            "give fewer",
                            {},
                            Code::past_limit});
    }
    // A label such as "Start:" says what a board is, and not which.
    if (record->has_label && !has_any(record->label, digits) &&
        Names({}).match(record->label).role == Role::board)
      record->label.clear();
    records.push_back(std::move(*record));
  }
  if (records.empty()) throw InputError("there are no boards; check the file");
  return records;
}

}  // namespace

LineReader lines_of(const Request& request, const std::string& path,
                    const std::function<void()>& before_wait) {
  const bool has_moves = request.options.command != Command::solve;
  return LineReader(open_input(path, before_wait), has_moves ? max_answer_bytes : max_board_bytes);
}

ReadOptions file_reading(const Request& request, const AnswerKey* key) {
  const Options& options = request.options;
  ReadOptions reading = request.reading;
  if (options.command != Command::solve) reading.wanted = Role::answer;
  reading.keeps_source = options.format == Format::csv;
  reading.needs_board = key == nullptr && options.command <= Command::apply;
  reading.group = options.totals.value_or("");
  reading.key = key;
  if (key == nullptr) return reading;
  std::erase_if(reading.fields, is_of_key);
  for (FieldChoice& field : reading.fields)
    field.is_optional = may_be_of_either(field) && key->has_column(field.name);
  return reading;
}

std::optional<Record> next_record(RecordReader& reader) {
  std::optional<Record> record = reader.next();
  for (const Message& warning : reader.take_notes()) warn(warning);
  return record;
}

std::vector<Record> all_records(const Request& request, const std::string& path) {
  LineReader lines = lines_of(request, path, [] {});
  ReadOptions reading = file_reading(request, nullptr);
  reading.wants_id = true;
  RecordReader reader(lines, std::move(reading));
  return good_records(reader, most_cells_in_picture);
}

void number_records(std::span<Record> records) {
  for (Record& record : records) {
    if (record.label.empty()) record.label = std::to_string(&record - records.data() + 1);
  }
}

std::optional<AnswerKey> key_of(const Request& request) {
  const std::optional<std::string>& path = request.options.key;
  if (!path) return std::nullopt;
  ReadOptions reading = request.reading;
  reading.form = Form::automatic;
  reading.wants_id = true;
  const std::string group = request.options.totals.value_or("");
  if (!is_same_name(group, student_group)) reading.group = group;
  std::erase_if(reading.fields,
                [](auto& field) { return !is_of_key(field) && !may_be_of_either(field); });
  for (FieldChoice& field : reading.fields) field.is_optional = may_be_of_either(field);
  LineReader lines(open_input(*path, [] {}));
  RecordReader reader(lines, std::move(reading));
  try {
    std::vector<Record> records = good_records(reader, SIZE_MAX);
    number_records(records);
    return AnswerKey(std::move(records), reader.header().names);
  } catch (const InputError& error) {
    throw InputError("in the key " + *path + ", " + worded(error.message()));
  }
}

}  // namespace tilebase::cli
