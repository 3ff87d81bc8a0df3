#include "lookup/records/json_text.hpp"

// RapidJSON 1.1 adds to a null pointer to see that its empty stack must grow, and never follows it.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <optional>

#include "lookup/notation/tokenizer.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// RapidJSON's stream, over a text that may grow.
struct GrowingText {
  using Ch = char;

  char Peek() {
    if (at == text.size()) more();
    return text.c_str()[at];
  }
  char Take() { return Peek() == '\0' ? '\0' : text[at++]; }
  std::size_t Tell() const { return at; }

  // For parsing in place, which is not done.
  static char* PutBegin() { return nullptr; }
  static void Put(char /*character*/) {}
  static std::size_t PutEnd(char* /*begin*/) { return 0; }

  std::string& text;
  const std::function<void()>& more;
  std::size_t at = 0;
};

// Collects the values one level down.
struct Collector : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Collector> {
  using Kind = JsonMember::Kind;

  explicit Collector(const GrowingText& its_stream) : stream(its_stream) {}

  bool add(Kind kind, std::string_view text) {
    if (depth != 1) return depth > 1;
    members.push_back({std::exchange(key, ""), kind, std::string(text)});
    if (!is_object || members.size() <= max_keys) return true;
    fault = {.cause = "an object is past the limit of " + counted(max_keys, "key"),
             .code = Code::past_limit};
    return false;
  }

  bool open() {
    if (depth == 1) begin = stream.at - 1;
    if (++depth > max_nesting) fault = nested_too_deep();
    return !fault;
  }

  bool close(Kind kind) {
    return --depth != 1 ||
           add(kind, std::string_view(stream.text).substr(begin, stream.at - begin));
  }

  bool Null() { return add(Kind::null, ""); }
  bool Bool(bool value) { return add(Kind::other, value ? "true" : "false"); }
  bool RawNumber(const char* text, unsigned size, bool /*copy*/) {
    return add(Kind::other, {text, size});
  }
  bool String(const char* text, unsigned size, bool /*copy*/) {
    return add(Kind::string, {text, size});
  }
  bool Key(const char* text, unsigned size, bool /*copy*/) {
    if (depth == 1) key.assign(text, size);
    return true;
  }
  bool StartObject() { return open(); }
  bool StartArray() { return open(); }
  bool EndObject(unsigned /*size*/) { return close(Kind::object); }
  bool EndArray(unsigned /*size*/) { return close(Kind::list); }

  const GrowingText& stream;
  bool is_object = stream.text.starts_with('{');
  std::vector<JsonMember> members;
  std::optional<Message> fault;
  std::string key;
  std::size_t begin = 0;  // of the list or object that is open one level down
  int depth = 0;
};

bool is_surrogate(std::string_view escape, std::string_view third_digits) {
  return escape.size() >= 6 && escape.starts_with("\\u") && has_any(escape.substr(2, 1), "dD") &&
         has_any(escape.substr(3, 1), third_digits);
}

// Appends the string that the text begins with, and returns its length.
std::size_t append_string(std::string_view text, std::string& out) {
  out += '"';
  std::size_t at = 1;
  for (std::size_t size = 1; at < text.size() && text[at] != text.front(); at += size) {
    const std::string_view rest = text.substr(at);
    const bool is_pair = is_surrogate(rest, "89abAB") && is_surrogate(rest.substr(6), "cdefCDEF");
    const bool is_lone = !is_pair && is_surrogate(rest, "89abcdefABCDEF");
    size = is_pair ? 12 : is_lone ? 6 : rest.front() == '\\' ? 2 : 1;
    const std::string_view part = rest.substr(0, size);
    out += is_lone         ? "\\ufffd"
           : part == "\\'" ? "'"
           : part == "\\x" ? "\\u00"
           : part == "\""  ? "\\\""
                           : part;
  }
  if (at < text.size()) out += '"';
  return at + 1;
}

}  // namespace

std::string as_strict_json(std::string_view line) {
  const std::string valid = as_utf8(line);
  line = valid;
  std::string json;
  for (std::size_t size = 1; !line.empty(); line.remove_prefix(std::min(size, line.size()))) {
    const char c = line.front();
    size = 1;
    if (c == '"' || c == '\'') {
      size = append_string(line, json);
    } else if (is_letter(c) || c == '-') {
      while (size < line.size() && is_letter(line[size])) ++size;
      const std::string word = lower_case(line.substr(0, size));
      json +=
          is_one_of(word, {"none", "nan", "inf", "-inf", "infinity", "-infinity"}) ? "null" : word;
    } else {
      json += c == '(' ? '[' : c == ')' ? ']' : c;
    }
  }
  return json;
}

ParsedJson parse_json(std::string& text, const std::function<void()>& more) {
  GrowingText stream{text, more};
  Collector collector(stream);
  constexpr unsigned flags =
      rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNumbersAsStringsFlag;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, collector);
  if (result) return {std::move(collector.members), stream.at};
  const std::string_view rest = trimmed(std::string_view(text).substr(result.Offset()));
  throw InputError(collector.fault.value_or(
      Message{rest.empty() ? "the JSON object is not closed"
                           : "this is not valid JSON, from " + excerpt(rest),
              R"(write {"start":[[2,8,3],[1,0,4],[7,6,5]]})"}));
}

}  // namespace tilebase
