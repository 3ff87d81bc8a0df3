// What tilebase has to say when it cannot go on, as data that each front end words in its own
// terms.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

// Something that a caller can choose: an option of a program, or a keyword in Python.
enum class Setting : std::uint8_t {
  // Of a question.
  shape,
  goal,
  rules,
  moves,
  time_limit,
  tables,
  table,
  // Of reading a file.
  pairs,
  field,
  blank,
  column_major,
  input,
  key,
  // Of making, checking and analysing tables.
  layout,
  patterns,
  whole,
  count_only,
  plan,
  ranks,
  checkpoint_dir,
  memory,
  scratch,
  max_depth,
  sample,
  allow_fewer,
};

// "time_limit"
std::string_view name_of(Setting setting);

struct Choice {
  Setting setting;
  std::string value{};  // empty for a switch, and in capitals if the caller must fill it in
};

// What the caller could do differently. With no choices, there is nothing.
struct Remedy {
  enum class Action : std::uint8_t {
    give,        // ask again with these choices
    leave_out,   // or without them
    make_table,  // first generate with them
  };

  Action action = Action::give;
  std::vector<Choice> choices{};
  std::string purpose{};  // "if that is the goal"
};

Remedy give(Setting setting, std::string value = "", std::string purpose = "");
Remedy leave_out(Setting setting);

// What went wrong, for a caller that acts on it. The class of an error is its broader kind.
enum class Code : std::uint8_t {
  other,
  ambiguous,      // the input has more than one reading
  past_limit,     // of size, length or depth
  damaged_table,  // or wrong, or of a newer version
  missing_table,
  no_room,  // in memory or on disk
  failed_io,
  out_of_time,
  interrupted,
};

// An error or a note.
struct Message {
  std::string cause;
  std::string advice{};  // a remedy that reads the same in every front end
  Remedy remedy{};
  Code code = Code::other;
  std::uint64_t line = 0;  // of the input, from 1; 0 if it is about no one line
};

// A front end's words for a remedy, which start with a verb; empty if it cannot offer it.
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

// There is no table, and a search reached its limit.
struct OutOfReach : Error {
  using Error::Error;

  // What it had shown of the start's distance.
  int lower_bound = 0;
  std::optional<int> upper_bound{};  // if it had found a path
};

// The caller asked a long job to stop.
struct Interrupted : Error {
  Interrupted() : Error(Message{.cause = "interrupted", .code = Code::interrupted}) {}
};

}  // namespace tilebase
