#include "lookup/puzzle/rooms.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace tilebase {
namespace {

// Hopcroft and Tarjan's depth-first search, with a stack of its own since a path may have 10,000
// cells.
class RoomFinder {
 public:
  RoomFinder(const Graph& graph, int blank) : graph_(graph), visits_(graph.cells()) {
    std::vector<int> path{blank};
    visits_[blank] = {.depth = 0};
    while (true) {
      const int cell = path.back();
      Visit& visit = visits_[cell];
      if (const auto neighbours = graph.neighbours(cell); visit.tried < std::ssize(neighbours)) {
        const int next = neighbours[visit.tried++];
        if (visits_[next].depth == unreachable) {
          visits_[next] = {.depth = visit.depth + 1, .lowest = visit.depth};
          path.push_back(next);
          pending_.push_back(next);
        }
        visit.lowest = std::min(visit.lowest, visits_[next].depth);
        continue;
      }
      path.pop_back();
      if (path.empty()) return;
      Visit& parent = visits_[path.back()];
      parent.lowest = std::min(parent.lowest, visit.lowest);
      if (visit.lowest == parent.depth) close_room(path.back(), cell);
    }
  }

  std::vector<Room> rooms;

 private:
  struct Visit {
    int depth = unreachable;
    int lowest = 0;  // the least depth that an edge from its subtree leads to
    int tried = 0;   // of its neighbours
  };

  // The room is the door, and the pending cells from `first` on. A ring's are in order already.
  void close_room(int door, int first) {
    Room room{Room::Kind::even, {door}};
    const auto begin = std::find(pending_.rbegin(), pending_.rend(), first).base() - 1;
    room.cells.insert(room.cells.end(), begin, pending_.end());
    pending_.erase(begin, pending_.end());
    // Each edge of the room leads from one of those cells to a lesser depth.
    std::size_t edges = 0;
    for (const int cell : std::span(room.cells).subspan(1)) {
      for (const int next : graph_.neighbours(cell)) {
        const int rise = visits_[cell].depth - visits_[next].depth;
        if (rise <= 0) continue;
        ++edges;
        if (rise % 2 == 0) room.kind = Room::Kind::odd;
      }
    }
    if (edges <= room.cells.size())
      room.kind = edges == 1 ? Room::Kind::corridor : Room::Kind::ring;
    rooms.push_back(std::move(room));
  }

  const Graph& graph_;
  std::vector<Visit> visits_;
  std::vector<int> pending_;  // the cells that are in no room yet
};

// A named tile of which there are more than are wanted. Where a room has too many that are not
// named, another has too many that are.
std::optional<Tile> surplus_in(std::vector<Tile> tiles, std::vector<Tile> wanted) {
  std::ranges::sort(tiles);
  std::ranges::sort(wanted);
  std::vector<Tile> surplus;
  std::ranges::set_difference(tiles, wanted, std::back_inserter(surplus));
  if (surplus.empty() || surplus.front() == any_tile) return std::nullopt;
  return surplus.front();
}

}  // namespace

std::vector<Room> rooms_of(const Graph& graph, int blank) { return RoomFinder(graph, blank).rooms; }

std::vector<Tile> tiles_in(const Room& room, const Board& board) {
  std::vector<Tile> tiles;
  for (const int cell : std::span(room.cells).subspan(1)) tiles.push_back(board[cell]);
  return tiles;
}

std::optional<int> rotation_to(const std::vector<Tile>& tiles, const std::vector<Tile>& wanted) {
  std::vector<Tile> twice = tiles;
  twice.insert(twice.end(), tiles.begin(), tiles.end());
  const auto found = std::search(twice.begin(), twice.end(), wanted.begin(), wanted.end());
  return found == twice.end() ? std::nullopt : std::optional<int>(found - twice.begin());
}

bool is_odd_permutation(std::vector<Tile> tiles, const std::vector<Tile>& wanted) {
  std::map<Tile, std::size_t> place_of;
  for (std::size_t place = 0; place < wanted.size(); ++place) place_of[wanted[place]] = place;
  if (place_of.size() < wanted.size()) return false;
  bool is_odd = false;
  for (std::size_t place = 0; place < tiles.size(); ++place) {
    for (; tiles[place] != wanted[place]; is_odd = !is_odd)
      std::swap(tiles[place], tiles[place_of[tiles[place]]]);
  }
  return is_odd;
}

std::optional<Obstacle> obstacle_between(Board start, const Board& solved, const Graph& graph) {
  using Kind = Obstacle::Kind;
  const std::vector<int> distances = graph.distances_to(solved.blank());
  if (distances[start.blank()] == unreachable) return Obstacle{Kind::blank_cut_off, solved.blank()};
  for (int cell = 0; cell < graph.cells(); ++cell) {
    if (distances[cell] == unreachable && start[cell] != solved[cell])
      return Obstacle{Kind::tile_cut_off, cell, {}, {start[cell]}, {solved[cell]}};
  }
  for (const Move move : graph.route(start.blank(), distances)) start.apply_unchecked(move);
  const std::vector<Room> rooms = rooms_of(graph, solved.blank());
  for (const Room& room : rooms) {
    if (const auto tile = surplus_in(tiles_in(room, start), tiles_in(room, solved)))
      return Obstacle{Kind::wrong_room, 0, room.kind, {*tile}};
  }
  for (const Room& room : rooms) {
    const std::vector<Tile> tiles = tiles_in(room, start);
    const std::vector<Tile> wanted = tiles_in(room, solved);
    if (room.kind == Room::Kind::ring && !rotation_to(tiles, wanted))
      return Obstacle{Kind::ring_order, 0, room.kind, tiles, wanted};
    if (room.kind == Room::Kind::even && is_odd_permutation(tiles, wanted))
      return Obstacle{Kind::parity, 0, room.kind, tiles, wanted};
  }
  return std::nullopt;
}

// A free blank steps among its cells without changing the board, so one for each area will do.
std::vector<Board> solved_boards_apart(const Board& goal, const Graph& graph) {
  if (!goal.blank_is_free()) return {goal};
  std::vector<Board> boards;
  std::vector<bool> is_met(graph.cells());
  for (int end = goal.blank(); end >= 0; --end) {
    if (is_met[end] || goal.written(end) != any_tile) continue;
    boards.push_back(solved_with_blank_in(goal, end));
    for (std::vector<int> area{end}; !area.empty();) {
      const int cell = area.back();
      area.pop_back();
      if (is_met[cell] || goal.written(cell) != any_tile) continue;
      is_met[cell] = true;
      area.insert(area.end(), graph.neighbours(cell).begin(), graph.neighbours(cell).end());
    }
  }
  return boards;
}

std::optional<Board> solved_board_for(const Board& start, const Board& goal, const Graph& graph) {
  const Board seen = as_seen_by(goal, start);
  for (Board& solved : solved_boards_apart(goal, graph)) {
    if (!obstacle_between(seen, solved, graph)) return std::move(solved);
  }
  return std::nullopt;
}

}  // namespace tilebase
