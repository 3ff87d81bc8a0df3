#include "lookup/records/leftovers.hpp"

#include <algorithm>

#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// A field with the same board in every record is probably their goal.
void refuse_constant_board(std::span<const Record> records) {
  const auto first = std::find_if(records.begin(), records.end(), [](const Record& record) {
    return !record.spare_boards.empty();
  });
  if (first == records.end()) return;
  for (const auto& spare : first->spare_boards) {
    const auto has_it = [&](const Record& record) {
      const auto& own = record.spare_boards;
      return record.error ||
             (!record.goal && (record.start == spare.second ||
                               std::find(own.begin(), own.end(), spare) != own.end()));
    };
    if (!std::all_of(records.begin(), records.end(), has_it)) continue;
    throw InputError(
        {excerpt(spare.first) + " holds the same board in every record", "",
         give(Setting::field, "goal=" + spare.first, "if that is the goal, or ignore= if not"),
         Code::ambiguous});
  }
}

// Two boards, or boards under two labels by turns, may be starts and goals.
void judge_turns(std::span<const Record> records, bool complete, Form form,
                 std::vector<Message>& notes) {
  if (records.size() < 2 || (complete ? records.size() % 2 == 1 : records.size() < 4)) return;
  const auto stem = [&](std::size_t at) { return words_in_name(records[at].label); };
  const bool labelled = stem(0) != stem(1) && !stem(1).empty();
  bool named_goals = true;
  for (std::size_t at = 0; at < records.size(); ++at) {
    const Record& record = records[at];
    if (record.goal || stem(at) != stem(at % 2)) return;
    if (record.start && at % 2 == 1) named_goals &= recognise_goal(*record.start).has_value();
  }
  const bool two = complete && records.size() == 2 && records[0].start && records[1].start;
  const bool ids = form == Form::ids || form == Form::csv;  // an id may be anything
  const Remedy pairs = give(Setting::pairs, "", "if the second is the first's goal");
  if (labelled && named_goals && !ids && records[1].start) {
    throw InputError({"the board under " + excerpt(records[1].label) +
                          " looks like a goal, but that label is unknown",
                      "write 'goal:'", pairs, Code::ambiguous});
  }
  if ((labelled && !(ids && two)) || (two && named_goals && (form != Form::csv || labelled))) {
    notes.push_back({"each board is read as a start", "", pairs});
  }
}

}  // namespace

std::vector<Message> judge_leftovers(std::span<const Record> records, bool complete,
                                     const RecordSource& source, const ReadOptions& options) {
  std::vector<Message> notes;
  if (const std::optional<FieldChoice> unused = source.names().unused_choice()) {
    throw InputError("the first records have no field " + excerpt(unused->name) +
                     "; check its name");
  }
  if (!options.goal_is_given) refuse_constant_board(records);
  if (!options.pairs && !options.goal_is_given && source.form() != Form::json) {
    judge_turns(records, complete, source.form(), notes);
  }
  return notes;
}

Message note_spare_board(const std::string& name) {
  return {excerpt(name) + " holds boards, and is not read", "",
          give(Setting::field, "goal=" + name, "if they are the goals")};
}

}  // namespace tilebase
