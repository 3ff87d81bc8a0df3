#include "lookup/records/leftovers.hpp"

#include <algorithm>

#include "lookup/records/sheet_plan.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// A field with the same board in every record is probably their goal.
void refuse_constant_board(std::span<const Record> records) {
  const auto first =
      std::ranges::find_if(records, [](auto& one) { return !one.spare_boards.empty(); });
  if (first == records.end()) return;
  for (const auto& spare : first->spare_boards) {
    const auto has_it = [&](const Record& record) {
      const bool holds =
          record.start == spare.second || std::ranges::count(record.spare_boards, spare) > 0;
      return record.error || (!record.goal && holds);
    };
    if (!std::all_of(records.begin(), records.end(), has_it)) continue;
    throw InputError(
        {excerpt(spare.first) + " holds the same board in every record", "",
         give(Setting::field, "goal=" + spare.first, "if that is the goal, or ignore= if not"),
         Code::ambiguous});
  }
}

// Two boards, or boards under two labels by turns, may be starts and goals.
void judge_turns(std::span<const Record> records, bool complete, bool has_ids,
                 std::vector<Message>& notes) {
  const bool could_be_pairs = complete ? records.size() % 2 == 0 : records.size() >= 4;
  if (records.empty() || !could_be_pairs || !records[0].start || !records[1].start) return;
  const auto words = [&](std::size_t at) { return words_in_name(records[at].label); };
  bool has_named_goals = true;
  for (std::size_t at = 0; at < records.size(); ++at) {
    const Record& record = records[at];
    if (record.goal || words(at) != words(at % 2)) return;
    if (record.start && at % 2 == 1) has_named_goals &= recognise_goal(*record.start).has_value();
  }
  const bool are_two = records.size() == 2;
  const bool take_turns = words(0) != words(1) && !words(1).empty();
  const bool are_labels = !has_ids || Names({}).match(records[1].label).role == Role::goal;
  const Remedy pairs = give(Setting::pairs, "", "if the second is the first's goal");
  if (take_turns && has_named_goals && are_labels) {
    throw InputError({"the board under " + excerpt(records[1].label) +
                          " looks like a goal, but is not marked as one",
                      "write 'goal:'", pairs, Code::ambiguous});
  }
  if ((take_turns && are_labels) || ((are_two || take_turns) && has_named_goals)) {
    notes.push_back({"each board is read as a start", "", pairs});
  }
}

}  // namespace

std::vector<Message> judge_leftovers(const Lines& sample, std::span<const Record> records,
                                     bool complete, const RecordSource& source,
                                     const ReadOptions& options) {
  std::vector<Message> notes;
  if (const std::optional<FieldChoice> unused = source.names().unused_choice()) {
    throw InputError("the first records have no field " + excerpt(unused->name) +
                     "; check its name");
  }
  if (!options.goal_is_given) refuse_constant_board(records);
  if (source.form() == Form::json || options.wanted) return notes;
  if (!options.pairs && !options.goal_is_given) {
    judge_turns(records, complete, source.form() == Form::ids || source.has_fields(), notes);
  }
  if (!source.has_fields() && options.form == Form::automatic && records.size() > 1 &&
      counts_up(sample[records.front().line - 1])) {
    notes.push_back({"the first line counts up, and is read as a board", "",
                     give(Setting::input, "csv", "if it is a header")});
  }
  return notes;
}

std::vector<Message> notes_on_spares(const Record& record) {
  std::vector<Message> notes;
  const auto note = [&](const std::string& name, const std::string& held, Role role) {
    const char* condition = role == Role::goal ? "if they are the goals" : "to follow them";
    notes.push_back({excerpt(name) + " holds " + held + ", and is not read", "",
                     give(Setting::field, name_of(role) + "=" + name, condition)});
  };
  for (const auto& [name, board] : record.spare_boards) note(name, "boards", Role::goal);
  for (const std::string& name : record.spare_rules) note(name, "rules", Role::rules);
  return notes;
}

}  // namespace tilebase
