// Boards in JSON objects: one a line, spread over lines, or in a list.
#include <nlohmann/json.hpp>
#include <set>

#include "lookup/records/fields.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

using Json = nlohmann::ordered_json;

// In one object. To keep their order, the parser compares each with all before it.
constexpr std::size_t max_keys = 10'000;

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

// Throws InputError if a key that we would read repeats, since the parser keeps only the last.
Json parsed_strictly(const std::string& text, const ReadOptions& options, Names& names) {
  std::vector<std::set<std::string>> keys;  // of each object that is open
  std::optional<std::string> repeated;      // the last key, if it does
  const auto watch = [&](int /*depth*/, Json::parse_event_t event, const Json& value) {
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key) {
      const bool is_new = keys.back().insert(value).second;
      repeated = is_new ? std::nullopt : std::optional(value.get<std::string>());
    }
    if (!keys.empty() && keys.back().size() > max_keys) {
      throw InputError({.cause = "an object is past the limit of " + counted(max_keys, "key"),
                        .code = Code::past_limit});
    }
    if (!repeated) return true;
    const Role role = names.match(*repeated).role;
    const bool is_read = role == options.wanted || role == Role::size ||
                         std::ranges::count(question_roles, role) > 0;
    if (is_read || event == Json::parse_event_t::object_start) {
      throw InputError("the key " + excerpt(*repeated) + " appears twice; keep one");
    }
    if (event != Json::parse_event_t::key) repeated.reset();
    return true;
  };
  return Json::parse(text, watch, false);
}

std::string python_as_json(std::string text) {
  for (const auto& [python, json] : {std::pair{"'", "\""}, {"(", "["}, {")", "]"}}) {
    replace_all(text, python, json);
  }
  for (const std::string word : {"True", "False"}) replace_all(text, word, lower_case(word));
  replace_all(text, "None", "null");
  Nesting nesting;  // the brackets are new
  for (const char c : text) nesting.closes(c);
  return text;
}

// A board in JSON is one of the ordinary forms, in a string or not.
std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

bool is_list_of_boards(const Json& value, const BoardStyle& style) {
  const std::string first = text_of(value.front());
  // "[[1,2,3,0],[5,6,7,4],...]" starts with a board too.
  return first.size() > 3 && Reading(first, style).is_whole() &&
         (value.size() == 1 || !Reading(text_of(value), with_any_alike(style)).is_near());
}

// Turns an object's members into fields, and so those of the objects inside it.
struct Members {
  void add(const Json& object, const std::string& prefix = "", int depth = 0) {
    for (const auto& [key, value] : object.items()) {
      // Further in, only a goal and rules are surely the question's own.
      NameMatch match = names.match(key);
      const bool is_own = prefix.empty() || match.is_chosen() || match.role == Role::goal ||
                          match.role == Role::rules;
      const std::string name = is_own ? key : prefix + key;
      if (!is_own) match = names.match(name);
      if (!match.is_chosen()) match.rank += 10'000 * depth;
      if (value.is_object()) {
        // These only wrap the question's own keys. Our graded records keep theirs under "columns".
        const bool wraps = match.role == Role::board || match.role == Role::shape ||
                           match.role == Role::size || match.role == Role::cols;
        add(value, wraps ? prefix : name.substr(0, 100) + ".", depth + 1);
      } else if (list == nullptr && match.role == Role::board && is_list_of_records(value)) {
        list = &value;
      } else if (!value.is_null() || (match.role == Role::answer && options.wanted)) {
        fields.push_back({name, {text_of(value)}, match});
      }
    }
  }

  bool is_list_of_records(const Json& value) const {
    return value.is_array() && !value.empty() &&
           (value.front().is_object() || is_list_of_boards(value, options.style));
  }

  const ReadOptions& options;
  Names& names;
  std::vector<Field> fields{};
  const Json* list = nullptr;  // of records that share the fields
};

class JsonRecords : public RecordSource {
 public:
  JsonRecords(LineReader& lines, const ReadOptions& options)
      : RecordSource(lines, options, Form::json) {}

  std::optional<Record> next() override {
    if (read_.empty()) {
      if (!skip_to_object()) return std::nullopt;
      Record whole{lines_.peek()->number};
      attempt(whole, [&] { read_object(as_utf8(take_object()), whole.line); });
      if (whole.error) return whole;
    }
    return take_first(read_);
  }

 private:
  void read_object(const std::string& text, std::uint64_t line) {
    Json object = parsed_strictly(text, options_, names_);
    if (!object.is_object()) object = parsed_strictly(python_as_json(text), options_, names_);
    if (!object.is_object()) {
      throw InputError(
          is_not(trimmed(text), "valid JSON", R"(write {"start":[[2,8,3],[1,0,4],[7,6,5]]})"));
    }
    Members shared{options_, names_};
    shared.add(object);
    const auto read = [&](Members& members, const Json& source) {
      Record& record = read_.emplace_back(Record{line});
      if (options_.wanted || options_.keeps_source) record.source = {source.dump()};
      attempt(record, [&] {
        settle_roles(members.fields, options_, notes);
        require_same_value_field(members.fields);
        read_fields(members.fields, options_, record);
      });
    };
    if (shared.list == nullptr) return read(shared, object);
    std::erase_if(shared.fields, [&](const Field& field) {
      return field.match.role == Role::unknown && cells_held(field.values, options_.style) == 0;
    });
    for (Field& field : shared.fields) field.match.rank += 100'000;  // a record's own come first
    for (const Json& item : *shared.list) {
      Members members = shared;
      members.add(item.is_object() ? item : Json{{"board", item}});
      read(members, item);
    }
  }

  // Where a record lacks its value, another of its numbers must not stand in.
  void require_same_value_field(std::span<const Field> fields) {
    for (const Field& field : fields) {
      if (field.match.role != Role::value || options_.wanted != Role::value) continue;
      if (value_name_.empty()) value_name_ = field.name;
      if (field.name == value_name_) continue;
      throw InputError(
          {"the value is under " + excerpt(field.name) + ", but was under " + excerpt(value_name_),
           "give every record the same key", give(Setting::field, "value=NAME"), Code::ambiguous});
    }
  }

  void next_line() {
    lines_.drop();
    column_ = 0;
  }

  bool skip_to_object() {
    for (; lines_.peek() != nullptr; next_line()) {
      if (is_comment(lines_.peek()->text)) continue;
      column_ = lines_.peek()->text.find_first_not_of(" \t[],", column_);
      if (column_ != std::string::npos || !lines_.peek()->fault.empty()) return true;
    }
    return false;
  }

  // An object that is never closed ends where a line opens the next, and other text with its line.
  std::string take_object() {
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

  std::string value_name_;
  std::size_t column_ = 0;   // how much of the first line is taken
  std::deque<Record> read_;  // an object may hold a list of them
};

}  // namespace

bool opens_json(const Lines& sample) {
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

std::unique_ptr<RecordSource> json_records(LineReader& lines, const ReadOptions& options) {
  return std::make_unique<JsonRecords>(lines, options);
}

}  // namespace tilebase
