// From the parts of a record to its question, for every form of file.
#pragma once

#include <optional>
#include <string_view>

#include "lookup/notation/goal_reader.hpp"
#include "lookup/records/record.hpp"

namespace tilebase {

// What holds for a record: the options, changed by the lines above it and by its own fields.
struct Settings {
  // Takes the rules, or some sides of the board. Throws InputError if the text is not that.
  void set(Role role, std::string_view text);

  BoardStyle style;
  std::optional<Rules> rules{};
  std::optional<BoardText> goal{};
};

// Whether a field of this role and text is for Settings::set.
bool is_setting(Role role, std::string_view text);

// Sets the record's start, goal and rules. Throws InputError at a fault.
void read_question(const BoardText& start, const Settings& settings, Record& record);

// For a field that is not read. Throws InputError if its text would change the record's question:
// it is another board or goal, or other rules, and the caller has not given those.
void require_no_say(std::string_view name, std::string_view text, const Record& record,
                    const ReadOptions& options);

// The same for a title, which may not name a goal or rules that nothing has put in force.
void require_no_say(std::string_view title, const Settings& settings, const ReadOptions& options);

}  // namespace tilebase
