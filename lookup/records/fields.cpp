#include "lookup/records/fields.hpp"

#include <algorithm>

#include "lookup/notation/cells.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

using Fields = std::vector<Field*>;

std::string name_of(Role role) { return std::string(role_names[static_cast<int>(role)]); }

// Whether some value is filled in, and `test` holds for each that is.
template <class Test>
bool all_values(const Field& field, const Test& test) {
  const auto is_empty = [](const std::string& value) { return trimmed(value).empty(); };
  return !std::all_of(field.values.begin(), field.values.end(), is_empty) &&
         std::all_of(field.values.begin(), field.values.end(), [&](const std::string& value) {
           return is_empty(value) || test(trimmed(value));
         });
}

// The fields of that role, the likeliest first.
Fields with_role(std::span<Field> fields, Role role) {
  Fields found;
  for (Field& field : fields) {
    if (field.match.role == role) found.push_back(&field);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Field* a, const Field* b) { return a->match.rank < b->match.rank; });
  return found;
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

void keep_first(const Fields& rivals, Role role) {
  for (Field* field : rivals) field->match.role = field == rivals.front() ? role : Role::unknown;
}

// The field of answers or values. Its rivals are those that are named so, and those that look so.
void settle_wanted(std::span<Field> fields, Role role, std::vector<Message>& notes) {
  const auto is_count = [](const Field* field) {
    return all_values(*field, [](std::string_view text) { return parse_number(text) < 1000U; });
  };
  const auto looks_so = [&](std::string_view text) {
    return role == Role::answer ? is_directions(text) : parse_real(text).has_value();
  };
  Fields rivals = with_role(fields, role);
  const bool chosen = !rivals.empty() && rivals.front()->match.rank < 0;
  const auto is_called_so = [&](const Field* field) {
    const std::string name = lower_case(trimmed(field->name));
    return chosen ? field->match.rank < 0
                  : role == Role::value || is_one_of(name, {"answer", "answers", "答案"});
  };
  const auto others = std::stable_partition(rivals.begin(), rivals.end(), is_called_so);
  const auto called_so = others - rivals.begin();
  if (called_so > 1) refuse_rivals(rivals, role);
  if (called_so == 0 && (role == Role::value || !rivals.empty())) {
    for (Field& field : fields) {
      const Role own = field.match.role;
      const bool is_free = own == Role::unknown || (own == Role::answer && role == Role::value);
      if (is_free && all_values(field, looks_so)) rivals.push_back(&field);
    }
  }
  if (rivals.empty()) {
    std::string titles;
    for (const Field& field : fields) titles += field.name;
    throw InputError({as_utf8(titles) == titles ? "no field is named " + name_of(role)
                                                : "the header is not UTF-8",
                      as_utf8(titles) == titles ? "name one so" : "save the file as UTF-8",
                      give(Setting::field, name_of(role) + "=NAME")});
  }
  // Beside moves, "moves" may be their number.
  const auto counts =
      std::stable_partition(rivals.begin() + called_so, rivals.end(),
                            [&](Field* f) { return role == Role::value || !is_count(f); });
  if (counts - rivals.begin() > 1 || (counts == rivals.begin() && rivals.size() > 1)) {
    if (called_so == 0) refuse_rivals(rivals, role);
    if (!chosen) {
      notes.push_back(
          {excerpt(rivals[0]->name) + " is taken for the " + name_of(role), "",
           give(Setting::field, name_of(role) + "=" + rivals[1]->name, "to take that")});
    }
  }
  keep_first(rivals, role);
}

// A board that the field holds, as a goal for this start would.
std::optional<Board> board_in(std::string_view text, Shape shape, const BoardStyle& style) {
  if (text.size() < 4) return std::nullopt;
  const std::optional<NamedGoal> name = parse_goal_name(text);
  if (name && name != NamedGoal::standard) return goal_board(*name, shape);
  if (std::ssize(text) + 1 < shape.cells()) return std::nullopt;
  Reading reading(text, style);
  if (!reading.is_board() || std::cmp_not_equal(reading.cells(), shape.cells()))
    return std::nullopt;
  return std::move(reading).board();
}

}  // namespace

