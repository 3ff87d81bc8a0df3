#include "lookup/records/record_reader.hpp"

#include <algorithm>
#include <utility>

#include "lookup/records/grids.hpp"
#include "lookup/records/leftovers.hpp"
#include "lookup/records/sheet.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// The sample: room for titles above a header, and some rows below.
constexpr std::size_t sample_lines = 40;
constexpr std::size_t max_sample_lines = 1000;  // with those that say little

// An empty line, a comment, or one tile or bracket of indented JSON.
bool says_little(std::string_view line) {
  return has_only(line, " \t,;") || is_comment(line) ||
         (is_space(line[0]) && trimmed(line).size() <= 4);
}

// Waits for `least` lines, and takes what else has come. Returns whether it is the whole sample.
bool take_sample(LineReader& lines, std::size_t least, Lines& sample) {
  std::size_t bytes = 0;
  for (std::size_t filled = 0; filled < sample_lines && sample.size() < max_sample_lines &&
                               (bytes < max_board_bytes || filled < 2);) {
    const Line* line =
        sample.size() < least ? lines.peek(sample.size()) : lines.peek_arrived(sample.size());
    if (line == nullptr) return lines.has_ended();
    bytes += sample.emplace_back(*line).text.size();
    filled += says_little(line->text) ? 0 : 1;
  }
  return true;
}

// The tiles that the sample's own goals have alike, and so its starts may have. Each start is still
// held to its own goal.
std::vector<Tile> alike_in_goals(const Lines& sample, const ReadOptions& options) {
  std::set<Tile> alike(options.style.alike.begin(), options.style.alike.end());
  const ReadOptions lenient{Form::grids, with_any_alike(options.style)};
  Names names(options.fields);
  LineReader lines(sample);
  Entries entries(lines, lenient, names);
  Record ignored;  // the reading proper finds any fault again
  attempt(ignored, [&] {
    while (const Entry* next = entries.peek()) {
      const bool is_goal = names.match(next->label).role == Role::goal;
      const Entry entry = entries.take(is_goal ? Grids{entries, lenient.style}.length_at(0) : 1);
      if (options.pairs && contains(entry.text(), "?")) alike.insert(any_tile);
      if (!is_goal) continue;
      const std::vector<Tile> own = WrittenGoal(entry.text(), options.style).style().alike;
      alike.insert(own.begin(), own.end());
    }
  });
  return {alike.begin(), alike.end()};
}

std::unique_ptr<RecordSource> open(const Lines& sample, LineReader& lines, ReadOptions options) {
  const bool is_automatic = options.form == Form::automatic;
  if (options.form == Form::json || (is_automatic && opens_json(sample))) {
    return json_records(lines, options);
  }
  options.style.alike = alike_in_goals(sample, options);
  if (is_automatic || options.form == Form::csv) {
    if (std::optional<SheetPlan> plan = plan_sheet(sample, options)) {
      return std::make_unique<Sheet>(std::move(*plan), lines, options);
    }
  }
  return plain_records(sample, lines, options);
}

// Whether the line is a bad record whatever follows, and not a title, a row or half an object.
bool is_surely_bad(const Line& line, Form form, const BoardStyle& style) {
  if (contains(line.text, "{") != contains(line.text, "}")) return false;
  if (form == Form::json) return contains(line.text, "}");
  const Entry entry(line, style);
  const bool could_be_titles = entry.kind != Entry::Kind::tiles && entry.width() > 1;
  return !entry.fault.empty() || (!entry.rows.empty() && !entry.could_be_row() && !could_be_titles);
}

[[noreturn]] void refuse_headless(const Lines& sample, Role wanted) {
  if (!std::ranges::all_of(sample, is_utf8, &Line::text)) {
    throw InputError("the header is not UTF-8; save the file as UTF-8");
  }
  throw InputError("the file has no header that names its columns; start it with the line: board," +
                   name_of(wanted));
}

[[noreturn]] void refuse_contradiction(const std::string& detail) {
  throw InputError(
      {"lines that came after a pause change how the earlier ones read, so the answers so far "
       "may be wrong" +
           detail,
       "send the input at once", give(Setting::input, "FORM"), Code::ambiguous});
}

