// A reader written from docs/format.md alone, so that the document stays enough to write one from.
#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/goal_helpers.hpp"

namespace tilebase::test {
namespace {

class SecondReader {
 public:
  explicit SecondReader(Bytes bytes) : file_(std::move(bytes)) {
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
    const std::uint64_t at = later() == 0 ? rank(state) : rank_with_classes(state);
    if (is_full()) return entries_.at(at) == distance && parents_.at(at) == parents;
    const std::uint64_t bits = number(52 + later(), 4);
    const int code = entries_.at(at * bits / 8) >> at * bits % 8 & ((1 << bits) - 1);
    return code == (bits == 2 ? distance % 3 : distance / 2 % 2);
  }

 private:
  bool is_full() const { return file_[19] == 0; }

  std::size_t later() const { return number(8, 4) == 2 ? 32 : 0; }

  // The tiles of each class, but for the largest, which comes back as 0 if there is none.
  std::pair<std::map<unsigned char, int>, unsigned char> classes() const {
    std::map<unsigned char, int> sizes;
    for (const char cell : goal()) ++sizes[cell];
    if (sizes.erase(0) == 0) --sizes[255];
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
  Bytes entries_;
  Bytes parents_;
};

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
  const Shape shape{3, 2};
  const std::string goal = GENERATE("12????", "12???0", "112203", "111??2", "1234??", "12?34?",
                                    "1?23?4", "0?????", "1?????");
  for (const Rules rules : all_rules) {
    const Puzzle puzzle = puzzle_for(alike_board(goal, shape), rules);
    const SecondReader full(table_bytes(puzzle, Encoding::full));
    const SecondReader compact(table_bytes(puzzle, Encoding::compact));
    std::string stored = full.goal();
    for (char& cell : stored) cell = cell == '\xff' ? '?' : static_cast<char>('0' + cell);
    const plain::GoalSearch reference = searched_plainly(stored, shape, rules);
    std::size_t right = 0;
    for (const auto& [board, distance] : reference.distances) {
      unsigned parents = 0;
      unsigned bit = 1;
      for (const std::string& next : reference.neighbours(board)) {
        parents |= reference.distance(next) < distance ? bit : 0;
        bit *= 2;
      }
      plain::State state = board;
      for (char& cell : state) cell = cell == '?' ? '\xff' : static_cast<char>(cell - '0');
      right +=
          full.agrees(state, distance, parents) && compact.agrees(state, distance, parents) ? 1 : 0;
    }
    CAPTURE(stored, name_of(rules));
    CHECK(right == reference.distances.size());
  }
}

}  // namespace tilebase::test
