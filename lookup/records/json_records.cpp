// The rule `json` of the grammar in docs/boards.md: objects one a line, spread over lines, or in a
// list.
#include <algorithm>
#include <deque>
#include <utility>

#include "lookup/records/json_text.hpp"
#include "lookup/records/keyed_answers.hpp"
#include "lookup/records/sources.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/json.hpp"

namespace tilebase {
namespace {

using Kind = JsonMember::Kind;

// Turns an object's members into fields, and so those of the objects inside it.
struct Flattened {
  void add(std::vector<JsonMember> members, const std::string& prefix = "", int depth = 0) {
    for (JsonMember& member : members) {
      // Further in, only a goal and rules are surely the question's own.
      NameMatch match = names.match(member.key);
      const bool is_own = prefix.empty() || match.is_chosen() || match.role == Role::goal ||
                          match.role == Role::rules;
      const std::string name = is_own ? member.key : prefix + member.key;
      if (!is_own) match = names.match(name);
      if (!match.is_chosen()) match.rank += 10'000 * depth;
      if (match.role == Role::ignore) continue;
      if (member.kind == Kind::object) {
        const std::size_t first = fields.size();
        add_inner(std::move(member), name, match.role, prefix, depth + 1);
        if (match.role == Role::answer && options.wanted == Role::answer)
          stand_for_answer({name, "", match, true}, first);
      } else if (match.role == Role::board && holds_records(member)) {
        if (!records.empty())
          throw InputError(excerpt(name) + " is a second list of boards; keep one");
        records = members_of(std::move(member.text));
      } else if (member.kind != Kind::null || match.role == Role::goal) {
        fields.push_back({name, std::move(member.text), match});
      } else if (match.role == Role::answer) {
        fields.push_back({name, "null", match});
      }
    }
  }

  void add_inner(JsonMember object, const std::string& name, Role role, const std::string& prefix,
                 int depth) {
    std::vector<JsonMember> members = members_of(std::move(object.text));
    if (object.key == "columns") {  // a graded record's input, whose question it has spelled out
      std::erase_if(members,
                    [&](auto& one) { return names.match(one.key).role != options.wanted; });
    }
    const bool only_wraps =
        role == Role::board || role == Role::shape || role == Role::size || role == Role::cols;
    add(std::move(members), only_wraps ? prefix : name.substr(0, 100) + ".", depth);
  }

  // An object that is named for the answer leaves that role to a field inside it, from `first` on.
  // If none has it, the object stays, so that no other field is graded in its place.
  void stand_for_answer(Field object, std::size_t first) {
    const std::span<Field> inner = std::span(fields).subspan(first);
    for (Field& field : inner) {
      if (field.match.role == Role::answer && object.match.is_chosen()) field.match = object.match;
    }
    if (first_with(inner, Role::answer) != nullptr) return;
    const auto text = std::ranges::find_if(inner, [](const Field& field) {
      return field.name.ends_with(".text") || field.name.ends_with(".content");
    });
    object.value = text != inner.end() ? text->name
                   : inner.empty()     ? object.name + ".NAME"
                                       : inner.front().name;
    fields.push_back(std::move(object));
  }

  // "[[1,2,3,0],[5,6,7,4],...]" starts with a board too.
  bool holds_records(const JsonMember& member) const {
    if (member.kind != Kind::list || member.text.size() > max_board_bytes) return false;
    if (Reading(member.text, options.style).is_board() &&
        !name_has(member.key, {"boards", "puzzles"}))
      return false;
    const std::vector<JsonMember> items = members_of(member.text);
    if (items.empty() || items[0].kind == Kind::object) return !items.empty();
    return items[0].text.size() > 3 && Reading(items[0].text, options.style).is_whole() &&
           (items.size() == 1 || !Reading(member.text, loosest(options.style)).is_near());
  }

  const ReadOptions& options;
  Names& names;
  std::vector<Field> fields{};
  std::vector<JsonMember> records{};  // that share the fields
};

class JsonRecords : public RecordSource {
 public:
  JsonRecords(LineReader& lines, const ReadOptions& options, Names& names)
      : lines_(lines), options_(options), names_(names) {
    if (options.key != nullptr) keyed_.emplace(options);
  }

  std::optional<Record> next() override {
    if (read_.empty()) {
      if (!skip_to_object(true)) return next_missing();
      Record whole{line_};
      Flattened object{options_, names_};
      attempt(whole, [&] { object.add(take_object(whole)); });
      if (whole.error) return whole;
      read_object(std::move(whole), std::move(object));
    }
    Record record = std::move(read_.front());
    read_.pop_front();
    return record;
  }

  bool has_arrived() override {
    return !read_.empty() || skip_to_object(false) || lines_.has_arrived(0);
  }

  FileHeader header() const override {
    return {.form = Form::json, .choices = options_.fields, .has_board = !keyed_};
  }

 private:
  void read_object(Record whole, Flattened object) {
    if (object.records.empty()) return read_record(std::move(whole), object.fields);
    for (Field& field : object.fields) field.match.rank += 100'000;  // a record's own come first
    for (JsonMember& item : object.records) {
      Record record{whole.line};
      Flattened own{options_, names_, object.fields};
      if (item.kind != Kind::object) {
        item.text = std::string(R"({"board":)") +
                    (item.kind == Kind::string ? quoted(item.text)
                     : item.kind == Kind::null ? "null"
                                               : item.text) +
                    "}";
      }
      if (!whole.source.empty()) record.source = {item.text};
      attempt(record, [&] { own.add(members_of(item.text)); });
      read_record(std::move(record), own.fields);
    }
  }

