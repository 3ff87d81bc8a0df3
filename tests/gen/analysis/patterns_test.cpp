#include "tilebase/gen/patterns.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "tests/gen/analysis/cases.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tilebase/gen/audit.hpp"

namespace tilebase::test {
namespace {

// The fewest moves of the named tiles, from every board. Those of ? are free.
std::map<std::string, int> fewest_named_moves(const std::string& goal, Shape shape) {
  const plain::GoalSearch puzzle = searched_plainly(goal, shape, Rules::single);
  std::map<std::string, int> found;
  for (std::deque<std::pair<std::string, int>> queue{{goal, 0}}; !queue.empty();) {
    const auto [board, moves] = queue.front();
    queue.pop_front();
    if (!found.emplace(board, moves).second) continue;
    for (const std::string& next : puzzle.neighbours(board)) {
      if (next[board.find('0')] == '?') {
        queue.emplace_front(next, moves);
      } else {
        queue.emplace_back(next, moves + 1);
      }
    }
  }
  return found;
}

}  // namespace

TEST_CASE("a pattern database's entries are where its indexing says", "[analysis]") {
  const auto [shape, text] = GENERATE(std::pair<Shape, std::string>{{2, 4}, "51023764"},
                                      std::pair<Shape, std::string>{{3, 3}, "712034568"});
  const Scratch scratch;
  const Solver solver(alike_board(text, shape),
                      Catalog({.folder = scratch.path(), .provider = generating_provider()}),
                      {.patterns = shape.rows == 2 ? "5-7/1-4" : "1,8/2-4/5-7"});
  Job job({2});
  const std::vector<PatternDatabase> databases = pattern_databases(solver);
  CHECK(databases.front().tiles().front() == 1);
  for (const PatternDatabase& database : databases) {
    std::string tiles;
    for (const Tile tile : database.tiles()) tiles += static_cast<char>('0' + tile);
    std::string goal = text;
    std::ranges::replace_if(
        goal, [&](char c) { return c != '0' && tiles.find(c) == std::string::npos; }, '?');
    const std::map<std::string, int> expected = fewest_named_moves(goal, shape);
    Bytes entries;
    database.scan(job,
                  [&](ByteView some) { entries.insert(entries.end(), some.begin(), some.end()); });
    REQUIRE(entries.size() == database.zones() * database.orders());
    CHECK(std::ranges::count(entries, 3) == static_cast<int>(database.histogram().count(3)));

    const std::vector<std::int32_t> rows = database.rows();
    auto row = rows.begin();
    std::size_t right = 0;
    std::string placement =
        std::string(tiles.size(), '#') + std::string(text.size() - tiles.size(), '?');
    do {
      for (std::size_t blank = 0; blank < text.size(); ++blank, ++row) {
        REQUIRE((*row < 0) == (placement[blank] == '#'));
        for (std::size_t order = 0; *row >= 0 && order < database.orders(); ++order) {
          std::string board = placement;
          for (const char tile : tiles) board[board.find('#')] = tile;
          board[blank] = '0';
          right += entries.at(*row * database.orders() + order) == expected.at(board) ? 1 : 0;
          std::ranges::next_permutation(tiles);
        }
      }
    } while (std::ranges::next_permutation(placement).found);
    CHECK((right == expected.size() && row == rows.end()));
  }
}

TEST_CASE("an audit finds pattern databases admissible, and above Manhattan", "[analysis]") {
  const Scratch scratch;
  const Board goal = parse_board("1234/5670");
  const Catalog catalog({.folder = scratch.path(), .provider = generating_provider()});
  Job job({2});
  const Census census(goal, Rules::single, catalog, job);
  const Audit chosen =
      audit(census, Solver(goal, catalog, {.patterns = "1,2,5,6/3,4,7"}), Heuristic::patterns, job);
  CHECK(chosen.heuristic == "patterns 1,2,5,6/3,4,7");
  const Audit manhattan = audit(goal, Rules::single, catalog, Heuristic::manhattan, job);
  for (const Audit& each :
       {chosen, audit(goal, Rules::single, catalog, Heuristic::patterns, job)}) {
    CHECK((each.admissible() && each.consistent()));
    CHECK(each.overall.mean_value > manhattan.overall.mean_value + 1);
  }
}

}  // namespace tilebase::test