std::size_t cells_held(const Field& field, const BoardStyle& style) {
  std::size_t most = 0;
  for (const std::string& value : field.values) {
    if (value.size() < 4) continue;
    const Reading reading(value, {{}, {}, style.blank});
    // Many a year is nearly a 2x2 board.
    if (reading.cells() > 4 ? reading.is_near() : reading.is_whole()) {
      most = std::max(most, reading.cells());
    }
  }
  return most;
}

void settle_roles(std::span<Field> fields, const ReadOptions& options,
                  std::vector<Message>& notes) {
  for (const Role role : {Role::board, Role::goal, Role::rules, Role::shape, Role::rows, Role::cols,
                          Role::notation}) {
    const Fields rivals = with_role(fields, role);
    if (rivals.size() > 1 && rivals[0]->match.rank == rivals[1]->match.rank) {
      refuse_rivals(rivals, role);
    }
    keep_first(rivals, role);
    if (rivals.empty() || role > Role::goal || rivals.front()->match.rank < 0) continue;
    refuse_positions(rivals.front()->name);
  }
  if (with_role(fields, Role::board).empty()) {
    const auto holder = std::find_if(fields.begin(), fields.end(), [&](const Field& field) {
      return field.match.role == Role::unknown && cells_held(field, options.style) > 0;
    });
    throw InputError(
        {"no field is named for the board", "call it start",
         give(Setting::field, "board=" + (holder == fields.end() ? "NAME" : holder->name))});
  }
  if (options.wanted) settle_wanted(fields, *options.wanted, notes);
}

bool read_setting(Role role, std::string_view text, BoardStyle& style,
                  std::optional<Rules>& rules) {
  if (role == Role::rules) rules = choice_of<Rules>("the field of rules", text, rules_names);
  if (!(role == Role::shape || role == Role::rows || role == Role::cols || role == Role::size)) {
    return role == Role::rules;
  }
  const std::optional<int> side = cell_value(text);
  const std::optional<Shape> size = side ? Shape{*side, *side} : size_in(Tokenizer()(text).rows);
  if (role == Role::size && (side || !size)) return false;
  if (!size || !size->is_valid() || (!side && (role == Role::rows || role == Role::cols))) {
    throw InputError({is_not(text, "a board's size", "write each side as a number from 2 to 100"),
                      "", give(Setting::field, "ignore=NAME", "if it is something else")});
  }
  const Shape known = style.shape.value_or(Shape{});
  style.shape = {role == Role::cols ? known.rows : size->rows,
                 role == Role::rows ? known.cols : size->cols};
  return true;
}

void read_fields(std::span<const Field> fields, const ReadOptions& options, Record& record) {
  BoardStyle style = options.style;
  for (const Field& field : fields) {
    const std::string_view text = trimmed(field.values.front());
    if (field.match.role == options.wanted) record.wanted = text;
    if (field.match.role == Role::notation && is_one_of(text, convention_names)) {
      record.convention = choice_of<Convention>(field.name, text, convention_names);
    }
    if (!text.empty()) read_setting(field.match.role, text, style, record.rules);
  }
  const auto text_of = [&](Role role) {
    const auto field = std::find_if(fields.begin(), fields.end(),
                                    [&](const Field& one) { return one.match.role == role; });
    return field == fields.end() ? "" : std::string_view(field->values.front());
  };
  const Shape shape = record.start.emplace(Reading(text_of(Role::board), style).board()).shape();
  style.usual_shape = shape;
  if (!trimmed(text_of(Role::goal)).empty()) record.goal = parse_goal(text_of(Role::goal), style);
  for (const Field& field : fields) {
    // A "solution" may well be the solved board; our own "moves" may be the board after one.
    const bool unread =
        field.match.role == Role::answer && !options.wanted && field.name != "moves";
    if (field.match.role != Role::unknown && !unread) continue;
    std::optional<Board> board = board_in(trimmed(field.values.front()), shape, style);
    if (board && board != record.start &&
        !(record.goal && board == goal_board(*record.goal, shape))) {
      record.spare_boards.emplace_back(field.name, std::move(*board));
    }
  }
}

}  // namespace tilebase
