#include "tilebase/lookup/text/json_records.hpp"

#include <nlohmann/json.hpp>

#include "tilebase/lookup/text/board_reader.hpp"
#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/csv.hpp"
#include "tilebase/lookup/text/records.hpp"

namespace tilebase {
namespace {

using nlohmann::json;

// A board in JSON is one of the ordinary forms, in a string or not.
std::string text_of(const json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::optional<Shape> shape_in(const json& object, std::optional<Shape> given) {
  const auto shape = object.find("shape");
  if (shape == object.end()) return given;
  const bool pair = shape->is_array() && shape->size() == 2;
  return parse_shape(pair ? text_of(shape->front()) + "x" + text_of(shape->back())
                          : text_of(*shape));
}

// Follows the brackets of JSON text, one character at a time.
class Nesting {
 public:
  // True if the character closes the outermost.
  bool closes(char c) {
    if (in_string_) {
      in_string_ = escaped_ || c != '"';
      escaped_ = !escaped_ && c == '\\';
      return false;
    }
    in_string_ = c == '"';
    if ((c == '{' || c == '[') && ++depth_ > max_nesting) throw_nested_too_deep();
    return (c == '}' || c == ']') && --depth_ == 0;
  }

 private:
  int depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

// A Python dict is taken too.
json parsed(std::string text) {
  if (json strict = json::parse(text, nullptr, false); strict.is_object()) return strict;
  for (char& c : text) {
    const std::size_t at = std::string_view("'()").find(c);
    if (at != std::string_view::npos) c = "\"[]"[at];
  }
  for (std::size_t at = 0; (at = text.find("None", at)) != std::string::npos;) {
    text.replace(at, 4, "null");
  }
  Nesting nesting;  // the brackets are new
  for (const char c : text) nesting.closes(c);
  return json::parse(text, nullptr, false);
}

void read_object(const std::string& text, std::optional<Shape> shape, Record& record) {
  const json object = parsed(text);
  if (!object.is_object()) {
    throw InputError(excerpt(trimmed(text)) +
                     R"( is not valid JSON; write {"start":[[2,8,3],[1,0,4],[7,6,5]]})");
  }
  CsvCells keys;
  for (const auto& item : object.items()) {
    if (!item.value().is_null()) keys.push_back(item.key());
  }
  const std::optional<std::size_t> start_key = find_column(keys, Label::start);
  if (!start_key) throw InputError(R"(the object has no board; give it under "start")");
  shape = shape_in(object, shape);
  Board start = parse_board(text_of(object[keys[*start_key]]), shape);
  if (const auto goal_key = find_column(keys, Label::goal)) {
    record.goal = parse_goal(text_of(object[keys[*goal_key]]), shape, start.shape());
  }
  record.start = std::move(start);
}

}  // namespace

bool JsonRecords::comes_next(LineReader& lines) {
  std::string start;
  for (std::size_t ahead = 0; ahead < 8 && lines.peek(ahead) != nullptr; ++ahead) {
    if (is_comment(lines.peek(ahead)->text)) continue;
    for (const char c : lines.peek(ahead)->text) {
      if (is_space(c) || (c == '[' && start.empty())) continue;
      start += c == '\'' ? '"' : c;
      // Two letters of a key, since {"x","1",...} is a board.
      if (start.size() > 2 ? !is_letter(c) : !std::string_view("{\"").starts_with(start)) {
        return false;
      }
      if (start.size() == 4) return true;
    }
  }
  return false;
}

std::optional<Record> JsonRecords::next() {
  if (!skip_to_object()) return std::nullopt;
  Record record{lines_.peek()->number};
  try {
    read_object(take_object(), shape_, record);
  } catch (const InputError& error) {
    record.error = error.what();
  }
  return record;
}

void JsonRecords::next_line() {
  lines_.drop();
  column_ = 0;
}

bool JsonRecords::skip_to_object() {
  for (; lines_.peek() != nullptr; next_line()) {
    if (is_comment(lines_.peek()->text)) continue;
    column_ = lines_.peek()->text.find_first_not_of(" \t[],", column_);
    if (column_ != std::string::npos || lines_.peek()->too_long) return true;
  }
  return false;
}

// An object that is never closed ends where a line opens the next, and other text with its line.
std::string JsonRecords::take_object() {
  std::string text;
  Nesting nesting;
  try {
    while (const Line* line = lines_.peek()) {
      if (line->too_long || text.size() > max_record_bytes) throw InputError(record_too_long());
      if (!text.empty() && line->text.starts_with('{')) break;
      while (column_ < line->text.size()) {
        text += line->text[column_++];
        if (text.front() == '{' && nesting.closes(text.back())) return text;
      }
      // One line that opens and fills an object was meant to close it.
      const bool whole_line = text.find('\n') == std::string::npos && text.ends_with('}');
      text += '\n';
      next_line();
      if (whole_line || text.front() != '{') break;
    }
  } catch (const InputError&) {
    next_line();
    throw;
  }
  return text;
}

}  // namespace tilebase
