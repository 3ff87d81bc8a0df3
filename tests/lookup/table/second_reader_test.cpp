// A reader written from docs/format.md alone, so that the document stays enough to write one from.
#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/goal_helpers.hpp"

namespace tilebase::test {
namespace {

class SecondReader {
 public:
  // With walls, it is told the main room's cells and a way to list the states.
  explicit SecondReader(Bytes bytes, std::vector<int> room = {},
                        const std::vector<plain::State>& all = {})
      : file_(std::move(bytes)), room_(std::move(room)) {
    for (const plain::State& state : all) frames_.insert(split(state).first);
    if (!all.empty()) room_tiles_ = split(all.front()).second;
    const std::uint64_t header_size = number(12, 4);
    REQUIRE(std::string(file_.begin(), file_.begin() + 8) == "\x89TLB\r\n\x1a\n");
    REQUIRE(header_size == 104 + later() + 8 * number(60 + later(), 4));
    REQUIRE(number(header_size - 8, 8) == XXH3_64bits(file_.data(), header_size - 8));
    const std::uint64_t states = number(64 + later(), 8) * copies();
    const std::uint64_t run = number(56 + later(), 4);
    const std::uint64_t blocks = (states + run - 1) / run * (is_full() ? 2 : 1);
    const std::uint64_t entry_size = is_full() ? 16 : 8;
    const std::uint64_t seed = XXH3_64bits(&file_[16], 36 + later());
    std::uint64_t begin = header_size + blocks * entry_size;
    Bytes hashes;
    for (std::uint64_t block = 0; block < blocks; ++block) {
      const std::uint64_t entry = header_size + block * entry_size;
      const std::uint64_t in_run = std::min(run, states - (is_full() ? block / 2 : block) * run);
      Bytes plain(is_full() ? in_run : (in_run * number(52 + later(), 4) + 7) / 8);
      const std::uint64_t end = is_full() ? number(entry + 8, 8) : begin + plain.size();
      REQUIRE(number(entry, 8) == XXH3_64bits_withSeed(&file_[begin], end - begin, seed + block));
      if (is_full()) {
        REQUIRE(ZSTD_decompress(plain.data(), plain.size(), &file_[begin], end - begin) ==
                plain.size());
      } else {
        std::copy_n(&file_[begin], plain.size(), plain.begin());
      }
      const std::uint64_t hash = XXH3_64bits_withSeed(plain.data(), plain.size(), seed + block);
      for (int byte = 0; byte < 8; ++byte) hashes.push_back(hash >> 8 * byte);
      Bytes& content = is_full() && block % 2 == 1 ? parents_ : entries_;
      content.insert(content.end(), plain.begin(), plain.end());
      begin = end;
    }
    REQUIRE(begin == number(72 + later(), 8));
    XXH128_canonical_t fingerprint;
    XXH128_canonicalFromHash(&fingerprint, XXH3_128bits(hashes.data(), hashes.size()));
    REQUIRE(std::equal(&file_[80 + later()], &file_[96 + later()], fingerprint.digest));
  }

  plain::State goal() const { return {&file_[20], &file_[20 + file_[16] * file_[17]]}; }

  bool agrees(const plain::State& state, int distance, unsigned parents) const {
    const std::uint64_t at = later() == 0  ? rank(state)
                             : has_walls() ? rank_with_walls(state)
                                           : rank_with_classes(state);
    if (is_full()) return entries_.at(at) == distance && parents_.at(at) == parents;
    const std::uint64_t bits = number(52 + later(), 4);
    const int code = entries_.at(at * bits / 8) >> at * bits % 8 & ((1 << bits) - 1);
    return code == (bits == 2 ? distance % 3 : distance / 2 % 2);
  }

 private:
  bool is_full() const { return file_[19] == 0; }

  std::size_t later() const { return number(8, 4) >= 2 ? 32 : 0; }
  bool has_walls() const { return number(8, 4) == 3; }

  // The tiles of each class, but for the largest, which comes back as 0 if there is none.
  std::pair<std::map<unsigned char, int>, unsigned char> classes() const {
    std::map<unsigned char, int> sizes;
    for (const char cell : has_walls() ? room_tiles_ : goal()) ++sizes[cell];
    if (!has_walls() && sizes.erase(0) == 0) --sizes[255];
    unsigned char largest = 255;
    for (const auto& [name, size] : sizes) largest = size > sizes[largest] ? name : largest;
    if (sizes[largest] < 2) largest = 0;
    sizes.erase(largest);
    return {sizes, largest};
  }

