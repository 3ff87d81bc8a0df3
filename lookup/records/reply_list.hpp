// An answer that is a JSON list: of moves, of a chat's messages, or of sampled replies.
#pragma once

#include <string>
#include <string_view>

namespace tilebase {

// The last message of the assistant, if the text is a chat, or the only item of a list. Any other
// text is returned as it is. Throws InputError if a list has several replies, or a chat has none.
std::string one_reply(std::string_view text);

}  // namespace tilebase
