#include "lookup/records/record_reader.hpp"

#include <algorithm>
#include <utility>

#include "lookup/records/json_records.hpp"
#include "lookup/records/leftovers.hpp"
#include "lookup/records/plain_records.hpp"
#include "lookup/records/sheet.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// The sample: room for titles above a header, and some rows below.
constexpr std::size_t sample_lines = 40;
constexpr std::size_t max_sample_lines = 1000;  // with the comments and empty ones

// Waits for `least` lines, and takes what else has come. Returns whether it is the whole sample.
bool take_sample(LineReader& lines, std::size_t least, Lines& sample) {
  std::size_t bytes = 0;
  for (std::size_t filled = 0; filled < sample_lines && sample.size() < max_sample_lines &&
                               (bytes < max_board_bytes || filled < 2);) {
    const Line* line =
        sample.size() < least ? lines.peek(sample.size()) : lines.peek_arrived(sample.size());
    if (line == nullptr) return lines.has_ended();
    bytes += sample.emplace_back(*line).text.size();
    filled += has_only(line->text, " \t,;") || is_comment(line->text) ? 0 : 1;
  }
  return true;
}

// Null if it is plain text.
std::unique_ptr<RecordSource> open_fields(const Lines& sample, LineReader& lines,
                                          const ReadOptions& options) {
  const bool automatic = options.form == Form::automatic;
  if (options.form == Form::json || (automatic && JsonRecords::opens(sample))) {
    return std::make_unique<JsonRecords>(lines, options);
  }
  return automatic || options.form == Form::csv ? Sheet::open(sample, lines, options) : nullptr;
}

std::unique_ptr<RecordSource> open(const Lines& sample, LineReader& lines,
                                   const ReadOptions& options) {
  if (auto source = open_fields(sample, lines, options)) return source;
  auto plain = std::make_unique<PlainRecords>(sample, lines, options);
  const auto first = std::find_if(sample.begin(), sample.end(), [](const Line& line) {
    return !trimmed(line.text).empty() && !is_comment(line.text);
  });
  if (options.form == Form::automatic && first != sample.end() && first + 1 != sample.end() &&
      first->text.starts_with("0,1,2,3") && Reading(first->text, {}).is_whole() &&
      first->text.ends_with("," + std::to_string(Reading(first->text, {}).cells() - 1))) {
    plain->notes.push_back({"the line 0,1,2,... is read as a board", "",
                            give(Setting::input, "csv", "if it is a header")});
  }
  return plain;
}

bool ask_the_same(const Record& one, const Record& other) {
  return one.line == other.line && one.start == other.start && one.goal == other.goal &&
         one.rules == other.rules && one.wanted == other.wanted;
}

}  // namespace

RecordReader::RecordReader(LineReader& lines, ReadOptions options)
    : lines_(lines), options_(std::move(options)) {}

// Reads the sample by itself, to see what is left over. False if it is too early to tell anything.
bool RecordReader::try_sample(const Lines& sample, bool complete) {
  LineReader lines(sample);
  const std::unique_ptr<RecordSource> trial = open(sample, lines, options_);
  std::vector<Record> records;
  while (std::optional<Record> record = trial->next()) records.push_back(std::move(*record));
  const auto any = [&](const auto& test) {
    return std::any_of(records.begin(), records.end(), test);
  };
  const bool has_board = any([](const Record& record) { return record.start.has_value(); });
  if (!settled_ && !has_board) {  // the last line may be a row of a grid, or of an object
    const bool open_object = contains(sample.back().text, "{") != contains(sample.back().text, "}");
    const Entry last(sample.back(), options_.style);
    if (records.empty() || last.rows.empty() || last.could_be_row() || open_object ||
        (trial->form() == Form::json && !contains(sample.back().text, "}")) ||
        (last.kind != Entry::Kind::tiles && last.rows.front().tokens.size() > 1 &&
         trial->form() != Form::json) ||
        options_.wanted) {
      return false;
    }
  }
  if (options_.wanted && trial->form() != Form::csv && trial->form() != Form::json) {
    const bool utf8 = std::all_of(sample.begin(), sample.end(),
                                  [](const Line& line) { return as_utf8(line.text) == line.text; });
    throw InputError(
        utf8 ? "the file has no header that names its columns; start it with the line: board,answer"
             : "the header is not UTF-8; save the file as UTF-8");
  }
  if (!complete && records.size() > 1 && records.back().error) records.pop_back();  // cut short
  if (has_board || complete) {
    for (Message& message : judge_leftovers(records, complete, *trial, options_))
      note(std::move(message));
  }
  pairs_ = options_.pairs && !any([](const Record& record) { return record.goal.has_value(); });
  return true;
}