  std::uint64_t copies() const {
    std::uint64_t product = 1;
    for (const auto& [name, size] :
         later() == 0 ? std::map<unsigned char, int>{} : classes().first) {
      for (int factor = 2; factor <= size; ++factor) product *= factor;
    }
    return product;
  }

  static std::uint64_t choose(std::uint64_t from, std::uint64_t some) {
    return some == 0 ? 1 : from < some ? 0 : choose(from - 1, some - 1) * from / some;
  }

  std::uint64_t rank_with_classes(const plain::State& state) const {
    const auto largest = static_cast<char>(classes().second);
    Bytes order;
    std::uint64_t set = 0;
    std::uint64_t open = 0;
    std::uint64_t before_blank = 0;
    for (std::size_t cell = 0; cell < state.size(); ++cell) {
      if (state[cell] == 0) before_blank = open;
      if (state[cell] == 0 || state[cell] == largest) {
        set += choose(cell, ++open);
      } else {
        order.push_back(state[cell]);
      }
    }
    const Code code = code_of(order);
    const auto colour = [&](std::size_t cell) { return (cell / file_[17] + cell % file_[17]) % 2; };
    const bool is_fixed = largest == 0 && file_[18] != 2 &&
                          colour(goal().find('\xff')) != colour(goal().rfind('\xff'));
    const std::uint64_t placement = set * open + before_blank;
    return (is_fixed || order.size() < 2 ? placement : 2 * placement + code.inversions % 2) *
               ((code.orders + 1) / 2) +
           code.lehmer / 2;
  }

  // The room's door is where a flood from the blank first meets it.
  int door_of(plain::State state) const {
    const int cols = file_[17];
    std::vector<int> flood{static_cast<int>(state.find('\0'))};
    for (std::size_t at = 0; !room_.empty(); ++at) {
      if (std::ranges::count(room_, flood.at(at)) > 0) return flood[at];
      for (int cell = 0; cell < std::ssize(state); ++cell) {
        const int down = std::abs(cell / cols - flood[at] / cols);
        const int across = std::abs(cell % cols - flood[at] % cols);
        if (state[cell] == '\xfe' || (file_[18] == 2 ? std::max(down, across) : down + across) != 1)
          continue;
        flood.push_back(cell);
        state[cell] = '\xfe';
      }
    }
    return -1;
  }

  // Its frame, and the main room's tiles.
  std::pair<plain::State, plain::State> split(plain::State state) const {
    const int door = door_of(state);
    plain::State tiles;
    for (const int cell : room_) {
      if (cell != door) tiles += std::exchange(state[cell], '\xfd');
    }
    const bool are_distinct = std::set(tiles.begin(), tiles.end()).size() == tiles.size();
    const Bytes order(tiles.begin(), tiles.end());
    return {state + static_cast<char>(are_distinct ? code_of(order).inversions % 2 : 0), tiles};
  }

  std::uint64_t rank_with_walls(const plain::State& state) const {
    const auto [frame, tiles] = split(state);
    const auto largest = static_cast<char>(classes().second);
    Bytes order;
    std::uint64_t set = 0;
    for (std::size_t place = 0; place < tiles.size(); ++place) {
      if (tiles[place] == largest) continue;
      order.push_back(tiles[place]);
      set += choose(place, order.size());
    }
    const Code code = code_of(order);
    const std::uint64_t placement =
        set * frames_.size() + std::distance(frames_.begin(), frames_.find(frame));
    return (largest == 0 || order.size() < 2 ? placement : 2 * placement + code.inversions % 2) *
               ((code.orders + 1) / 2) +
           code.lehmer / 2;
  }

  std::uint64_t number(std::uint64_t offset, int size) const {
    std::uint64_t value = 0;
    while (size-- > 0) value = value << 8 | file_.at(offset + size);
    return value;
  }

  struct Code {
    std::uint64_t lehmer = 0;
    std::uint64_t orders = 1;
    std::uint64_t inversions = 0;
  };

  static Code code_of(const auto& order) {
    Code code;
    for (auto tile = order.begin(); tile != order.end(); ++tile) {
      const auto digit =
          std::count_if(tile, order.end(), [&](auto other) { return other < *tile; });
      code.lehmer = code.lehmer * (order.end() - tile) + digit;
      code.orders *= order.end() - tile;
      code.inversions += digit;
    }
    return code;
  }

  std::uint64_t rank(plain::State order) const {
    const std::uint64_t blank = order.find('\0');
    const Code code = code_of(order.erase(blank, 1));
    return (file_[18] == 2 ? 2 * blank + code.inversions % 2 : blank) * code.orders / 2 +
           code.lehmer / 2;
  }

