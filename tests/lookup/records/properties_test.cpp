// What must hold of any board in any form: after a slip, and however the bytes arrive.
#include "lookup/text/characters.hpp"

#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tests/support/records.hpp"

namespace tilebase::test {
namespace {

using Words = std::vector<std::string>;

struct FileForm {
  const char* top;     // above all the boards
  const char* before;  // each; # stands for its number, and @ for its size
  const char* between_cells;
  const char* between_rows;
  const char* after;
  bool is_flat = false;  // so that the board must be square
};

const std::vector<FileForm> forms{
    {"", "", " ", " ", "\n", true},
    {"", "", ",", ",", "\n", true},
    {"", "", " ", "/", "\n"},
    {"# boards\n", "[[", ", ", "], [", "]]\n"},
    {"", "Puzzle #: (", ", ", ", ", ")\n", true},
    {"", "10# ", " ", " ", " 45 12345\n", true},
    {"", "", " ", "\n", "\n\n"},
    {"", "", "\t", "\r\n", "\r\n\r\n"},
    {"", "@\n", " ", "\n", "\n"},
    {"", "Board #\n| ", " | ", " |\n| ", " |\n"},
    {"", "[[", " ", "]\n [", "]]\n\n"},
    {"Week 3\nname;board;score\n", "Ann;", " ", "/", ";17\n"},
    {"id,state\n", "#,\"", " ", "\n", "\"\n"},
    {"", R"({"id":#,"start":[[)", ",", "],[", "]]}\n"},
};

struct File {
  File(const FileForm& its_form, std::mt19937_64& random) : form(its_form) {
    const int rows = between(3, 5, random);
    shape = {rows, form.is_flat ? rows : between(3, 5, random)};
    for (int left = between(1, 3, random); left > 0; --left) {
      const Board& board = boards.emplace_back(random_board(shape, random));
      Words& words = cells.emplace_back();
      for (const Tile tile : board.tiles()) words.push_back(std::to_string(tile));
    }
  }

  // A cell that is empty is left out, with its separator.
  std::string text() const {
    std::string text = form.top;
    for (std::size_t board = 0; board < cells.size(); ++board) {
      std::string before = form.before;
      replace_all(before, "#", std::to_string(board + 1));
      replace_all(before, "@", std::to_string(shape.rows) + " " + std::to_string(shape.cols));
      text += before;
      const char* gap = "";
      for (int cell = 0; cell < shape.cells(); ++cell) {
        if (cell > 0 && shape.col_of(cell) == 0) text += form.between_rows;
        if (shape.col_of(cell) == 0) gap = "";
        if (cells[board][cell].empty()) continue;
        text += std::exchange(gap, form.between_cells) + cells[board][cell];
      }
      text += form.after;
    }
    return text;
  }

