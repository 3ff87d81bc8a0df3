// Pattern databases against a plain 0-1 search, and a rank written from docs/format.md alone.
#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "lookup/notation/partition.hpp"
#include "lookup/table/pattern_table.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::test {
namespace {

// A character a cell: the blank, another tile, or one of the pattern's as a letter.
using Picture = std::string;
constexpr char blank = '_';
constexpr char other = '.';

std::vector<int> cells_beside(Shape shape, int cell) {
  std::vector<int> cells;
  if (cell % shape.cols > 0) cells.push_back(cell - 1);
  if (cell % shape.cols < shape.cols - 1) cells.push_back(cell + 1);
  if (cell >= shape.cols) cells.push_back(cell - shape.cols);
  if (cell + shape.cols < shape.cells()) cells.push_back(cell + shape.cols);
  return cells;
}

std::map<Picture, int> plain_distances(const Puzzle& puzzle, CellSet pattern) {
  Picture goal(puzzle.shape.cells(), other);
  goal[puzzle.goal_blank] = blank;
  char letter = 'a';
  for (int cell = 0; cell < puzzle.shape.cells(); ++cell) {
    if (has_cell(pattern, cell)) goal[cell] = letter++;
  }
  std::map<Picture, int> distances;
  for (std::deque<std::pair<Picture, int>> open{{goal, 0}}; !open.empty();) {
    const auto [picture, distance] = open.front();
    open.pop_front();
    if (!distances.emplace(picture, distance).second) continue;
    const auto hole = static_cast<int>(picture.find(blank));
    for (const int cell : cells_beside(puzzle.shape, hole)) {
      Picture next = picture;
      std::swap(next[hole], next[cell]);
      if (next[hole] == other) open.emplace_front(next, distance);
      if (next[hole] != other) open.emplace_back(next, distance + 1);
    }
  }
  return distances;
}

// The pattern's cells as a number, and the lowest cell that the blank can reach.
std::pair<unsigned, int> zone_of(Shape shape, const Picture& picture) {
  unsigned placement = 0;
  for (int cell = 0; cell < shape.cells(); ++cell)
    placement |= picture[cell] >= 'a' ? 1U << cell : 0;
  std::set<int> reached;
  for (std::vector open{static_cast<int>(picture.find(blank))}; !open.empty();) {
    const int cell = open.back();
    open.pop_back();
    if (picture[cell] >= 'a' || !reached.insert(cell).second) continue;
    for (const int next : cells_beside(shape, cell)) open.push_back(next);
  }
  return {placement, *reached.begin()};
}

Rank documented_rank(Picture order, Rank zone) {
  std::erase_if(order, [](char cell) { return cell < 'a'; });
  Rank lehmer = 0;
  Rank inversions = 0;
  for (auto tile = order.begin(); tile != order.end(); ++tile) {
    const auto digit = std::count_if(tile, order.end(), [&](char later) { return later < *tile; });
    lehmer = lehmer * (order.end() - tile) + digit;
    inversions += digit;
  }
  return (2 * zone + inversions % 2) * factorial(static_cast<int>(order.size())) / 2 + lehmer / 2;
}

void check_pattern_plainly(const Puzzle& puzzle, CellSet pattern) {
  CAPTURE(to_string(puzzle.shape), puzzle.goal_blank, pattern);
  const Scratch folder;
  Job job({2});
  const Header header = generate_pattern(puzzle, pattern, folder / "table", job);
  const PatternTable table(TableFile(folder / "table"),
                           std::make_shared<PatternRanking>(puzzle.shape, count_of(pattern)));
  const std::map<Picture, int> distances = plain_distances(puzzle, pattern);
  std::map<std::pair<unsigned, int>, Rank> zones;
  for (const auto& [picture, distance] : distances) zones[zone_of(puzzle.shape, picture)] = 0;
  Rank number = 0;
  for (auto& zone : zones) zone.second = number++;
  std::map<Rank, int> by_rank;
  for (const auto& [picture, distance] : distances) {
    by_rank[documented_rank(picture, zones[zone_of(puzzle.shape, picture)])] = distance;
  }
  REQUIRE(by_rank.size() == header.states);
  std::vector<std::uint64_t> counts(header.counts.size());
  int wrong = 0;
  for (const auto& [rank, distance] : by_rank) {
    ++counts.at(distance);
    wrong += table.distance(table.ranking().unrank(rank)) == distance ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(counts == header.counts);
  CHECK(verify(Table(TableFile(folder / "table")), {}, job) == Rigour::proof);
}

}  // namespace

TEST_CASE("small pattern databases agree with a plain 0-1 search", "[patterns]") {
  check_pattern_plainly(corner_puzzle({3, 3}), 0b011101110);
  check_pattern_plainly(corner_puzzle({5, 5}), 0b100010);
  for_seeds(8, [](std::mt19937_64& random) {
    const std::array<Shape, 5> shapes{{{2, 3}, {3, 3}, {2, 4}, {3, 4}, {4, 4}}};
    const Shape shape = shapes[random() % shapes.size()];
    const Puzzle puzzle = puzzle_for(random_board(shape, random), Rules::single);
    CellSet pattern = 0;
    for (const int tiles = between(2, shape.cells() == 8 || shape.cells() == 9 ? 5 : 3, random);
         count_of(pattern) < tiles;) {
      pattern |= only_cell(between(0, shape.cells() - 1, random)) & tile_cells(puzzle);
    }
    check_pattern_plainly(puzzle, pattern);
  });
}

TEST_CASE("no entry of a damaged block is given to a search", "[patterns]") {
  const Puzzle puzzle = corner_puzzle({3, 4});
  const Scratch folder;
  Job job({2});
  const Header header = generate_pattern(puzzle, 0b111111, folder / "table", job);
  const std::string whole = read_file(folder / "table");
  REQUIRE(header.blocks() > 30);
  for (std::uint64_t block = 0; block < header.blocks(); ++block) {
    CAPTURE(block);
    std::string damaged = whole;
    damaged[header.data_offset() + block * header.plain_size(0)] ^= 1;
    write_file(folder / "damaged", damaged);
    const PatternTable table{TableFile(folder / "damaged")};
    CHECK_THROWS_AS(table.code(block * block_states), TableError);
    CHECK_THROWS_AS(table.code(std::min(header.states, (block + 1) * block_states) - 1),
                    TableError);
  }
}

TEST_CASE("every shape up to 25 cells has a partition for every goal", "[patterns]") {
  for (int rows = 2; rows <= 5; ++rows) {
    for (int cols = std::max(rows, 3); rows * cols <= max_pattern_cells; ++cols) {
      for (const Puzzle& puzzle : puzzles_of({rows, cols}, Rules::single)) {
        CAPTURE(rows, cols, puzzle.goal_blank);
        CHECK_NOTHROW(require_valid(puzzle, default_partition(puzzle)));
      }
    }
  }
}

TEST_CASE("a partition is read as sizes, tiles or letters", "[patterns]") {
  const Board goal = goal_board(NamedGoal::blank_first, {3, 4});
  for (const char* text : {"3-4-4", "3+4+4", "1-3/4,5,6-7/8 9 10 11", ".aaa/bbbb/cccc"}) {
    const Partition partition = parse_partition(text, goal);
    REQUIRE(partition.size() == 3);
    CHECK(tiles_of(partition[1], goal) == "4 5 6 7");
  }
  const auto fault = [&](const char* text) {
    return error_of<InputError>([&] { parse_partition(text, goal); });
  };
  CHECK(has(fault("6-6"), "add up to more"));
  CHECK(has(fault("4-4"), "tile 9 is missing"));
  CHECK(has(fault("1-6/6-11"), "tile 6 is repeated"));
  CHECK(has(fault("1/2-11"), "takes 2 to 9"));
  CHECK(has(fault("1-5/6-12"), "from 1 to 11"));
  CHECK(has(fault("aaaa/bbbb"), "each cell"));
  CHECK(has(fault("aaaa/bbbb/ccc."), "only the goal's blank"));
}

}  // namespace tilebase::test
