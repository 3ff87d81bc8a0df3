#include "lookup/records/record_reader.hpp"

#include <algorithm>

#include "lookup/records/answer_sheet.hpp"
#include "lookup/records/sources.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

constexpr std::size_t first_records = 40;

[[noreturn]] void refuse_headless(Role wanted) {
  throw InputError({"the file has no header that names its columns",
                    "save it as UTF-8, and start it with the line: board," + name_of(wanted)});
}

// Whether the boards stand under two different labels by turns, as starts and goals would.
bool labels_alternate(std::span<const Record> records) {
  const auto words = [&](std::size_t at) { return words_in_name(records[at].label); };
  for (std::size_t at = 2; at < records.size(); ++at) {
    if (words(at) != words(at % 2)) return false;
  }
  const bool is_id = words(1).empty() || (words(1)[0].size() == 1 && words(1)[0] != "g");  // "b:"
  return records[1].has_label && !is_id && words(0) != words(1) && !is_comment(records[1].label);
}

}  // namespace

std::optional<Record> RecordReader::next() {
  if (is_judged_ && held_.empty()) return source_->next();
  if (held_.empty()) read_ahead();
  if (held_.empty()) return std::nullopt;
  Record record = std::move(held_.front());
  held_.pop_front();
  return record;
}

std::unique_ptr<RecordSource> RecordReader::open() {
  if (options_.form == Form::json || (options_.form == Form::automatic && opens_json(lines_)))
    return json_records(lines_, options_, names_);
  if (options_.wanted != Role::answer) return text_records(lines_, options_, names_);
  const bool may_be_csv = options_.form == Form::automatic || options_.form == Form::csv;
  std::optional<SheetHeader> header =
      may_be_csv ? find_sheet_header(lines_, options_) : std::nullopt;
  if (options_.needs_board || (header && header->has_boards && options_.key == nullptr)) {
    if (header && !header->has_boards && header->row.filled() > 1) refuse_boardless();
    return text_records(lines_, options_, names_);
  }
  if (header) return sheet_records(lines_, options_, names_, std::move(*header));
  if (options_.key == nullptr || lines_.peek() == nullptr) return path_records(lines_);
  throw InputError(
      Message{"the file has no header that names its columns",
              "start it with the line student,id,answer, or with student and each id of the key"});
}

void RecordReader::read_ahead() {
  if (!source_) source_ = open();
  for (std::size_t bytes = 0;;) {
    std::optional<Record> record = source_->next();
    const bool lacks_header =
        options_.wanted && options_.needs_board && source_->header().form == Form::lines;
    if (lacks_header && (record ? record->start || read_ == first_records : read_ > 0))
      refuse_headless(*options_.wanted);
    if (!record) return judge_first_records(true);
    if (record->start) {
      first_.push_back({.line = record->line,
                        .start = record->start,
                        .goal = record->goal,
                        .label = record->label,
                        .has_label = record->has_label});
    }
    if (read_ < 2) are_first_adjacent_ &= record->start.has_value();
    bytes += record->wanted.size();
    held_.push_back(std::move(*record));
    if (++read_ >= first_records && !lacks_header) return judge_first_records(false);
    if (!lacks_header && (bytes > max_board_bytes || !source_->has_arrived())) return;
  }
}

void RecordReader::judge_first_records(bool are_all) {
  is_judged_ = true;
  if (const std::optional<FieldChoice> unused = names_.unused_choice()) {
    throw InputError("the first records have no field " + excerpt(unused->name) +
                     "; check its name");
  }
  const std::vector<Record> records = std::exchange(first_, {});
  const FileHeader header = source_->header();
  if (header.form != Form::lines || options_.goal_is_given || records.size() < 2 ||
      records.size() % 2 != 0 ||
      std::ranges::any_of(records, [](const Record& record) { return record.goal.has_value(); })) {
    return;
  }
  const Record& second = records[1];
  const Remedy pairs = give(Setting::pairs, "", "if the second is the first's goal");
  if (labels_alternate(records)) {
    refuse(second.line,
           {"the board under " + excerpt(second.label) + " could be a goal",
            "label it 'goal:' if it is, and give the goal if it is not", pairs, Code::ambiguous});
  }
  if (header.has_count || records[0].start->shape() != second.start->shape()) return;
  const bool are_two = are_all && records.size() == 2;
  bool are_goals = are_two || records.size() > 2;
  for (std::size_t at = 3; at < records.size(); at += 2)
    are_goals &= records[at].start == second.start;
  const NamedGoal name = recognise_goal(second.start.value()).value_or(NamedGoal::standard);
  if (are_goals && name != NamedGoal::standard) {
    refuse(second.line,
           {(are_two ? "there are just two boards, and the second" : "every second board") +
                (" is the goal " + std::string(name_of(name))),
            "give the goal if all are starts", pairs, Code::ambiguous});
  }
  if (are_two && second.label.empty() && are_first_adjacent_)
    notes_.push_back({"each of the two boards is read as a start", "", pairs});
}

bool has_fields(LineReader& lines, const ReadOptions& options) {
  Names names(options.fields);
  for (std::size_t at = 0; at < first_records && lines.peek(at) != nullptr; ++at) {
    if (find_csv_layout(lines, at, "", options, names)) return true;
  }
  return opens_json(lines);
}

Record parse_record(std::string_view text, ReadOptions options) {
  if (is_example(text) || board_of_digits(text, options.style) || text.size() > max_board_bytes) {
    return {1, Reading(text, options.style).board()};
  }
  LineReader lines(stream_of(text));
  Names names(options.fields);
  options.form = opens_json(lines) ? Form::json : Form::grids;
  const auto source =
      (options.form == Form::json ? json_records : text_records)(lines, options, names);
  try {
    std::optional<Record> record = source->next();
    if (!record) return {1, Reading(text, options.style).board()};
    const std::optional<Record> more = record->error ? record : source->next();
    if (const std::optional<FieldChoice> unused = names.unused_choice()) {
      throw InputError("there is no field " + excerpt(unused->name) + "; check its name");
    }
    if (!more) return std::move(*record);
    throw InputError(more->error.value_or(
        Message{"this is more than one board",
                "label a goal with 'goal:', and give other boards one at a time"}));
  } catch (const InputError& error) {
    refuse(0, error.message());
  }
}

ParsedQuestion parse_question(std::string_view text, const WrittenGoal& goal, Rules rules) {
  const bool goal_is_given = parse_goal_name(goal.text()) != NamedGoal::standard;
  Record record = parse_record(text, {.style = goal.style(),
                                      .goal_is_given = goal_is_given,
                                      .rules_are_given = rules != Rules::single});
  const Board& start = record.start.value();
  Board end = record.goal ? goal_for(*record.goal, start) : goal.for_start(start);
  require_same_tiles(*record.start, end);
  return {std::move(*record.start), std::move(end), record.rules.value_or(rules)};
}

}  // namespace tilebase
