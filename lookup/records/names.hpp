// What a column, a JSON key or a label is for, going by its name.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

enum class Role : std::uint8_t {
  board,
  goal,
  answer,
  rules,
  shape,
  id,
  ignore,
  value,    // of a heuristic
  student,  // whose answer it is
  rows,
  cols,
  size,      // the shape, if it gives two sides; one number may as well count cells
  notation,  // of the answer
  unknown,
};

// Those that a user can assign.
inline constexpr std::array<std::string_view, 9> role_names{
    "board", "goal", "answer", "rules", "shape", "id", "ignore", "value", "student"};

inline std::string name_of(Role role) { return std::string(role_names[static_cast<int>(role)]); }

// Those that change what is asked.
inline constexpr std::array question_roles{Role::board, Role::goal, Role::rules,   Role::shape,
                                           Role::rows,  Role::cols, Role::notation};

// The user's word on one field.
struct FieldChoice {
  Role role;
  std::string name;          // or a column's number, from 1
  bool is_optional = false;  // another file has it, or may
};

// "goal=destination". Throws InputError if it is not of that form.
FieldChoice parse_field_choice(std::string_view text);

struct NameMatch {
  Role role = Role::unknown;
  int rank = 0;  // where several names have one role, the lowest is meant; the user's is -1

  bool is_chosen() const { return rank < 0; }
};

// Matches names, the user's choices first, and remembers which of those it has used.
class Names {
 public:
  explicit Names(std::vector<FieldChoice> choices) : choices_(std::move(choices)) {}

  // Case, underscores and a noun such as "state" do not matter: "Goal_State" is "goal".
  NameMatch match(std::string_view name, std::size_t column = 0);

  std::optional<FieldChoice> unused_choice() const;

 private:
  std::vector<FieldChoice> choices_;
  std::vector<bool> used_ = std::vector<bool>(choices_.size());
};

// In lower case, without numbers or a remark in brackets: "goalState 2 (hard)" is goal, state.
std::vector<std::string> words_in_name(std::string_view name);

bool name_has(std::string_view name, std::initializer_list<std::string_view> any_of_words);

// Without what a spreadsheet or a typist may change: case, full-width forms and outer spaces.
std::string plain_name(std::string_view name);

inline bool is_same_name(std::string_view one, std::string_view other) {
  return plain_name(one) == plain_name(other);
}

// Whether such a field says which board is meant, as "id" and "Question no." do.
bool names_question(std::string_view name);

// Whether it says whose answer this is, as "Student ID" and "model" do.
bool names_student(std::string_view name);

// Unlike "board" or "puzzle", such a name leads one to expect a goal.
bool is_name_of_start(std::string_view name);

// Throws InputError if the name says that its numbers are where each tile is.
void refuse_positions(std::string_view name);

}  // namespace tilebase