  static std::string quoted(std::string_view text) {
    std::string json;
    Json(json).value(text);
    return json;
  }

  std::optional<Record> next_missing() {
    std::optional<MissingAnswer> missing = keyed_ ? keyed_->next_missing() : std::nullopt;
    if (!missing) return std::nullopt;
    std::string& source = missing->record.source.emplace_back();
    Json json(source);
    json.open();
    for (const Field& field : missing->fields) json.key(field.name).value(field.value);
    source += '}';
    return std::move(missing->record);
  }

  void read_record(Record record, std::span<Field> fields) {
    note_group(fields, options_, record);
    attempt(record, [&] {
      if (record.error) return;
      if (keyed_) {
        keyed_->settle(fields);
        note_group(fields, options_, record);
        return keyed_->read(fields, false, record);
      }
      settle_roles(fields, options_);
      require_same_value_key(fields);
      read_fields(fields, {options_.style}, options_, record);
    });
    if (record.start) require_rest_idle(fields, options_, !std::exchange(has_begun_, true), record);
    read_.push_back(std::move(record));
  }

  // Where a record lacks its value, another of its numbers must not stand in.
  void require_same_value_key(std::span<const Field> fields) {
    if (options_.wanted != Role::value) return;
    const std::string& key = first_with(fields, Role::value)->name;
    if (value_key_.empty()) value_key_ = key;
    if (key == value_key_) return;
    throw InputError(
        {"the value is under " + excerpt(key) + ", but was under " + excerpt(value_key_),
         "give every record the same key", give(Setting::field, "value=NAME"), Code::ambiguous});
  }

  // Passes over the brackets and commas of a list of objects. False if there is nothing else.
  bool skip_to_object(bool waits) {
    for (;;) {
      text_.erase(0, text_.find_first_not_of(" \t[],\x1a"));
      if (!text_.empty() || !fault_.empty()) return true;
      if ((!waits && !lines_.has_arrived(0)) || lines_.peek() == nullptr) return false;
      take_line();
    }
  }

  void take_line() {
    const Line& line = *lines_.peek();
    if (!is_comment(trimmed(line.text)) && !(text_.empty() && is_empty_line(line.text)))
      text_.append(as_strict_json(line.text)) += ' ';
    fault_ = text_.size() > lines_.max_line_bytes() + 1
                 ? to_string(too_long(lines_.max_line_bytes()))
                 : line.fault;
    line_ = line.number;
    lines_.drop();
  }

  bool opens_next_line() {
    return lines_.peek() == nullptr || lines_.peek()->text.starts_with('{');
  }

  // An object that is never closed ends where a line opens the next. A bad one takes the rest of
  // its line, or if it has several, all up to that.
  std::vector<JsonMember> take_object(Record& record) {
    const auto more = [&] {
      for (const std::size_t size = text_.size();
           text_.size() == size && fault_.empty() && !opens_next_line();)
        take_line();
    };
    try {
      if (fault_.empty() && !text_.starts_with('{')) {
        throw InputError(is_not(trimmed(text_), "a JSON object", R"(write {"start":"283104765"})"));
      }
      if (!fault_.empty()) throw InputError(fault_);
      ParsedJson object = parse_json(text_, more);
      if (options_.wanted || options_.keeps_source) record.source = {text_.substr(0, object.end)};
      text_.erase(0, object.end);
      return std::move(object.members);
    } catch (const InputError&) {
      text_.clear();
      while (line_ != record.line && !opens_next_line() && trimmed(lines_.peek()->text) != "{")
        lines_.drop();
      if (!fault_.empty()) throw InputError(std::exchange(fault_, ""));
      throw;
    }
  }

  LineReader& lines_;
  const ReadOptions& options_;
  Names& names_;
  std::optional<KeyedAnswers> keyed_;
  std::string text_;   // what is left of the lines that have been taken
  std::string fault_;  // of the last of them
  std::uint64_t line_ = 0;
  std::deque<Record> read_;  // an object may hold a list of them
  std::string value_key_;
  bool has_begun_ = false;
};

}  // namespace

bool opens_json(LineReader& lines) {
  std::string start;
  for (std::size_t at = 0; at < 1000 && lines.peek(at) != nullptr; ++at) {
    const std::string& line = lines.peek(at)->text;
    if (is_comment(line) || is_empty_line(line)) continue;
    for (const char c : line) {
      if (is_space(c) || (c == '[' && start.empty())) continue;
      start += c == '\'' ? '"' : c;
      // A key has a colon after it, where {"x","1",...} is a board.
      if (start.size() <= 2 && !std::string_view("{\"").starts_with(start)) return false;
      if (start.size() > 3 && start.end()[-2] == '"') return c == ':';
    }
  }
  return false;
}

std::unique_ptr<RecordSource> json_records(LineReader& lines, const ReadOptions& options,
                                           Names& names) {
  return std::make_unique<JsonRecords>(lines, options, names);
}

}  // namespace tilebase
