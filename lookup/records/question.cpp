#include "lookup/records/question.hpp"

#include "lookup/notation/cells.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// The goal that the text would be, for this start.
std::optional<Board> goal_in(std::string_view text, const Board& start, BoardStyle style) {
  const Shape shape = start.shape();
  if (const std::optional<NamedGoal> name = parse_goal_name(text)) return goal_for(*name, start);
  if (text.size() == 8 && has_only(text, digits)) {  // a spreadsheet drops a leading 0
    return goal_in("0" + std::string(text), start, style);
  }
  if (std::ssize(text) < shape.cells() || text.size() > max_board_bytes) return std::nullopt;
  style.shape.reset();  // or a score would get a leading 0, and be a board
  style.usual_shape = shape;
  style.is_goal = contains(text, "?") && has_any(text, digits);
  if (start.has_alike_tiles()) style.alike = alike_in(start);
  Reading reading(text, style);
  if (!reading.is_board() || reading.shape().cells() != shape.cells()) return std::nullopt;
  return std::move(reading).board();
}

void require_not_by_columns(std::string_view text, const ReadOptions& options) {
  if (options.style.column_major || text.size() < 9 || !name_has(text, {"major"}) ||
      !name_has(text, {"column", "col"}))
    return;
  throw InputError({excerpt(text) + " says that boards are listed column by column", "",
                    give(Setting::column_major), Code::ambiguous});
}

[[noreturn]] void refuse_unread(std::string_view name, std::string_view text, Role role) {
  const std::string choice = name_of(role) + "=" + std::string(name);
  throw InputError(
      {excerpt(name) + " holds " + excerpt(text) + ", which could be the " + name_of(role), "",
       give(Setting::field, choice, "if it is, or ignore=" + std::string(name) + " if not"),
       Code::ambiguous});
}

}  // namespace

bool is_setting(Role role, std::string_view text) {
  if (role == Role::size) return !cell_value(text) && size_in(text);
  return role == Role::rules || role == Role::shape || role == Role::rows || role == Role::cols;
}

void Settings::set(Role role, std::string_view text) {
  const Remedy ignore = give(Setting::field, "ignore=NAME", "if it is something else");
  if (role == Role::rules) {
    rules = parse_rules_name(text);
    if (rules) return;
    throw InputError(
        {is_not(text, "a name of rules", "write single, multi or diagonal"), "", ignore});
  }
  const std::optional<int> side = cell_value(text);
  const std::optional<Shape> size = side ? Shape{*side, *side} : size_in(text);
  const bool is_one_side = role == Role::rows || role == Role::cols;
  if (!size || !size->is_valid() || (is_one_side && !side)) {
    throw InputError(
        {is_not(text, "a board's size", "write each side as a number from 2 to 100"), "", ignore});
  }
  const Shape known = style.shape.value_or(Shape{});
  style.shape = {role == Role::cols ? known.rows : size->rows,
                 role == Role::rows ? known.cols : size->cols};
}

// The goal says whether the start's tiles may repeat, and each gives a flat other its shape.
void read_question(const BoardText& start, const Settings& settings, Record& record) {
  BoardStyle style =
      settings.goal ? style_of_starts(*settings.goal, settings.style) : settings.style;
  Reading reading = Reading::of(start, style);
  record.is_flat = reading.is_flat();
  record.rules = settings.rules;
  style.usual_shape = record.start.emplace(std::move(reading).board()).shape();
  if (!settings.goal) return;
  record.goal = parse_goal(*settings.goal, style);
  require_same_tiles(*record.start, goal_for(*record.goal, *record.start));
}

void require_no_say(std::string_view name, std::string_view text, const Record& record,
                    const ReadOptions& options) {
  require_not_by_columns(text, options);
  if (is_one_of(text, {"true", "True", "TRUE", "yes"})) text = name;  // "diagonal": true
  const Board& start = record.start.value();
  const std::optional<Shape> size = has_any(text, "xX") ? size_in(text) : std::nullopt;
  if (size && size->cells() == start.shape().cells() && size->tall() != start.shape().tall()) {
    refuse_unread(name, text, Role::shape);
  }
  if (!record.rules && !options.rules_are_given &&
      parse_rules_name(text).value_or(Rules::single) != Rules::single) {
    refuse_unread(name, text, Role::rules);
  }
  if (record.goal || options.goal_is_given) return;
  const std::optional<Board> goal = goal_in(text, start, options.style);
  if (goal && goal != start && goal != goal_for(NamedGoal::standard, start)) {
    refuse_unread(name, text, Role::goal);
  }
}

void require_no_say(std::string_view title, const Settings& settings, const ReadOptions& options) {
  require_not_by_columns(title, options);
  std::vector<std::string> names = words_in_name(title);
  for (std::size_t at = names.size(); at-- > 1;) names.push_back(names[at - 1] + "-" + names[at]);
  for (const std::string& name : names) {
    const NamedGoal goal = parse_goal_name(name).value_or(NamedGoal::standard);
    const Rules rules = parse_rules_name(name).value_or(Rules::single);
    // "Row" and "multi" are everyday words.
    const bool names_goal = goal == NamedGoal::spiral || goal == NamedGoal::blank_first;
    const bool names_rules = rules != Rules::single && name != "multi";
    if (names_goal ? options.goal_is_given || settings.goal
                   : !names_rules || options.rules_are_given || settings.rules)
      continue;
    throw InputError({excerpt(title) + " speaks of " + name,
                      "put # before it if that means nothing",
                      names_goal ? give(Setting::goal, std::string(name_of(goal)))
                                 : give(Setting::rules, std::string(name_of(rules))),
                      Code::ambiguous});
  }
}

}  // namespace tilebase
