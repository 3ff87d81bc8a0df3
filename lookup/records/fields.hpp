// Records that are named fields: a sheet's rows, and JSON objects.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lookup/records/record.hpp"

namespace tilebase {

struct Field {
  std::string name;
  std::vector<std::string> values;  // in the first records; the first is the record in hand
  NameMatch match{};
};

// Null if no field has that role.
const Field* first_with(std::span<const Field> fields, Role role);

// The cells of the largest board among the values, even a faulty one; 0 if there is none.
std::size_t cells_held(std::span<const std::string> values, const BoardStyle& style);

// Leaves at most one field in each role that is read, and makes the rest unknown. Throws InputError
// where that would be a guess, or if there is no board or nothing that is wanted.
void settle_roles(std::span<Field> fields, const ReadOptions& options, std::vector<Message>& notes);

// Reads each field's first value by its role. Throws InputError at a fault.
void read_fields(std::span<const Field> fields, const ReadOptions& options, Record& record);

// Whether the field gives the rules, or some sides of the board; and for one that does, its effect.
bool is_setting(Role role, std::string_view text);
void read_setting(Role role, std::string_view text, BoardStyle& style, std::optional<Rules>& rules);

}  // namespace tilebase
