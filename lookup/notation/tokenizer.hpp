// Splits text into pieces, rows and tokens. What a token means is decided later.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/error.hpp"
#include "tilebase/lookup/move.hpp"

namespace tilebase {

// In a board's text.
inline constexpr std::size_t max_board_bytes = 1 << 20;
inline constexpr int max_nesting = 16;

inline constexpr std::string_view hash_is_no_wall = "# starts a comment, so write = for a wall";

Message too_long(std::size_t limit);
Message nested_too_deep();

struct Token {
  std::string text;  // empty for an empty cell between two others
  std::uint64_t line = 0;
  int column = 0;  // where it ends, for a blank that is only a gap
};

struct Row {
  std::vector<Token> tokens;
  int empty_before = 0;  // empty cells at either end: padding, unless a cell is missing
  int empty_after = 0;
};

// A line, or a list in brackets with no other inside it. A board is one piece, or one for each row.
struct Piece {
  // Its tokens, with spaces and slashes between.
  std::string text() const;
  std::size_t tokens() const;

  // Adds the comment to `hidden`, if it is on the next line and could be a row.
  void hide(const std::string& comment, std::uint64_t comment_line);

  std::uint64_t line = 0;
  std::string label{};           // what stands before a colon or an equals sign: "Goal"
  std::vector<Row> rows{};       // several if slashes or semicolons split it
  std::optional<Shape> shape{};  // that source code states
  std::optional<Message> fault{};
  std::string hidden{};  // comments on or beside its line that could be cells, with # for a wall
  int marks_above = 0;   // on a line that has only # or only =, and was passed over
  bool is_bracketed = false;
  bool after_gap = false;  // an empty line, or the edge of a list of lists
  bool is_tied = false;    // to the piece before, by their line or by brackets round both
};

// Whether the token is source code that may change a list: ".T", "order=", "reversed(".
bool is_code(std::string_view token);
Message unread_code(std::string_view token);

// Whether a comment has nothing but cells, as "# 7 0" has.
bool could_be_cells(std::string_view comment);

// "3x4", "3 4", or "3" for a square. The sides are not yet known to be possible.
std::optional<Shape> size_in(std::string_view text);

// For the lines of one text, in order.
class Tokenizer {
 public:
  // If the blank is #, that starts no comment.
  explicit Tokenizer(std::string_view blank = "") : hash_is_blank_(blank == "#") {}

  // Appends the pieces that end on this line, and returns its comment.
  std::string add(std::string_view line, std::uint64_t number, std::vector<Piece>& pieces);

  void end_piece(std::vector<Piece>& pieces);

  // At the end of the text. One that is nothing but a maze of # and numbers gets a fault.
  void finish(std::vector<Piece>& pieces);

  bool is_in_brackets() const { return depth_ > 0; }
  bool is_in_piece() const { return !row_.tokens.empty() || !piece_.rows.empty(); }
  bool is_after_gap() const { return after_empty_line_ || closed_ >= 2; }

 private:
  void scan(std::string_view line, std::vector<Piece>& pieces);
  std::size_t take_word(std::string_view line, std::size_t at, std::vector<Piece>& pieces);
  std::size_t take_quote(std::string_view line, std::size_t at, std::vector<Piece>& pieces);
  void add_token(std::string_view text, std::size_t column);
  void end_row();
  void open(std::vector<Piece>& pieces);
  void close(std::vector<Piece>& pieces);

  bool hash_is_blank_;
  Piece piece_;
  Row row_;
  std::string hidden_;  // these two are for the next piece
  int marks_ = 0;
  std::uint64_t line_ = 0;
  std::uint64_t last_line_ = 0;  // on which a token or a closing bracket last stood
  int separators_ = 0;           // since the last token
  int depth_ = 0;
  int opened_ = 0;  // brackets since the last token
  int closed_ = 0;
  std::size_t quote_end_ = 0;  // of a string that counts as a list
  bool after_empty_line_ = true;
};

// All the pieces of a text.
std::vector<Piece> pieces_of(std::string_view text, std::string_view blank = "");

}  // namespace tilebase
