#include "lookup/records/fields.hpp"

#include <algorithm>

#include "lookup/notation/cells.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

using Fields = std::vector<Field*>;

// Whether `test` holds for most of the values that are filled in.
template <class Test>
bool most_values(const Field& field, const Test& test) {
  int votes = 0;
  for (const std::string& value : field.values) {
    if (!trimmed(value).empty()) votes += test(trimmed(value)) ? 1 : -1;
  }
  return votes > 0;
}

// The fields of that role that pass the test, the likeliest first.
Fields with_role(std::span<Field> fields, Role role, bool (*test)(const Field&) = nullptr) {
  Fields found;
  for (Field& field : fields) {
    if (field.match.role == role && (test == nullptr || test(field))) found.push_back(&field);
  }
  std::ranges::stable_sort(found, {}, [](const Field* field) { return field->match.rank; });
  return found;
}

bool is_chosen(const Field& field) { return field.match.is_chosen(); }
bool holds_directions(const Field& field) { return most_values(field, is_directions); }

bool is_called_answer(const Field& field) {
  return is_one_of(lower_case(trimmed(field.name)), {"answer", "answers", "答案"});
}

// Beside moves, "moves" may be their number.
bool is_no_count(const Field& field) {
  return !most_values(field, [](auto text) { return parse_number(text).value_or(1000) < 1000; });
}

[[noreturn]] void refuse_rivals(const Fields& rivals, Role role) {
  const std::string what = role <= Role::value ? "the " + name_of(role) : "meant";
  if (rivals[0]->name == rivals[1]->name) {
    throw InputError(
        {excerpt(rivals[0]->name) + " appears twice, and either could be " + what, "rename one"});
  }
  throw InputError(
      {excerpt(rivals[0]->name) + " and " + excerpt(rivals[1]->name) + " could each be " + what, "",
       give(Setting::field, name_of(role <= Role::value ? role : Role::ignore) + "=NAME")});
}

[[noreturn]] void refuse_missing(std::span<const Field> fields, Role role,
                                 const std::string& hint) {
  const bool is_legible = std::ranges::all_of(fields, is_utf8, &Field::name);
  throw InputError({is_legible ? "no field is named " + name_of(role) : "the header is not UTF-8",
                    is_legible ? "name one so" : "save the file as UTF-8",
                    give(Setting::field, name_of(role) + "=" + hint)});
}

// The fields that could be the answer: those that are named so, and those that look so.
Fields rival_answers(std::span<Field> fields, std::vector<Message>& notes) {
  Fields rivals = with_role(fields, Role::answer);
  Fields not_counts = with_role(fields, Role::answer, is_no_count);
  Fields called_so = with_role(fields, Role::answer, is_called_answer);
  if (called_so.size() == 1) {
    std::erase(not_counts, called_so.front());
    if (!not_counts.empty()) {
      notes.push_back({excerpt(called_so[0]->name) + " is taken for the answer", "",
                       give(Setting::field, "answer=" + not_counts[0]->name, "to take that")});
    }
  }
  if (!called_so.empty() || rivals.empty()) return called_so;
  for (Field* field : with_role(fields, Role::unknown, holds_directions))
    not_counts.push_back(field);
  if (!not_counts.empty()) rivals = not_counts;
  const std::string& name = rivals.front()->name;
  const bool is_unnamed = rivals.front()->match.role == Role::unknown;
  if (rivals.size() == 1 && (is_unnamed || name_has(name, {"correct", "expected", "reference"}))) {
    notes.push_back({excerpt(name) + " is taken for the answer to grade", "",
                     give(Setting::field, "answer=NAME", "to take another")});
  }
  return rivals;
}

// The fields that are named for a value, or else all that hold a number.
Fields rival_values(std::span<Field> fields) {
  Fields rivals = with_role(fields, Role::value);
  if (!rivals.empty()) return rivals;
  for (Field& field : fields) {
    const bool is_free = field.match.role == Role::unknown || field.match.role == Role::answer;
    const auto is_number = [](const auto& text) { return parse_real(trimmed(text)).has_value(); };
    if (is_free && std::ranges::any_of(field.values, is_number)) rivals.push_back(&field);
  }
  return rivals;
}

void settle_wanted(std::span<Field> fields, Role role, std::vector<Message>& notes) {
  Fields rivals = with_role(fields, role, is_chosen);
  if (rivals.empty()) {
    rivals = role == Role::answer ? rival_answers(fields, notes) : rival_values(fields);
  }
  if (rivals.empty()) refuse_missing(fields, role, "NAME");
  if (rivals.size() > 1) refuse_rivals(rivals, role);
  for (Field* field : with_role(fields, role)) field->match.role = Role::unknown;
  rivals.front()->match.role = role;
}

bool could_be_partial(std::string_view text) {
  return contains(text, "?") && has_any(text, digits);
}

// A board that a field holds, as a goal for a start of that shape would.
std::optional<Board> board_in(std::string_view text, Shape shape, BoardStyle style) {
  const std::optional<NamedGoal> name = text.size() < 20 ? parse_goal_name(text) : std::nullopt;
  // The other names are everyday words.
  if (name == NamedGoal::blank_first || name == NamedGoal::spiral) return goal_board(*name, shape);
  if (std::ssize(text) < shape.cells()) return std::nullopt;
  style.shape.reset();  // or a score would get a leading 0, and be a board
  style.is_goal = could_be_partial(text);
  Reading reading(text, style);
  if (!reading.is_board() || reading.shape().cells() != shape.cells()) return std::nullopt;
  return std::move(reading).board();
}

