#include "lookup/records/reply_list.hpp"

#include <algorithm>

#include "lookup/notation/directions.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/notation/reply.hpp"
#include "lookup/records/fields.hpp"
#include "lookup/records/json_text.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

using Members = std::vector<JsonMember>;

// None unless the text is one list that has more than numbers or bare words.
Members items_in(std::string_view text) try {
  if (!text.starts_with('[') || !has_any(text.substr(1), "\"'[")) return {};
  std::string json = as_strict_json(text);
  ParsedJson list = parse_json(json);
  return list.end == json.size() ? std::move(list.members) : Members{};
} catch (const InputError&) {  // it is for the reader of moves
  return {};
}

// Null if the item is no object, or lacks the key.
JsonMember member_of(const JsonMember& item, std::string_view key) {
  if (item.kind != JsonMember::Kind::object) return {};
  const Members members = members_of(item.text);
  const auto found = std::ranges::find(members, key, &JsonMember::key);
  return found == members.end() ? JsonMember{} : *found;
}

std::string last_of_assistant(const Members& messages) {
  const auto last = std::find_if(messages.rbegin(), messages.rend(), [](const JsonMember& one) {
    return member_of(one, "role").text == "assistant";
  });
  if (last == messages.rend()) {
    throw InputError(Message{"the answer is a list of objects, and none has the role assistant",
                             "give the text of one reply"});
  }
  const JsonMember content = member_of(*last, "content");
  if (content.kind == JsonMember::Kind::null) return "null";
  if (content.kind != JsonMember::Kind::list) return content.text;
  std::string text;
  for (const JsonMember& part : members_of(content.text))
    text += (part.kind == JsonMember::Kind::object ? member_of(part, "text") : part).text + '\n';
  return text;
}

// Unlike one move or one board. Two letters may be one diagonal move.
bool is_whole_reply(const JsonMember& item) try {
  const std::string& text = item.text;
  if (text.size() < 2) return false;
  if (marked_answer(text) != trimmed(text)) return true;
  if (directions_in(text) > 1)
    return read_directions(text, Rules::diagonal, Convention::blank).size() > 1;
  return read_tile_numbers(text).size() > 1 && !holds_board(text, {});
} catch (const InputError&) {  // an unfinished reply, or letters that are no diagonal move
  return true;
}

}  // namespace

std::string one_reply(std::string_view text) {
  const Members items = items_in(trimmed(text));
  if (items.empty()) return std::string(text);
  if (std::ranges::count(items, JsonMember::Kind::object, &JsonMember::kind) > 0)
    return last_of_assistant(items);
  if (items.size() == 1 && items[0].kind == JsonMember::Kind::string) return items[0].text;
  if (items.size() > 1 && std::ranges::any_of(items, is_whole_reply) && !holds_board(text, {})) {
    throw InputError(Message{"the answer is a list of several replies",
                             "give each its own record, or list one move in each item"});
  }
  return std::string(text);
}

}  // namespace tilebase
