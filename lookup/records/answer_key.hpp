// A file of boards that other files refer to by id.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "lookup/records/record.hpp"

namespace tilebase {

class AnswerKey {
 public:
  // Each record must be good, and have its id as its label. Throws InputError if an id repeats.
  AnswerKey(std::vector<Record> records, std::vector<std::string> column_names);

  std::span<const Record> records() const { return records_; }
  bool has_column(std::string_view name) const;

  // The place of that id. Where no id is written just so, case does not matter, and Q1, 01 and
  // "Question 1" are all 1.
  std::optional<std::size_t> find(std::string_view id) const;

  // Of an id in a column's header.
  struct Mention {
    std::optional<std::size_t> place;  // nothing if it is only numbered as the key's ids are
    bool is_bare_number = false;       // and so may be a form's own numbering

    bool operator==(const Mention&) const = default;
  };

  // Each once. The header may have the question's text too: "2. Solve this board [Q1]".
  std::vector<Mention> mentions_in(std::string_view header) const;

 private:
  std::optional<Mention> take_mention(std::string_view& text) const;

  std::vector<Record> records_;
  std::vector<std::string> column_names_;
  std::map<std::string, std::size_t, std::less<>> exact_;
  std::multimap<std::string, std::size_t> loose_;
  std::set<std::string> stems_{""};  // of the loose ids, without their numbers
};

}  // namespace tilebase
