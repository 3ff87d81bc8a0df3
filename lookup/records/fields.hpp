// Records that are named fields: the rows of a CSV file, and JSON objects.
#pragma once

#include <span>
#include <string>

#include "lookup/records/question.hpp"

namespace tilebase {

struct Field {
  std::string name;
  std::string value{};
  NameMatch match{};
  bool is_object = false;  // then the value is the name of a field inside it
};

// Null if no field has that role.
const Field* first_with(std::span<const Field> fields, Role role);

// Whether the text is a board of any shape, or a slip away from one.
bool holds_board(std::string_view text, const BoardStyle& style);

// Leaves at most one field in each role that is read, and makes the rest unknown. Throws InputError
// where that would be a guess, or if there is no board or nothing that is wanted.
void settle_roles(std::span<Field> fields, const ReadOptions& options);

// Those that were chosen for it, or else all that are named so.
std::vector<Field> student_fields(std::span<const Field> fields);

// Sets the record's group, if the options name one and the fields have it.
void note_group(std::span<const Field> fields, const ReadOptions& options, Record& record);

// Reads each field by its role. Throws InputError at a fault.
void read_fields(std::span<const Field> fields, Settings settings, const ReadOptions& options,
                 Record& record);

// For a file of answers that has no boards and no key.
[[noreturn]] void refuse_boardless();

// Makes a good record bad if a field that was not read would change its question. If it is the
// file's first, the others are likely the same, so that throws InputError.
void require_rest_idle(std::span<const Field> fields, const ReadOptions& options, bool is_first,
                       Record& record);

}  // namespace tilebase
