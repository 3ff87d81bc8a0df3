// What tilebase has to say when it cannot go on, as data that each front end words in its own terms.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

// Something that a caller can choose: an option of a program, or a keyword in Python.
enum class Setting : std::uint8_t { shape, goal, rules, moves, pairs, field, blank, input };

inline constexpr std::array<std::string_view, 8> setting_names{
    "shape", "goal", "rules", "moves", "pairs", "field", "blank", "input"};
constexpr std::string_view name_of(Setting setting) {
  return setting_names[static_cast<int>(setting)];
}

struct Choice {
  Setting setting;
  std::string value{};  // empty for a switch, and in capitals if the caller must fill it in
};

// What the caller could do differently. With no choices, there is nothing.
struct Remedy {
  std::vector<Choice> choices{};
  std::string purpose{};  // "to read it as the goal"
};

inline Remedy give(Setting setting, std::string value = "", std::string purpose = "") {
  return {{{setting, std::move(value)}}, std::move(purpose)};
}

// What went wrong, for a caller that acts on it.
enum class Code : std::uint8_t {
  other,
  ambiguous,  // the input has more than one reading
};

// An error or a note.
struct Message {
  std::string cause;
  std::string advice{};  // a remedy that reads the same in every front end
  Remedy remedy{};
  Code code = Code::other;
};

// A front end's words for a remedy, such as "give --shape 3x3"; empty if it cannot offer it.
using Wording = std::string (*)(const Remedy&);

// "give the option shape 3x3", for a caller with no words of its own.
std::string in_plain_words(const Remedy& remedy);

// One line: the cause, and then what to do.
std::string to_string(const Message& message, Wording wording = in_plain_words);

class Error : public std::runtime_error {
 public:
  explicit Error(Message message);
  explicit Error(const std::string& text) : Error(Message{text}) {}

  const Message& message() const { return *message_; }

 private:
  std::shared_ptr<const Message> message_;  // shared, since copying an exception must not throw
};

// A board, a move, an option or a request that makes no sense or is past a stated limit.
struct InputError : Error {
  using Error::Error;
};

// A table that is missing, damaged, foreign or wrong.
struct TableError : Error {
  using Error::Error;
};

// Too little memory or disk, or a failed read or write.
struct SystemError : Error {
  using Error::Error;
};

// The caller asked a long job to stop.
struct Interrupted : Error {
  Interrupted() : Error("interrupted") {}
};

}  // namespace tilebase