void RecordReader::survey() {
  if (source_) lines_.peek();  // nothing is new until there is a line to read, or the end
  lines_.rewind(true);
  Lines sample;
  const auto contradicted = [&](const std::string& detail) {
    return InputError(
        {"lines that came after a pause change how the earlier ones read, so the answers so far "
         "may be wrong" +
             detail,
         "send the input at once", give(Setting::input, "FORM"), Code::ambiguous});
  };
  try {
    for (std::size_t least = std::max<std::size_t>(1, sample_size_);; least = sample.size() + 1) {
      sample.clear();
      settled_ = take_sample(lines_, least, sample);
      if (try_sample(sample, lines_.has_ended() && lines_.peek(sample.size()) == nullptr)) break;
    }
  } catch (const InputError& error) {
    if (given_.empty()) throw;
    throw contradicted(" (" + error.message().cause + ")");
  }
  sample_size_ = sample.size();
  lines_.rewind(!settled_);
  source_ = open(sample, lines_, options_);
  for (const Record& given : given_) {
    const std::optional<Record> again = read();
    if (!again || !ask_the_same(*again, given)) throw contradicted("");
  }
}

std::optional<Record> RecordReader::read() {
  std::optional<Record> record = source_->next();
  if (!record || !pairs_) return record;
  std::optional<Record> goal = source_->next();
  if (!goal)
    goal = Record{record->line, {}, {}, {}, Message{"this start has no goal", "a pair needs both"}};
  if (record->start && !goal->start) return goal;
  if (record->start) record->goal = std::move(*goal->start);
  return record;
}

std::optional<Record> RecordReader::next() {
  if (!settled_) survey();
  std::optional<Record> record = read();
  if (!settled_ && !record) return next();  // the end may yet contradict what was given
  if (!settled_) given_.push_back(*record);
  for (Message& message : source_->notes) note(std::move(message));
  source_->notes.clear();
  if (!record) return record;
  for (const auto& [name, board] : record->spare_boards) note(note_spare_board(name));
  if (record->goal && options_.goal_is_given && !noted_.contains("goal")) {
    noted_.insert("goal");
    note({"a record that has a goal keeps it", "",
          give(Setting::field, "ignore=NAME", "to pass that over")});
  }
  return record;
}

void RecordReader::note(Message message) {
  constexpr std::size_t most = 100;  // the keys of JSON objects have no bound
  if (noted_.size() < most && noted_.insert(message.cause).second)
    notes_.push_back(std::move(message));
}

bool has_fields(LineReader& lines, const ReadOptions& options) {
  Lines sample;
  take_sample(lines, max_sample_lines, sample);
  LineReader copy(sample);
  return open_fields(sample, copy, options) != nullptr;
}

Record parse_record(std::string_view text, ReadOptions options) {
  const bool json = JsonRecords::opens({{1, std::string(text)}});
  if (!json && !has_any(text, "\r\n") && options.fields.empty())
    return {1, Reading(text, options.style).board()};
  options.form = json ? Form::json : Form::grids;
  LineReader lines(stream_of(text));
  RecordReader reader(lines, options);
  std::optional<Record> record = reader.next();
  if (!record) return {1, Reading("", options.style).board()};
  const std::optional<Record> more = record->error ? record : reader.next();
  if (!more) return std::move(*record);
  throw InputError(
      more->error.value_or(Message{"this is more than one board", "put several in a file"}));
}

}  // namespace tilebase
