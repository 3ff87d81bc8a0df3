#include "lookup/records/fields.hpp"

#include <algorithm>

#include "lookup/notation/directions.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

using Fields = std::vector<Field*>;

// The likeliest first.
Fields with_role(std::span<Field> fields, Role role) {
  Fields found;
  for (Field& field : fields) {
    if (field.match.role == role) found.push_back(&field);
  }
  std::ranges::stable_sort(found, {}, [](const Field* field) { return field->match.rank; });
  return found;
}

// Keeps those that pass, unless none does.
template <class Test>
void prefer(Fields& fields, const Test& test) {
  if (fields.size() > 1 && std::ranges::any_of(fields, test))
    std::erase_if(fields, std::not_fn(test));
}

[[noreturn]] void refuse_rivals(std::array<const Field*, 2> rivals, Role role) {
  const std::string what = role <= Role::value ? "the " + name_of(role) : "meant";
  if (rivals[0]->name == rivals[1]->name) {
    throw InputError(
        {excerpt(rivals[0]->name) + " appears twice, and either could be " + what, "rename one"});
  }
  throw InputError(
      {excerpt(rivals[0]->name) + " and " + excerpt(rivals[1]->name) + " could each be " + what, "",
       give(Setting::field, name_of(role <= Role::value ? role : Role::ignore) + "=NAME"),
       Code::ambiguous});
}

[[noreturn]] void refuse_missing(std::span<const Field> fields, Role role,
                                 const std::string& hint) {
  const bool is_legible = std::ranges::all_of(fields, is_utf8, &Field::name);
  throw InputError({is_legible ? "no field is named " + name_of(role) : "the header is not UTF-8",
                    is_legible ? "name one so" : "save the file as UTF-8",
                    give(Setting::field, name_of(role) + "=" + hint)});
}

Fields rival_answers(std::span<Field> fields) {
  Fields rivals = with_role(fields, Role::answer);
  prefer(rivals, [](const Field* field) {  // beside the moves, "moves" may be their number
    return !name_has(field->name, {"moves", "步骤"}) || !parse_number(trimmed(field->value));
  });
  return rivals;
}

// Those that are named so, or else all that hold a number.
Fields rival_values(std::span<Field> fields) {
  Fields rivals = with_role(fields, Role::value);
  if (!rivals.empty()) return rivals;
  for (Field& field : fields) {
    const Role role = field.match.role;
    const bool is_free = role == Role::unknown || role == Role::answer || role == Role::size;
    if (is_free && parse_real(trimmed(field.value))) rivals.push_back(&field);
  }
  return rivals;
}

// "board" comes before "puzzle", which may be an id, unless they hold different boards.
Fields rival_boards(std::span<Field> fields, const BoardStyle& style) {
  Fields rivals = with_role(fields, Role::board);
  prefer(rivals, [&](const Field* field) { return holds_board(field->value, style); });
  const auto tiles_of = [&](const Field* field) {
    const Reading reading(field->value, loosest(style));
    return std::vector(reading.tiles().begin(), reading.tiles().end());
  };
  const auto is_same = [&](const Field* one) { return tiles_of(one) == tiles_of(rivals[0]); };
  return rivals.size() > 1 && std::ranges::all_of(rivals, is_same) ? Fields{rivals[0]} : rivals;
}

void settle(std::span<Field> fields, Role role, const BoardStyle& style) {
  const Fields named = with_role(fields, role);
  Fields rivals = named;
  if (!named.empty() && named.front()->match.is_chosen()) {
    prefer(rivals, [](const Field* field) { return field->match.is_chosen(); });
  } else if (role == Role::answer) {
    rivals = rival_answers(fields);
  } else if (role == Role::value) {
    rivals = rival_values(fields);
  } else if (role == Role::board) {
    rivals = rival_boards(fields, style);
  } else {
    prefer(rivals, [&](const Field* field) { return field->match.rank == named[0]->match.rank; });
  }
  if (rivals.size() > 1) refuse_rivals({rivals[0], rivals[1]}, role);
  for (Field* field : named) field->match.role = Role::unknown;
  if (!rivals.empty()) rivals.front()->match.role = role;
}

// The likeliest field, or else the first if it has no other purpose. Empty if there is none.
std::string_view id_in(std::span<const Field> fields) {
  constexpr int unlikely = 5;
  const auto rank_of = [&](const Field& field) {
    const Role role = field.match.role;
    if (role != Role::id && role != Role::unknown) return unlikely;
    if (field.match.is_chosen()) return 0;
    if (names_question(field.name)) return name_has(field.name, {"id"}) ? 1 : 2;
    return role == Role::id ? 3 : &field == fields.data() ? 4 : unlikely;
  };
  const auto best = std::ranges::min_element(fields, {}, rank_of);
  return rank_of(*best) < unlikely ? trimmed(best->value) : "";
}

}  // namespace

const Field* first_with(std::span<const Field> fields, Role role) {
  const auto found =
      std::ranges::find(fields, role, [](const Field& one) { return one.match.role; });
  return found == fields.end() ? nullptr : &*found;
}

bool holds_board(std::string_view text, const BoardStyle& style) {
  if (text.size() < 4 || text.size() > max_board_bytes) return false;
  const bool is_partial = contains(text, "?") && has_any(text, digits);
  const Reading reading(text, {.blank = style.blank, .alike = style.alike, .is_goal = is_partial});
  // Many a year or a score is nearly a board of so few cells.
  return reading.cells() > 5 ? reading.is_near() : reading.is_whole();
}

