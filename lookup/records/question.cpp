#include "tilebase/lookup/notation.hpp"

#include "lookup/records/record_reader.hpp"

namespace tilebase {

ParsedQuestion parse_question(std::string_view text, const WrittenGoal& goal, Rules rules) {
  Record record = parse_record(text, {.style = goal.style()});
  const Shape shape = record.start.value().shape();
  Board end = record.goal ? goal_board(*record.goal, shape) : goal.on(shape);
  require_same_tiles(*record.start, end);
  return {std::move(*record.start), std::move(end), record.rules.value_or(rules)};
}

}  // namespace tilebase