  const FileForm& form;
  Shape shape;
  std::vector<Board> boards;
  std::vector<Words> cells;
};

// The good records' starts, and whether anything was refused.
std::pair<std::vector<Board>, bool> starts_in(const std::string& text) {
  std::pair<std::vector<Board>, bool> found;
  LineReader lines(stream_of(text));
  RecordReader reader(lines, {});
  const std::string refusal = error_of<InputError>([&] {
    while (const std::optional<Record> record = reader.next()) {
      if (record->start) found.first.push_back(*record->start);
      found.second |= record->error.has_value();
    }
  });
  found.second |= !refusal.empty();
  return found;
}

// Gives the text in pieces, and may pause before any.
ByteStream in_pieces(std::string_view text, std::mt19937_64& random) {
  const auto read = [text, &random](char* buffer, std::size_t room) mutable {
    const std::size_t size = text.copy(buffer, std::min<std::size_t>(room, between(1, 30, random)));
    text.remove_prefix(size);
    return size;
  };
  return {read, [&random] { return random() % 3 != 0; }};
}

// The records that are given before the reader waits for more than the text.
int answered_on_open_pipe(std::string_view text) {
  struct Waits {};
  const auto read = [&](char* buffer, std::size_t room) {
    if (text.empty()) throw Waits{};
    const std::size_t size = text.copy(buffer, room);
    text.remove_prefix(size);
    return size;
  };
  LineReader lines({read, [&] { return !text.empty(); }});
  RecordReader reader(lines, {});
  int count = 0;
  try {
    while (reader.next()) ++count;
  } catch (const Waits&) {
    return count;
  }
  return -1;
}

}  // namespace

TEST_CASE("one slip gives an error or the same board", "[text]") {
  for_seeds(3000, [](std::mt19937_64& random) {
    File file(forms[random() % forms.size()], random);
    REQUIRE(starts_in(file.text()) == std::pair(file.boards, false));
    std::string& cell = file.cells[random() % file.cells.size()][random() % file.shape.cells()];
    const int slip = between(0, 3, random);
    // To drop the blank is to write a gap, which is a form of its own.
    if (slip == 0 && cell != "0") cell.clear();
    if (slip == 1) cell += file.form.between_cells + cell;
    if (slip == 2) cell = std::to_string(between(0, file.shape.cells() + 1, random));
    std::string text = file.text();
    if (slip == 3) {
      const std::size_t end = text.find('\n', random() % text.size());
      const std::size_t begin = end == 0 ? 0 : text.rfind('\n', end - 1) + 1;
      text.erase(begin, end + 1 - begin);
    }
    CAPTURE(text);
    const auto [starts, has_error] = starts_in(text);
    for (const Board& start : starts) {
      // A grid of no stated size that lost the row of its largest tiles is a whole board.
      if (slip == 3 && start.shape() == Shape{file.shape.rows - 1, file.shape.cols}) continue;
      CAPTURE(to_string(start));
      REQUIRE(std::count(file.boards.begin(), file.boards.end(), start) > 0);
    }
    REQUIRE((has_error || starts.size() + (slip == 3 ? 1 : 0) >= file.boards.size()));
  });
}

TEST_CASE("what is added to a file means nothing, or is used, or is refused", "[text]") {
  const Words idle{"# a comment", "// 1 2 3", "", ",,,"};
  const Words telling{"goal: spiral", "Rules: multi", "MTM",  "spiral",
                      "Fixed: 3,4",   "123804765",    "Goal", "shape: 2x8"};
  for_seeds(2000, [&](std::mt19937_64& random) {
    const File file(forms[random() % forms.size()], random);
    const std::string text = file.text();
    // A line goes above or below all, where it splits no record.
    const auto with_line = [&](const std::string& line) {
      return random() % 2 == 0 ? line + "\n" + text : text + line + "\n";
    };
    const std::string same = with_line(idle[random() % idle.size()]);
    CAPTURE(same);
    REQUIRE(read_all(same, {.goal_is_given = true}) == read_all(text, {.goal_is_given = true}));
    const std::string& word = telling[random() % telling.size()];
    std::string changed = with_line(word);
    // A score may be any text, or any number but a board of the same shape.
    const bool is_score = contains(text, ";17") || (is_digit(word[0]) && file.shape != Shape{3, 3});
    if (random() % 2 == 0 && !is_score)
      changed = std::string(text).insert(text.find_last_not_of("\r\n") + 1, " " + word);
    CAPTURE(changed);
    REQUIRE(records_in(read_all(changed)) != records_in(read_all(text)));
  });
}

TEST_CASE("pauses change no record, or give the error that says so", "[text]") {
  const Words tricky{"1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n",
                     "1 2 3\n4 5 0\n\n7 8 6\n",
                     "134802765\nGoal: 123804765\n",
                     "From: 134802765\nTo: 123804765\n",
                     "1 2 3 4 5 6 7 8 0\n2 1 2 3 4 5 6 7 0 8\n3 1 2 3 4 5 6 0 7 8\n",
                     "start,next\n134802765,130842765\n123084765,123804765\n",
                     "123456788\nname,board\nAnn,134802765\n",
                     "oops\n2\n2 3\n1 0\n"};
  for_seeds(1500, [&](std::mt19937_64& random) {
    const std::string text = random() % 4 == 0
                                 ? tricky[random() % tricky.size()]
                                 : File(forms[random() % forms.size()], random).text();
    const std::string paused = read_all(in_pieces(text, random));
    const std::string whole = read_all(text);
    CAPTURE(text, paused, whole);
    const bool is_contradicted = has(paused, "answered before this line arrived") ||
                                 (has(paused, " refused: ") && paused.ends_with(whole));
    REQUIRE((is_contradicted || records_in(paused) == records_in(whole)));
  });
}

TEST_CASE("on an open pipe a line is answered at once, and a grid at its empty line", "[text]") {
  CHECK(answered_on_open_pipe("283104765\n") == 1);
  CHECK(answered_on_open_pipe("2 8 3 1 0 4 7 6 5\n123/450\n") == 2);
  CHECK(answered_on_open_pipe("1 2 3 0\n") == 1);
  CHECK(answered_on_open_pipe("283104766\n") == 1);
  CHECK(answered_on_open_pipe("283104765\n12\noops\n") == 3);
  CHECK(answered_on_open_pipe("2 8 3\n1 0 4\n7 6 5\n") == 0);
  CHECK(answered_on_open_pipe("2 8 3\n1 0 4\n7 6 5\n\n") == 1);
  CHECK(answered_on_open_pipe("3\n2 8 3\n1 0 4\n7 6 5\n\n") == 1);
  CHECK(answered_on_open_pipe("[[2 8 3]\n [1 0 4]\n [7 6 5]]\n") == 1);
  CHECK(answered_on_open_pipe("[[1,2,3],[4,0,5]]\n\n") == 1);
  CHECK(answered_on_open_pipe("Start: 283104765\n") == 0);
  CHECK(answered_on_open_pipe("Start: 283104765\nGoal: spiral\n") == 1);
  CHECK(answered_on_open_pipe("board\n283104765\n") == 1);
  CHECK(answered_on_open_pipe("id,board\n1,283104765\n") == 1);
  CHECK(answered_on_open_pipe("{\"board\":\"283104765\"}\n") == 1);
}

}  // namespace tilebase::test
