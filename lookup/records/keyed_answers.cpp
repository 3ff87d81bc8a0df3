#include "lookup/records/keyed_answers.hpp"

#include <algorithm>

#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

constexpr NameMatch chosen_as(Role role) { return {role, -1}; }

template <class Test>
std::vector<std::string> names_where(std::span<const Field> fields, const Test& test) {
  std::vector<std::string> names;
  for (const Field& field : fields) {
    if (test(field)) names.push_back(field.name);
  }
  return names;
}

std::vector<std::string> names_chosen_as(Role role, std::span<const Field> fields) {
  return names_where(fields, [&](const Field& field) {
    return field.match.is_chosen() && field.match.role == role;
  });
}

std::string name_of_id(std::span<const Field> fields, const AnswerKey& key) {
  const auto is_named = [](const Field& field) {
    return !field.match.is_chosen() && names_question(field.name);
  };
  const auto holds_id = [&](const Field& field) { return key.find(field.value).has_value(); };
  std::vector<std::string> names = names_chosen_as(Role::id, fields);
  if (names.empty())
    names = names_where(fields, [&](const Field& one) { return is_named(one) && holds_id(one); });
  if (names.empty()) names = names_where(fields, is_named);
  if (names.empty()) {
    // A number could as well be the student's.
    names = names_where(fields, [&](const Field& field) {
      return !field.match.is_chosen() && holds_id(field) &&
             (!has_only(trimmed(field.value), digits) || key.has_column(field.name));
    });
  }
  if (names.size() == 1) return names.front();
  throw InputError(
      {names.empty()
           ? "no field is named id, and no column is headed by an id such as  " +
                 excerpt(key.records().front().label)
           : excerpt(names[0]) + " and " + excerpt(names[1]) + " could each be the id of the board",
       "", give(Setting::field, "id=NAME"), Code::ambiguous});
}

// What the answer's own fields say of its question must be what the key says.
void add_question(const Record& question, Record& record) {
  const Board& start = question.start.value();
  const bool goal_differs = record.goal && question.goal &&
                            goal_for(*record.goal, start) != goal_for(*question.goal, start);
  if ((record.start && record.start != question.start) || goal_differs ||
      (record.rules && question.rules && record.rules != question.rules)) {
    throw InputError({"the key has another board, goal or rules for " + excerpt(question.label),
                      "correct one of them"});
  }
  record.start = question.start;
  if (!record.goal) record.goal = question.goal;
  if (!record.rules) record.rules = question.rules;
}

}  // namespace

void KeyedAnswers::choose_names(std::span<const Field> fields) {
  id_name_ = name_of_id(fields, key_);
  student_names_ =
      names_where(student_fields(fields), [&](const Field& one) { return one.name != id_name_; });
}

void KeyedAnswers::settle(std::span<Field> fields) {
  if (!id_name_) choose_names(fields);
  for (Field& field : fields) {
    if (field.name == id_name_) {
      field.match = chosen_as(Role::id);
    } else if (is_one_of(field.name, student_names_)) {
      field.match = chosen_as(Role::student);
    } else if (field.match.role == Role::board && !holds_board(field.value, options_.style)) {
      field.match = {};
    }
  }
  settle_roles(fields, options_);
  answer_name_ = first_with(fields, Role::answer)->name;
}

KeyedAnswers::Student& KeyedAnswers::student_of(std::span<const Field> fields, bool row_is_student,
                                                const Record& record) {
  std::vector<Field> own;
  std::string name;
  for (const Field& field : fields) {
    if (field.match.role != Role::student) continue;
    own.push_back(field);
    name += plain_name(field.value) + '\n';
  }
  if (row_is_student && trimmed(name).empty()) name = "\t" + std::to_string(record.line);
  const auto [place, is_new] = place_of_student_.emplace(name, students_.size());
  if (is_new) students_.push_back({std::move(own), record.line, record.group});
  Student& student = students_[place->second];
  if (student.group != record.group) student.group.clear();
  return student;
}

void KeyedAnswers::read(std::span<const Field> fields, bool row_is_student, Record& record) {
  const auto field = std::ranges::find(fields, id_name_.value(), &Field::name);
  const std::string_view id = field == fields.end() ? "" : trimmed(field->value);
  const std::optional<std::size_t> place = key_.find(id);
  if (id.empty()) throw InputError({"this answer has no " + excerpt(*id_name_), "fill it in"});
  if (!place)
    throw InputError({"the key has no id " + excerpt(id), "correct it, or add that board"});
  const Record& question = key_.records()[*place];
  Student& student = student_of(fields, row_is_student, record);
  if (record.group.empty()) record.group = question.group;
  if (const auto [earlier, is_new] = student.lines.emplace(*place, record.line); !is_new) {
    const bool is_named = !student.fields.empty();
    throw InputError(
        {"the id " + excerpt(id) + " is repeated" +
             (is_named ? " for " + excerpt(student.fields.front().value) : "") + " from line " +
             std::to_string(earlier->second),
         "remove one of the two answers",
         give(Setting::field, "student=NAME", "if that field tells their authors apart")});
  }
  Settings settings{options_.style};
  settings.style.usual_shape = question.start.value().shape();
  read_fields(fields, std::move(settings), options_, record);
  add_question(question, record);
}

std::optional<MissingAnswer> KeyedAnswers::next_missing() {
  const std::size_t ids = key_.records().size();
  while (pairs_passed_ / ids < students_.size()) {
    const Student& student = students_[pairs_passed_ / ids];
    const std::size_t place = pairs_passed_++ % ids;
    if (student.lines.contains(place)) continue;
    const Record& question = key_.records()[place];
    MissingAnswer missing{{.line = student.first_line}, student.fields};
    add_question(question, missing.record);
    missing.record.wanted = "null";  // since an empty path would solve a board that is its goal
    missing.fields.push_back({id_name_.value(), question.label});
    missing.fields.push_back({answer_name_});
    note_group(missing.fields, options_, missing.record);
    if (missing.record.group.empty())
      missing.record.group = question.group.empty() ? student.group : question.group;
    return missing;
  }
  return std::nullopt;
}

}  // namespace tilebase