bool ask_the_same(const Record& one, const Record& other) {
  return one.line == other.line && one.start == other.start && one.goal == other.goal &&
         one.rules == other.rules && one.wanted == other.wanted;
}

}  // namespace

// Reads the sample by itself, to see what is left over. False if it is too early to tell anything.
bool RecordReader::try_sample(const Lines& sample, bool complete) {
  LineReader lines(sample);
  const std::unique_ptr<RecordSource> trial = open(sample, lines, options_);
  std::vector<Record> records;
  while (std::optional<Record> record = trial->next()) records.push_back(std::move(*record));
  const bool has_board =
      std::ranges::any_of(records, [](auto& one) { return one.start.has_value(); });
  if (options_.wanted && !trial->has_fields()) refuse_headless(sample, *options_.wanted);
  if (!settled_ && !has_board) {
    return !records.empty() && is_surely_bad(sample.back(), trial->form(), options_.style);
  }
  if (!complete && records.size() > 1 && records.back().error) records.pop_back();  // cut short
  if (has_board || complete) {
    for (const Message& found : judge_leftovers(sample, records, complete, *trial, options_))
      note(found);
  }
  pairs_ = options_.pairs &&
           std::ranges::none_of(records, [](auto& one) { return one.goal.has_value(); });
  return true;
}

// Chooses the form from all that has come, and reads again the records that it has given.
void RecordReader::survey() {
  if (source_) lines_.peek();  // nothing is new until there is a line to read, or the end
  lines_.rewind(true);
  Lines sample;
  for (bool is_enough = false; !is_enough;) {
    const std::size_t least = std::max(sample.size() + 1, sample_size_);
    sample.clear();
    settled_ = take_sample(lines_, least, sample);
    try {
      is_enough = try_sample(sample, lines_.has_ended() && lines_.peek(sample.size()) == nullptr);
    } catch (const InputError& error) {
      if (!settled_) continue;  // more lines may clear it up
      if (given_.empty()) throw;
      refuse_contradiction(" (" + error.message().cause + ")");
    }
  }
  sample_size_ = sample.size();
  lines_.rewind(!settled_);
  source_ = open(sample, lines_, options_);
  for (const Record& given : given_) {
    const std::optional<Record> again = read();
    if (!again || !ask_the_same(*again, given)) refuse_contradiction("");
  }
}

std::optional<Record> RecordReader::read() {
  std::optional<Record> record = source_->next();
  if (!record || !pairs_) return record;
  const Record missing = bad_record(record->line, {"this start has no goal", "a pair needs both"});
  record = paired(std::move(*record), source_->next().value_or(missing));
  return record;
}

std::optional<Record> RecordReader::next() {
  if (!settled_) survey();
  std::optional<Record> record = read();
  while (!settled_ && !record) {  // the end may yet contradict what was given
    survey();
    record = read();
  }
  if (!settled_) given_.push_back(*record);
  for (const Message& message : std::exchange(source_->notes, {})) note(message);
  if (!record) return record;
  for (const Message& message : notes_on_spares(*record)) note(message);
  if (record->goal && std::exchange(notes_own_goals_, false)) {
    note({"a record that has a goal keeps it", "",
          give(Setting::field, "ignore=NAME", "to pass that over")});
  }
  return record;
}

void RecordReader::note(const Message& message) {
  constexpr std::size_t most = 100;  // the keys of JSON objects have no bound
  if (noted_.size() < most && noted_.insert(message.cause).second) notes_.push_back(message);
}

bool has_fields(LineReader& lines, const ReadOptions& options) {
  Lines sample;
  take_sample(lines, max_sample_lines, sample);
  return opens_json(sample) || plan_sheet(sample, options);
}

Record parse_record(std::string_view text, ReadOptions options) {
  Lines sample;
  for (const auto line : split(text, "\r\n")) sample.push_back({0, std::string(line)});
  const bool is_json = opens_json(sample);
  if (!is_json && sample.size() <= 1 && options.fields.empty()) {
    return {1, Reading(text, options.style).board()};
  }
  options.form = is_json ? Form::json : Form::grids;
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
