#include "gen/analysis/values_reader.hpp"

#include <algorithm>
#include <cmath>

#include "gen/plan/plan.hpp"
#include "lookup/notation/goal_reader.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr std::uint64_t max_heading_lines = 20;
constexpr const char* column_advice =
    "give one number a line, in the order of the exported boards, or the columns board,value";

// Without what a spreadsheet puts around the one cell of a row.
std::string cell_of(std::string_view line) {
  const std::string plain = folded(line);
  std::string_view text = trimmed(plain);
  while (text.ends_with(',') || text.ends_with(';') || text.ends_with("\"\"")) {
    text = trimmed(text.substr(0, text.size() - (text.back() == '"' ? 2 : 1)));
  }
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    text = trimmed(text.substr(1, text.size() - 2));
  }
  return std::string(text);
}

std::optional<double> value_in(std::string_view text) {
  const std::optional<double> value = parse_real(text);
  return value ? value : parse_real(cell_of(text));
}

Message no_value(const std::string& cell, std::string advice) {
  if (has_any(cell, ",;\t")) advice = "write decimals with a point, and " + advice;
  return {cell.empty() ? "there is no value" : excerpt(cell) + " is not a number", advice};
}

// Empty lines, comments and a heading are passed over, but only if the numbers are all there
// without them. If not, the likeliest culprit is the first such line between two values, then the
// last before them all, then the first after them all.
std::vector<double> read_column(LineReader& lines, Rank states,
                                const std::function<void(Rank)>& on_progress) {
  std::vector<double> values = room_for_values(states);
  std::optional<Message> before;
  std::optional<Message> after;
  std::uint64_t skipped = 0;
  std::uint64_t last = 0;  // the line of a value or a heading
  for (; const Line* line = lines.peek(); lines.drop()) {
    if (const std::optional<double> value = value_in(line->text)) {
      if (values.size() == states) {
        refuse(line->number,
               {"this is one value more than the " + with_commas(states) + " states",
                "check the shape and the rules, and remove any number that heads the column"});
      }
      values.push_back(*value);
      if (values.size() % block_states == 0) on_progress(values.size());
      last = line->number;
      continue;
    }
    if (!line->fault.empty()) refuse(line->number, {line->fault});
    const std::string cell = cell_of(line->text);
    const bool heading = values.empty() && line->number <= max_heading_lines && !cell.empty() &&
                         !is_digit(cell.front());
    Message fault = no_value(cell, column_advice);
    fault.line = line->number;
    if (!(cell.empty() || heading || is_comment(cell))) throw InputError(fault);
    if (values.empty() || !after) (values.empty() ? before : after) = fault;
    if (heading) last = line->number;
    ++skipped;
  }
  if (values.size() == states) return values;
  Message fault{"the file ends too soon", column_advice, {}, Code::other, last + 1};
  if (states - values.size() <= skipped) {
    fault = after && (after->line < last || !before) ? *after : *before;
  }
  fault.cause +=
      " (" + counted(values.size(), "value") + " for " + with_commas(states) + " states)";
  throw InputError(fault);
}

// Nothing if the record's board cannot reach the goal.
std::optional<Rank> rank_of(const Record& record, const Numbering& numbering) {
  if (record.error) refuse(record.line, *record.error);
  const auto require_same = [&](Setting what, std::string_view its, std::string_view ours) {
    if (its == ours) return;
    std::string cause = "this is for the ";
    cause.append(name_of(what)).append(" ").append(its).append(", and the audit is for ") += ours;
    refuse(record.line,
           {cause, "", what == Setting::shape ? Remedy{} : give(what, std::string(its))});
  };
  const Board& goal = numbering.goal();
  require_same(Setting::shape, to_string(record.start->shape()), to_string(goal.shape()));
  if (record.goal) {
    const Board* written = std::get_if<Board>(&*record.goal);
    require_same(Setting::goal,
                 goal_to_string(written != nullptr ? *written : goal_for(*record.goal, goal)),
                 goal_to_string(goal));
  }
  if (record.rules)
    require_same(Setting::rules, name_of(*record.rules), name_of(numbering.rules()));
  try {
    return numbering.rank(*record.start);
  } catch (const InputError& error) {
    refuse(record.line, error.message());
  }
}

std::vector<double> read_keyed(RecordReader& reader, const Numbering& numbering,
                               const std::function<void(const Message&)>& on_note,
                               const std::function<void(Rank)>& on_progress) {
  std::vector<double> values = room_for_values(numbering.states());
  values.assign(numbering.states(), NAN);
  Rank given = 0;
  std::uint64_t unreachable = 0;
  std::string example;
  std::uint64_t last = 0;
  while (const std::optional<Record> record = reader.next()) {
    for (const Message& note : reader.take_notes()) on_note(note);
    last = record->line;
    const std::optional<Rank> rank = rank_of(*record, numbering);
    if (!rank) {
      if (unreachable++ == 0)
        example = to_string(*record->start) + " on line " + std::to_string(last);
      continue;
    }
    const std::optional<double> value = value_in(record->wanted);
    if (!value) refuse(last, no_value(record->wanted, "give every board a number"));
    if (!std::isnan(values[*rank]) && values[*rank] != *value) {
      refuse(last, {to_string(*record->start) + " came before, with another value",
                    "give each board one"});
    }
    if (std::isnan(values[*rank]) && ++given % block_states == 0) on_progress(given);
    values[*rank] = *value;
  }
  const std::string strays =
      counted(unreachable, "board") + " that cannot reach the goal, such as " + example;
  const auto is_missing = [](double value) { return std::isnan(value); };
  const auto missing = std::find_if(values.begin(), values.end(), is_missing);
  if (missing == values.end()) {
    if (unreachable > 0) on_note({"passed over " + strays});
    return values;
  }
  const std::string cause = "the file ends with no value for " +
                            counted(std::count_if(missing, values.end(), is_missing), "board") +
                            ", such as " + to_string(numbering.board(missing - values.begin()));
  if (unreachable == 0) refuse(last, {cause, "give every board a number"});
  refuse(last, {cause + ", and has " + strays, "check the goal and the rules"});
}

}  // namespace

// A column may be headed "tiles" or "8-puzzle", which would name the boards of a sheet. So lines
// that read as a column are one.
bool is_keyed(LineReader& lines, ReadOptions options) {
  options.wanted = Role::value;
  int values = 0;
  for (std::size_t at = 0; at < 2 * max_heading_lines && lines.peek(at) != nullptr; ++at) {
    const std::string cell = cell_of(lines.peek(at)->text);
    if (parse_real(cell)) {
      ++values;
    } else if (values > 0 && !cell.empty() && !is_comment(cell)) {
      return has_fields(lines, options);
    }
  }
  return values < 2 && has_fields(lines, options);
}

std::vector<double> read_values(LineReader& lines, const Numbering& numbering, ReadOptions options,
                                const std::function<void(const Message&)>& on_note,
                                const std::function<void(Rank)>& on_progress) {
  options.wanted = Role::value;
  options.style.usual_shape = numbering.shape();
  options.style.locked = locked_in(numbering.goal());
  options.style.alike = alike_in(numbering.goal());
  if (!is_keyed(lines, options)) return read_column(lines, numbering.states(), on_progress);
  RecordReader reader(lines, options);
  return read_keyed(reader, numbering, on_note, on_progress);
}

}  // namespace tilebase
