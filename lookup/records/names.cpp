#include "lookup/records/names.hpp"

#include <algorithm>
#include <utility>

#include "lookup/text/characters.hpp"
#include "tilebase/lookup/error.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {
namespace {

// Each role's names, the likeliest first.
constexpr std::array<std::pair<Role, std::string_view>, 11> known_names{{
    {Role::board,
     " board start initial tiles state puzzle boards puzzles position scramble starting init "
     "scrambled 棋盘 初始状态 状态 初始 起始状态 "},
    {Role::goal, " lockedgoal goal target end final 目标 目标状态 "},
    {Role::answer,
     " answer answers 答案 solution moves path 解 解答 步骤 response reply submission attempt "
     "guess actions prediction completion output "},
    {Role::value, " value h heuristic "},
    {Role::rules, " rules "},
    {Role::shape, " shape "},
    {Role::rows, " rows height nrows "},
    {Role::cols, " cols columns width ncols "},
    {Role::size, " size dimensions dims n "},
    {Role::notation, " notation convention "},
    {Role::id, " id index unnamed name student grade group section better "},
}};

NameMatch match_word(const std::string& word) {
  const std::string spaced = " " + word + " ";
  for (const auto& [role, names] : known_names) {
    if (contains(names, spaced)) return {role, static_cast<int>(names.find(spaced))};
  }
  return {};
}

// A word that adds nothing beside another.
bool is_filler(std::string_view word) {
  return is_one_of(
      word,
      {"the", "is", "state", "board", "position", "pos", "puzzle", "tiles", "grid", "configuration",
       "config", "layout", "arrangement", "matrix", "node",
       // of declarations
       "int", "const", "static", "auto", "let", "var", "val", "std", "vector", "array", "list"});
}

NameMatch match_words(std::vector<std::string> words) {
  constexpr int with_more_words = 1000;
  if (words.empty()) return {};
  // Our own output repeats the moves under these.
  if (is_one_of(words.back(), {"graded", "shorter"})) return {Role::ignore};
  if (words == std::vector<std::string>{"locked", "goal"}) return match_word("lockedgoal");
  if (words.size() == 1) return match_word(words.front());
  if (match_word(words.back()).role == Role::answer || words.front() == "path") {
    return {Role::answer, with_more_words};
  }
  const NameMatch first = match_word(words.front());
  const NameMatch last = match_word(words.back());
  if (is_one_of(words.back(), {"id", "name"})) return {Role::id, with_more_words};
  const bool counts = is_one_of(words.front(), {"n", "num", "number"});
  if (counts && (last.role == Role::rows || last.role == Role::cols)) return last;
  std::erase_if(words, is_filler);
  if (words.empty()) return first.role == Role::unknown ? last : first;
  return words.size() == 1 ? match_word(words.front()) : NameMatch{};
}

}  // namespace

FieldChoice parse_field_choice(std::string_view text) {
  const std::size_t sign = text.find('=');
  if (sign >= text.size() - 1 || text.empty()) {
    throw InputError(is_not(text, "a field", "write ROLE=NAME, as in goal=destination"));
  }
  return {choice_of<Role>("the role of a field", text.substr(0, sign), role_names),
          std::string(trimmed(text.substr(sign + 1)))};
}

NameMatch Names::match(std::string_view name, std::size_t column) {
  if (name.empty() && column == 0) return {};
  for (std::size_t at = choices_.size(); at-- > 0;) {
    const std::string wanted = plain_name(choices_[at].name);
    const bool by_number = column > 0 && wanted == std::to_string(column);
    if (by_number || ((column == 0 || !has_only(wanted, digits)) && wanted == plain_name(name))) {
      used_[at] = true;
      return {choices_[at].role, -1};
    }
  }
  return match_words(words_in_name(name));
}

std::optional<FieldChoice> Names::unused_choice() const {
  for (std::size_t at = 0; at < choices_.size(); ++at) {
    if (!used_[at] && !choices_[at].is_optional) return choices_[at];
  }
  return std::nullopt;
}

std::vector<std::string> words_in_name(std::string_view name) {
  if (name.empty()) return {};
  std::string spaced;
  int depth = 0;
  for (const char c : folded(name.substr(0, 200))) {
    depth += has_any("([<", {&c, 1}) ? 1 : 0;
    const bool is_remark = depth > 0;
    depth -= is_remark && has_any(")]>", {&c, 1}) ? 1 : 0;
    if (is_remark) continue;
    if (is_letter(c) && c < 'a' && !spaced.empty() && spaced.back() >= 'a') spaced += ' ';
    spaced += c;
  }
  spaced = lower_case(spaced);
  for (const std::string noun : {"state", "board"}) replace_all(spaced, noun, " " + noun);
  const std::vector<std::string_view> words = split(spaced, " \t\r\n_-.,;:*#%/\"0123456789");
  return {words.begin(), words.end()};
}

bool name_has(std::string_view name, std::initializer_list<std::string_view> any_of_words) {
  const auto is_listed = [&](const std::string& word) { return is_one_of(word, any_of_words); };
  return std::ranges::any_of(words_in_name(name), is_listed);
}

std::string plain_name(std::string_view name) { return lower_case(trimmed(folded(name))); }

bool names_question(std::string_view name) {
  const auto is_listed = [](const std::string& word) {
    return is_one_of(word, {"id", "question", "q", "qid", "problem", "puzzle", "board", "item",
                            "task", "number", "num", "no", "nr", "题号", "题目", "编号"});
  };
  const std::vector<std::string> words = words_in_name(name);
  return !words.empty() && !has_any(name, digits) && std::ranges::all_of(words, is_listed);
}

bool names_student(std::string_view name) {
  std::vector<std::string> words = words_in_name(name);
  std::erase_if(words, [](const std::string& word) {
    return is_one_of(word, {"id", "number", "no", "first", "last", "full", "given", "family",
                            "your", "what", "is", "e", "address"});
  });
  const auto is_listed = [](const std::string& word) {
    return is_one_of(
        word, {"student", "student's", "pupil", "name", "name?", "surname", "email", "mail", "user",
               "username", "login", "team", "respondent", "model", "姓名", "学号", "学生"});
  };
  return !words.empty() && std::ranges::all_of(words, is_listed);
}

bool is_name_of_start(std::string_view name) {
  return name_has(name, {"start", "starting", "initial", "init", "初始", "初始状态", "起始状态"});
}

void refuse_positions(std::string_view name) {
  const std::vector<std::string> words = words_in_name(name);
  const bool says_place =
      name_has(name, {"position", "positions", "pos", "location", "locations", "indices", "where"});
  // "Starting position" is a board, and so is "the tile at each position".
  const bool of_tiles = name_has(name, {"tile", "tiles"}) || (says_place && words.back() == "of") ||
                        (words.size() == 1 && words.front().size() > 3 && words[0].ends_with('s'));
  if (says_place && of_tiles && !name_has(name, {"at", "in", "by", "puzzle"})) {
    throw InputError({"the numbers under " + excerpt(name) + " are positions of tiles",
                      "list the tile in each cell instead, row by row",
                      give(Setting::field, "board=" + std::string(name), "if they are tiles")});
  }
}

}  // namespace tilebase