// Notes a board or rules in a field that is not read. Throws InputError if it denies the start's
// shape.
void read_spare(const Field& field, const BoardStyle& style, Record& record) {
  const std::string_view text = trimmed(field.values.front());
  const Shape shape = record.start->shape();
  const std::optional<Shape> size = size_named(text);
  if (size && size->cells() == shape.cells() && !is_either_way(*size, shape)) {
    throw InputError({excerpt(field.name) + " says " + to_string(*size) +
                          ", but the board is read as " + to_string(shape),
                      "", give(Setting::field, "shape=" + field.name), Code::ambiguous});
  }
  // "single" is an everyday word, and the default. Speed solvers call multi rules MTM.
  if (!record.rules && text.size() < 20 &&
      is_one_of(lower_case(text), {name_of(Rules::multi), name_of(Rules::diagonal), "mtm"})) {
    record.spare_rules.push_back(field.name);
  }
  std::optional<Board> board = board_in(text, shape, style);
  const bool is_known =
      board == record.start || (record.goal && board == goal_board(*record.goal, shape));
  if (board && !is_known) record.spare_boards.emplace_back(field.name, std::move(*board));
}

// The start gives a flat goal its shape, and the goal says whether the start's tiles may repeat.
void read_question(std::span<const Field> fields, BoardStyle& style, Record& record) {
  const std::string& text = first_with(fields, Role::board)->values.front();
  const Field* goal = first_with(fields, Role::goal);
  const bool has_goal = goal != nullptr && !trimmed(goal->values.front()).empty();
  Reading start(text, style);
  if (!start.is_board() && has_goal) {
    Reading alike(text, with_any_alike(style));
    style.usual_shape = alike.shape();
    if (alike.is_board() && !alike_in(parse_goal(goal->values.front(), style)).empty()) {
      start = std::move(alike);
    }
  }
  style.usual_shape = record.start.emplace(std::move(start).board()).shape();
  if (has_goal) set_goal(record, parse_goal(goal->values.front(), style));
}

}  // namespace

const Field* first_with(std::span<const Field> fields, Role role) {
  const auto found =
      std::ranges::find(fields, role, [](const Field& one) { return one.match.role; });
  return found == fields.end() ? nullptr : &*found;
}

std::size_t cells_held(std::span<const std::string> values, const BoardStyle& style) {
  std::size_t most = 0;
  for (const std::string& value : values) {
    if (value.size() < 4) continue;
    BoardStyle loose = of_any_shape(style);
    loose.is_goal = could_be_partial(value);
    const Reading reading(value, loose);
    // Many a year or a score is nearly a board of so few cells.
    if (reading.cells() > 5 ? reading.is_near() : reading.is_whole()) {
      most = std::max(most, reading.cells());
    }
  }
  return most;
}

void settle_roles(std::span<Field> fields, const ReadOptions& options,
                  std::vector<Message>& notes) {
  for (const Role role : question_roles) {
    const Fields rivals = with_role(fields, role);
    if (rivals.empty()) continue;
    if (rivals.size() > 1 && rivals[0]->match.rank == rivals[1]->match.rank) {
      refuse_rivals(rivals, role);
    }
    for (Field* field : std::span(rivals).subspan(1)) field->match.role = Role::unknown;
    const bool is_board = role == Role::board || role == Role::goal;
    if (is_board && !rivals[0]->match.is_chosen()) refuse_positions(rivals[0]->name);
  }
  if (first_with(fields, Role::board) == nullptr) {
    const auto holder = std::find_if(fields.begin(), fields.end(), [&](const Field& field) {
      return field.match.role == Role::unknown && cells_held(field.values, options.style) > 0;
    });
    if (holder != fields.end()) refuse_positions(holder->name);
    refuse_missing(fields, Role::board, holder == fields.end() ? "NAME" : holder->name);
  }
  if (options.wanted) settle_wanted(fields, *options.wanted, notes);
}

bool is_setting(Role role, std::string_view text) {
  if (role == Role::size) return !cell_value(text) && size_in(Tokenizer()(text).rows);
  return role == Role::rules || role == Role::shape || role == Role::rows || role == Role::cols;
}

void read_setting(Role role, std::string_view text, BoardStyle& style,
                  std::optional<Rules>& rules) {
  if (role == Role::rules) {
    rules = choice_of<Rules>("the field of rules", text, rules_names);
    return;
  }
  const std::optional<int> side = cell_value(text);
  const std::optional<Shape> size = side ? Shape{*side, *side} : size_in(Tokenizer()(text).rows);
  const bool is_one_side = role == Role::rows || role == Role::cols;
  if (!size || !size->is_valid() || (is_one_side && !side)) {
    throw InputError({is_not(text, "a board's size", "write each side as a number from 2 to 100"),
                      "", give(Setting::field, "ignore=NAME", "if it is something else")});
  }
  const Shape known = style.shape.value_or(Shape{});
  style.shape = {role == Role::cols ? known.rows : size->rows,
                 role == Role::rows ? known.cols : size->cols};
}

void read_fields(std::span<const Field> fields, const ReadOptions& options, Record& record) {
  BoardStyle style = options.style;
  for (const Field& field : fields) {
    const Role role = field.match.role;
    const std::string_view text = trimmed(field.values.front());
    if (role == options.wanted) record.wanted = text;
    if (role == Role::notation && is_one_of(text, convention_names)) {
      record.convention = choice_of<Convention>(field.name, text, convention_names);
    }
    if (!text.empty() && is_setting(role, text)) read_setting(role, text, style, record.rules);
  }
  read_question(fields, style, record);
  for (const Field& field : fields) {
    // A "solution" may well be the solved board; our own "moves" may be the board after one.
    const bool is_unread_answer =
        field.match.role == Role::answer && options.wanted != Role::answer && field.name != "moves";
    if (field.match.role == Role::unknown || is_unread_answer) read_spare(field, style, record);
  }
}

}  // namespace tilebase