  Bytes file_;
  std::vector<int> room_;
  plain::State room_tiles_;
  std::set<plain::State> frames_;
  Bytes entries_;
  Bytes parents_;
};

void check_classes(const Puzzle& puzzle, const std::vector<int>& room = {}) {
  const Bytes full_bytes = table_bytes(puzzle, Encoding::full);
  std::string stored(&full_bytes[20], &full_bytes[20 + puzzle.shape.cells()]);
  for (char& cell : stored)
    cell = cell == '\xff' ? '?' : cell == '\xfe' ? '=' : static_cast<char>('0' + cell);
  const plain::GoalSearch reference = searched_plainly(stored, puzzle.shape, puzzle.rules);
  const auto state_of = [](plain::State state) {
    for (char& cell : state)
      cell = cell == '?' ? '\xff' : cell == '=' ? '\xfe' : static_cast<char>(cell - '0');
    return state;
  };
  std::vector<plain::State> all;
  for (const auto& [board, distance] : reference.distances) {
    if (puzzle.has_walls()) all.push_back(state_of(board));
  }
  const SecondReader full(full_bytes, room, all);
  const SecondReader compact(table_bytes(puzzle, Encoding::compact), room, all);
  std::size_t right = 0;
  for (const auto& [board, distance] : reference.distances) {
    unsigned parents = 0;
    unsigned bit = 1;
    for (const std::string& next : reference.neighbours(board)) {
      parents |= reference.distance(next) < distance ? bit : 0;
      bit *= 2;
    }
    const plain::State state = state_of(board);
    right +=
        full.agrees(state, distance, parents) && compact.agrees(state, distance, parents) ? 1 : 0;
  }
  CAPTURE(stored, name_of(puzzle.rules));
  CHECK(right == reference.distances.size());
}

}  // namespace

TEST_CASE("the format's document is enough to read every entry", "[table]") {
  const Shape shape = GENERATE(Shape{2, 2}, Shape{3, 2}, Shape{3, 3});
  for (const Rules rules : all_rules) {
    const Puzzle puzzle = puzzles_of(shape, rules).back();
    const SecondReader full(table_bytes(puzzle, Encoding::full));
    const SecondReader compact(table_bytes(puzzle, Encoding::compact));
    const plain::Puzzle reference = searched_plainly(board_of(full.goal(), shape), rules);
    int wrong = 0;
    plain::State state = plain::in_order(shape.cells(), 0);
    do {
      const int distance = reference.distance(state);
      if (distance < 0) continue;
      unsigned parents = 0;
      unsigned bit = 1;
      for (const plain::Step& step : reference.steps(state)) {
        parents |= reference.distance(step.result) < distance ? bit : 0;
        bit *= 2;
      }
      wrong +=
          full.agrees(state, distance, parents) && compact.agrees(state, distance, parents) ? 0 : 1;
    } while (std::next_permutation(state.begin(), state.end()));
    CHECK(wrong == 0);
  }
}

TEST_CASE("the format's document is enough for version 2", "[table]") {
  const std::string goal = GENERATE("12????", "12???0", "112203", "111??2", "1234??", "12?34?",
                                    "1?23?4", "0?????", "1?????");
  for (const Rules rules : all_rules) check_classes(puzzle_for(alike_board(goal, {3, 2}), rules));
}

TEST_CASE("the format's document is enough for version 3", "[table][walls]") {
  // Each goal comes with its main room.
  const auto check = [](const std::string& goal, Shape shape, Rules rules,
                        const std::vector<int>& room) {
    const Board board = alike_board(goal, shape);
    const Reduction reduction(board, rules);
    std::vector<int> stored;
    stored.reserve(room.size());
    for (const int cell : room) stored.push_back(reduction.stored_cell(cell));
    std::ranges::sort(stored);
    check_classes(reduction.puzzle(), stored);
  };
  check("1234=5670", {3, 3}, Rules::single, {});
  check("1234560=", {2, 4}, Rules::multi, {0, 1, 2, 4, 5, 6});
  check("12345=0=", {2, 4}, Rules::diagonal, {1, 2, 3, 6});
  check(
      "112=34"
      "2??50?",
      {2, 6}, Rules::single, {0, 1, 2, 6, 7, 8});
  check("1?2=3???", {2, 4}, Rules::single, {0, 1, 2, 4, 5, 6});
  check("?1?=2?3?", {2, 4}, Rules::single, {});  // tile 3 is in the room, or in the corridor
}

}  // namespace tilebase::test
