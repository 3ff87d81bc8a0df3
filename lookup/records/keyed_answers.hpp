// Answers that name their board by its id in a key, and who has answered what.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lookup/records/answer_key.hpp"
#include "lookup/records/fields.hpp"

namespace tilebase {

// An answer that a student did not give.
struct MissingAnswer {
  Record record;              // with no source
  std::vector<Field> fields;  // the student's, the id, and an empty answer
};

// A student is whoever answers: all the records that agree in the fields which name one.
class KeyedAnswers {
 public:
  // The options must have a key, and outlive it.
  explicit KeyedAnswers(const ReadOptions& options) : options_(options), key_(*options.key) {}

  // Gives the id and the student their roles, and then settles the others. The first fields that
  // it sees decide which those two are. Throws InputError as settle_roles does.
  void settle(std::span<Field> fields);

  // Reads settled fields, and adds the key's question. Throws InputError if the id is unknown, or
  // the student has answered it before. In a row that has every answer of one student, the fields
  // need not name one.
  void read(std::span<const Field> fields, bool row_is_student, Record& record);

  // Once all are read: each id that a student left out, in turn.
  std::optional<MissingAnswer> next_missing();

 private:
  struct Student {
    std::vector<Field> fields;
    std::uint64_t first_line;
    GroupValues group;                             // empty unless all of the answers agree in it
    std::map<std::size_t, std::uint64_t> lines{};  // of the answer to each place in the key
  };

  void choose_names(std::span<const Field> fields);
  Student& student_of(std::span<const Field> fields, bool row_is_student, const Record& record);

  const ReadOptions& options_;
  const AnswerKey& key_;
  std::optional<std::string> id_name_;
  std::string answer_name_;
  std::vector<std::string> student_names_;
  std::vector<Student> students_;
  std::map<std::string, std::size_t> place_of_student_;
  std::size_t pairs_passed_ = 0;  // of a student and an id, by next_missing
};

}  // namespace tilebase