void settle_roles(std::span<Field> fields, const ReadOptions& options) {
  for (const Role role : question_roles) settle(fields, role, options.style);
  for (const Role role : {Role::board, Role::goal}) {
    const Field* field = first_with(fields, role);
    if (field != nullptr && !field->match.is_chosen()) refuse_positions(field->name);
  }
  if (options.needs_board && first_with(fields, Role::board) == nullptr) {
    const auto holder = std::ranges::find_if(fields, [&](const Field& field) {
      return field.match.role == Role::unknown && holds_board(field.value, options.style);
    });
    if (holder != fields.end()) refuse_positions(holder->name);
    if (holder == fields.end() && options.wanted == Role::answer &&
        std::ranges::all_of(fields, is_utf8, &Field::name))
      refuse_boardless();
    refuse_missing(fields, Role::board, holder == fields.end() ? "NAME" : holder->name);
  }
  if (!options.wanted) return;
  settle(fields, *options.wanted, options.style);
  if (first_with(fields, *options.wanted) == nullptr)
    refuse_missing(fields, *options.wanted, "NAME");
}

void refuse_boardless() {
  throw InputError({"there is no board column", "name one of the fields board",
                    give(Setting::key, "FILE", "if the boards are in another file")});
}

std::vector<Field> student_fields(std::span<const Field> fields) {
  const bool are_chosen = first_with(fields, Role::student) != nullptr;
  std::vector<Field> found;
  for (const Field& field : fields) {
    if (are_chosen ? field.match.role == Role::student
                   : !field.match.is_chosen() && names_student(field.name))
      found.push_back(field);
  }
  return found;
}

void note_group(std::span<const Field> fields, const ReadOptions& options, Record& record) {
  if (options.group.empty()) return;
  record.group.clear();
  if (is_same_name(options.group, student_group)) {
    for (const Field& field : student_fields(fields))
      record.group.emplace_back(field.name, trimmed(field.value));
    return;
  }
  const auto is_group = [&](const Field& field) { return is_same_name(field.name, options.group); };
  if (const auto found = std::ranges::find_if(fields, is_group); found != fields.end())
    record.group.emplace_back(options.group, trimmed(found->value));
}

void read_fields(std::span<const Field> fields, Settings settings, const ReadOptions& options,
                 Record& record) {
  for (const Field& field : fields) {
    const Role role = field.match.role;
    const std::string_view text = trimmed(field.value);
    if (role == options.wanted && field.is_object) {
      throw InputError({excerpt(field.name) + " is an object, and not an answer", "",
                        give(Setting::field, "answer=" + field.value, "if that is the answer")});
    }
    if (role == options.wanted) record.wanted = text;
    // A convention is only how an earlier grading read the moves, so the caller may overrule it.
    if (role == Role::notation && is_one_of(text, convention_names) &&
        !(options.convention_is_given && is_same_name(field.name, "convention"))) {
      record.convention = choice_of<Convention>(field.name, text, convention_names);
    }
    if (!text.empty() && is_setting(role, text)) settings.set(role, text);
    if (!text.empty() && role == Role::goal) settings.goal = field.value;
  }
  if (options.wants_id) record.label = id_in(fields);
  if (const Field* board = first_with(fields, Role::board)) {
    read_question(board->value, settings, record);
  } else {
    record.rules = settings.rules;
    if (settings.goal) record.goal = parse_goal(*settings.goal, settings.style);
  }
  const Field* goal = first_with(fields, Role::goal);
  if (goal != nullptr && !settings.goal && !options.goal_is_given) {
    throw InputError({excerpt(goal->name) + " is empty, so this record has no goal", "fill it in",
                      give(Setting::goal, "GOAL", "for the records that have none")});
  }
}

void require_rest_idle(std::span<const Field> fields, const ReadOptions& options, bool is_first,
                       Record& record) {
  const Field* answer = options.wanted == Role::answer ? first_with(fields, Role::answer) : nullptr;
  for (const Field& field : fields) {
    const Role role = field.match.role;
    // The field that is named for the answer may be the key. An id may be a letter or two.
    const std::size_t least_moves = role == Role::unknown                          ? 1
                                    : role == Role::id && !field.match.is_chosen() ? 3
                                                                                   : 0;
    if (answer != nullptr && !answer->match.is_chosen() && least_moves > 0 &&
        directions_in(field.value) >= least_moves) {
      at_line(record.line, [&] { refuse_rivals({answer, &field}, Role::answer); });
    }
    // A "solution" may well be the solved board; our own "moves" may be the board after one.
    const bool is_unread_answer =
        role == Role::answer && options.wanted != role && field.name != "moves";
    if (role != Role::unknown && !is_unread_answer) continue;
    const std::string_view text = trimmed(field.value);
    if (!record.goal && !options.goal_is_given && is_one_of(text, {"goal", "Goal", "target"})) {
      refuse(record.line,
             {excerpt(field.name) + " calls this board a goal", "",
              give(Setting::pairs, "", "if starts and goals alternate"), Code::ambiguous});
    }
    attempt(record, [&] { require_no_say(field.name, text, record, options); });
    if (record.error && is_first) refuse(record.line, *record.error);
    if (record.error) return;
  }
}

}  // namespace tilebase
