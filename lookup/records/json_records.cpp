#include "lookup/records/json_records.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "lookup/records/fields.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

using Json = nlohmann::ordered_json;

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
    if ((c == '{' || c == '[') && ++depth_ > max_nesting) throw InputError(nested_too_deep());
    return (c == '}' || c == ']') && --depth_ == 0;
  }

 private:
  int depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

// A Python dict is taken too.
Json parsed(std::string text, std::set<std::string>& repeated_keys) {
  std::vector<std::set<std::string>> keys;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (event == Json::parse_event_t::object_start) keys.resize(depth), keys.resize(depth + 1);
    if (event == Json::parse_event_t::key && !keys[depth - 1].insert(value).second) {
      repeated_keys.insert(value);
    }
    return true;
  };
  if (Json strict = Json::parse(text, watch, false); strict.is_object()) return strict;
  text = as_utf8(text);
  if (Json lenient = Json::parse(text, watch, false); lenient.is_object()) return lenient;
  for (const auto& [python, json] : {std::pair{"'", "\""},
                                     {"(", "["},
                                     {")", "]"},
                                     {"None", "null"},
                                     {"True", "true"},
                                     {"False", "false"}}) {
    replace_all(text, python, json);
  }
  Nesting nesting;  // the brackets are new
  for (const char c : text) nesting.closes(c);
  return Json::parse(text, watch, false);
}

// A board in JSON is one of the ordinary forms, in a string or not.
std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

bool is_list_of_records(const Json& value, const BoardStyle& style) {
  return value.is_array() && !value.empty() &&
         (value.front().is_object() ||
          (text_of(value.front()).size() > 3 && Reading(text_of(value.front()), style).is_whole() &&
           !Reading(text_of(value), style).is_near()) ||
          (value.size() == 1 && Reading(text_of(value.front()), style).is_whole()));
}

// Turns an object's members into fields, and so those of the objects inside it.
struct Members {
  void add(const Json& object, const std::string& prefix = "", int depth = 0) {
    for (const auto& [key, value] : object.items()) {
      // Further in, only a goal and rules are surely the question's own.
      NameMatch match = names.match(key);
      const bool own =
          prefix.empty() || match.rank < 0 || match.role == Role::goal || match.role == Role::rules;
      if (!own) match = names.match(prefix + key);
      if (match.rank >= 0) match.rank += 10'000 * depth;
      const std::string name = own ? key : prefix + key;
      if (value.is_object()) {
        add(value, match.role == Role::board || match.role == Role::shape ? prefix : name + ".",
            depth + 1);
      } else if (list == nullptr && (match.role == Role::board || name == "puzzles") &&
                 is_list_of_records(value, options.style)) {
        list = &value;
      } else if (!value.is_null() || (match.role == Role::answer && options.wanted)) {
        fields.insert(fields.end(), repeated.contains(key) ? 2 : 1,
                      {name, {text_of(value)}, match});
      }
    }
  }

  const ReadOptions& options;
  Names& names;
  const std::set<std::string>& repeated;
  std::vector<Field> fields{};
  const Json* list = nullptr;  // of records that share the fields
};

}  // namespace

JsonRecords::JsonRecords(LineReader& lines, const ReadOptions& options)
    : RecordSource(options), lines_(lines) {
  options_.form = Form::json;
}

bool JsonRecords::opens(const Lines& sample) {
  std::string start;
  for (const Line& line : sample) {
    if (is_comment(line.text)) continue;
    for (const char c : line.text) {
      if (is_space(c) || (c == '[' && start.empty())) continue;
      start += c == '\'' ? '"' : c;
      // A key has a colon after it, where {"x","1",...} is a board.
      if (start.size() <= 2 && !std::string_view("{\"").starts_with(start)) return false;
      if (start.size() > 3 && start.end()[-2] == '"') return c == ':';
    }
  }
  return false;
}

std::optional<Record> JsonRecords::next() {
  if (read_.empty()) {
    if (!skip_to_object()) return std::nullopt;
    Record whole{lines_.peek()->number};
    attempt(whole, [&] { read_object(take_object(), whole.line); });
    if (whole.error) return whole;
  }
  Record record = std::move(read_.front());
  read_.pop_front();
  return record;
}

void JsonRecords::read_object(const std::string& text, std::uint64_t line) {
  std::set<std::string> repeated;
  const Json object = parsed(text, repeated);
  if (!object.is_object()) {
    throw InputError(
        is_not(trimmed(text), "valid JSON", R"(write {"start":[[2,8,3],[1,0,4],[7,6,5]]})"));
  }
  Members shared{options_, names_, repeated};
  shared.add(object);
  const auto read = [&](Members& members, const Json& source) {
    Record& record = read_.emplace_back(Record{line});
    if (options_.wanted) record.source = {source.dump()};
    attempt(record, [&] {
      settle_roles(members.fields, options_, notes);
      read_fields(members.fields, options_, record);
    });
  };
  if (shared.list == nullptr) return read(shared, object);
  for (Field& field : shared.fields) field.match.rank += 100'000;  // a record's own come first
  for (const Json& item : *shared.list) {
    Members members = shared;
    members.add(item.is_object() ? item : Json{{"board", item}});
    read(members, item);
  }
}

void JsonRecords::next_line() {
  lines_.drop();
  column_ = 0;
}

bool JsonRecords::skip_to_object() {
  for (; lines_.peek() != nullptr; next_line()) {
    if (is_comment(lines_.peek()->text)) continue;
    column_ = lines_.peek()->text.find_first_not_of(" \t[],", column_);
    if (column_ != std::string::npos || !lines_.peek()->fault.empty()) return true;
  }
  return false;
}

// An object that is never closed ends where a line opens the next, and other text with its line.
std::string JsonRecords::take_object() {
  std::string text;
  Nesting nesting;
  try {
    while (const Line* line = lines_.peek()) {
      if (!text.empty() && line->text.starts_with('{')) break;
      if (!line->fault.empty()) throw InputError(line->fault);
      if (text.size() > lines_.max_line_bytes())
        throw InputError(too_long(lines_.max_line_bytes()));
      while (column_ < line->text.size()) {
        text += line->text[column_++];
        if (text.front() == '{' && nesting.closes(text.back())) return text;
      }
      // One line that opens and fills an object was meant to close it.
      const bool whole_line = !contains(text, "\n") && text.ends_with('}');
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
