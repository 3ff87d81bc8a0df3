#include "gen/analysis/random_board.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "lookup/puzzle/rooms.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase {
namespace {

// True if the permutation is odd.
bool shuffle_tiles(std::vector<Tile>& tiles, Random& random) {
  bool is_odd = false;
  for (auto left = static_cast<std::uint32_t>(tiles.size()); left > 1; --left) {
    const std::uint32_t other = random.below(left);
    std::swap(tiles[left - 1], tiles[other]);
    is_odd = is_odd != (other != left - 1);
  }
  return is_odd;
}

// The boards that can reach one solved board: any arrangement that each room allows, and then the
// blank in any cell that it can come to.
class Component {
 public:
  Component(Board solved, const Graph& graph)
      : solved_(std::move(solved)), rooms_(rooms_of(graph, solved_.blank())) {
    cells_.push_back(solved_.blank());
    for (const Room& room : rooms_) {
      cells_.insert(cells_.end(), room.cells.begin() + 1, room.cells.end());
      log_size_ += log_of_arrangements(room.kind, tiles_in(room, solved_));
    }
    log_size_ += std::log(static_cast<double>(cells_.size()));
  }

  const Board& solved() const { return solved_; }
  double log_size() const { return log_size_; }

  Board draw(const Graph& graph, Random& random) const {
    std::vector<Tile> all(solved_.tiles().begin(), solved_.tiles().end());
    for (const Room& room : rooms_) {
      std::vector<Tile> tiles = tiles_in(room, solved_);
      if (room.kind == Room::Kind::ring) {
        const auto by = random.below(static_cast<std::uint32_t>(tiles.size()));
        std::rotate(tiles.begin(), tiles.begin() + by, tiles.end());
      } else if (shuffle_tiles(tiles, random) && room.kind == Room::Kind::even) {
        std::swap(tiles[0], tiles[1]);
      }
      for (std::size_t at = 0; at < tiles.size(); ++at) all[room.cells[at + 1]] = tiles[at];
    }
    Board board = Board::with_alike(solved_.shape(), std::move(all));
    const int blank = cells_[random.below(static_cast<std::uint32_t>(cells_.size()))];
    for (const Move move : graph.route(board.blank(), graph.distances_to(blank))) board.apply(move);
    return board;
  }

 private:
  static double log_of_arrangements(Room::Kind kind, const std::vector<Tile>& tiles) {
    if (kind == Room::Kind::ring) {
      std::vector<Tile> turned = tiles;
      std::rotate(turned.begin(), turned.begin() + 1, turned.end());
      return std::log(rotation_to(turned, tiles).value() + 1.0);
    }
    std::map<Tile, int> alike;
    double sum = 0;
    for (std::size_t at = 0; at < tiles.size(); ++at)
      sum += std::log(static_cast<double>(at + 1) / ++alike[tiles[at]]);
    return kind == Room::Kind::even && alike.size() == tiles.size() ? sum - std::log(2.0) : sum;
  }

  Board solved_;
  std::vector<Room> rooms_;
  std::vector<int> cells_;
  double log_size_ = 0;
};

// Few shuffles can get round walls to the goal, so this builds a board that does. A free blank may
// leave several components, of which each is chosen by its size.
Board random_board_with_walls(const Board& goal, Rules rules, Random& random) {
  const Graph graph(goal, rules);
  std::vector<Component> components;
  for (Board& solved : solved_boards_apart(goal, graph))
    components.emplace_back(std::move(solved), graph);
  const double largest = std::ranges::max_element(components, {}, &Component::log_size)->log_size();
  constexpr std::uint32_t grain = 1U << 31;
  for (;;) {
    const auto chosen =
        components.begin() + random.below(static_cast<std::uint32_t>(components.size()));
    const double share = std::exp(chosen->log_size() - largest);
    const auto is_the_same = [&](const Component& earlier) {
      return !obstacle_between(chosen->solved(), earlier.solved(), graph);
    };
    if (random.below(grain) + 0.5 < share * grain &&
        std::none_of(components.begin(), chosen, is_the_same))
      return chosen->draw(graph, random);
  }
}

}  // namespace

Board random_board(const Board& goal, Rules rules, Random random) {
  if (goal.has_walls()) return random_board_with_walls(goal, rules, random);
  for (;;) {
    std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
    shuffle_tiles(tiles, random);
    Board board = goal.is_ordinary() ? Board(goal.shape(), std::move(tiles))
                                     : Board::with_alike(goal.shape(), std::move(tiles));
    if (can_reach(board, goal, rules)) return board;
  }
}

Board random_board(const Board& goal, Rules rules, std::uint64_t seed) {
  return random_board(goal, rules, Random(seed).branch(1));
}

}  // namespace tilebase
