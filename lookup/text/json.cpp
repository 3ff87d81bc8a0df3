#include "lookup/text/json.hpp"

#include <fmt/format.h>

#include <cmath>

#include "lookup/text/characters.hpp"

namespace tilebase {

void Json::real(double number) { raw(std::isfinite(number) ? fmt::to_string(number) : "null"); }

void Json::string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c < 0x7f && c != '"' && c != '\\'; };
  plain_string([&](std::string& out) {
    if (std::all_of(text.begin(), text.end(), is_plain)) {
      out += text;
      return;
    }
    const std::string valid = as_utf8(text);
    for (std::size_t at = 0; at < valid.size(); ++at) {
      // The controls from U+0080 to U+009F are escaped too, since a terminal would obey them.
      const bool high_control =
          valid[at] == '\xc2' && static_cast<std::uint8_t>(valid[at + 1]) < 0xa0;
      const auto byte = static_cast<std::uint8_t>(valid[high_control ? ++at : at]);
      if (byte == '"' || byte == '\\') out += '\\';
      out += byte < ' ' || byte == 0x7f || high_control ? fmt::format("\\u{:04x}", byte)
                                                        : valid.substr(at, 1);
    }
  });
}

void Json::tiles(const Board& board, std::string (*name)(Tile)) {
  if (!board.is_ordinary()) {
    open_list();
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
      const std::string text = name(board.written(cell));
      is_digit(text.front()) ? value(number_of(board[cell])) : value(text);
    }
    close_list();
    return;
  }
  constexpr int widest = 4;
  raw("");
  char* const begin = grow(board.tiles().size() * (widest + 1) + 1);
  char* end = begin;
  for (const Tile tile : board.tiles()) {
    *end++ = ',';
    if (tile < 10) {
      *end++ = static_cast<char>('0' + tile);
    } else {
      end = std::to_chars(end, end + widest, tile).ptr;
    }
  }
  *end++ = ']';
  *begin = '[';
  out_.resize(end - out_.data());
}

}  // namespace tilebase
