// Which boards reach each other, whatever their walls (Wilson, 1974).
//
// A room is a 2-connected block of the graph: cells that stay joined if any one of them is closed.
// Two rooms share at most one cell. A room's door is its cell nearest to the blank, which is the
// blank's own if that is inside. Its other cells hold its tiles, and they are always the same
// tiles, because a step of the blank lies in one room and moves the door of no other. So each room
// is a puzzle of its own, with the door for its blank.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lookup/puzzle/graph.hpp"

namespace tilebase {

struct Room {
  // By the arrangements that its tiles can take. Wilson's one exception has an induced cycle of
  // five cells, which no board has.
  enum class Kind : std::uint8_t {
    corridor,  // two cells, and so one tile
    ring,      // their rotations
    even,      // the even permutations; it has no cycle of odd length
    odd,       // all permutations
  };

  Kind kind = Kind::corridor;
  std::vector<int> cells;  // the door first; those of a ring go round it
};

// The rooms that a blank in that cell can reach, the farthest first.
std::vector<Room> rooms_of(const Graph& graph, int blank);

// The tiles of a room, in the order of its cells. The board's blank must be that of rooms_of.
std::vector<Tile> tiles_in(const Room& room, const Board& board);

// The least number of places by which `tiles` rotate to become `wanted`, if any.
std::optional<int> rotation_to(const std::vector<Tile>& tiles, const std::vector<Tile>& wanted);

// False too if two of them are alike, since exchanging those changes nothing.
bool is_odd_permutation(std::vector<Tile> tiles, const std::vector<Tile>& wanted);

// Why a start cannot reach a solved board.
struct Obstacle {
  enum class Kind : std::uint8_t {
    blank_cut_off,  // from its home
    tile_cut_off,   // from the blank
    wrong_room,     // the tile must leave its room
    ring_order,     // the room's tiles are no rotation of the goal's
    parity,         // or are an odd permutation of them
  };

  Kind kind = Kind::parity;
  int cell = 0;               // for the first two
  Room::Kind room{};          // for the others
  std::vector<Tile> tiles{};  // the one that is cut off or must leave, or else the room's
  std::vector<Tile> wanted{};
};

// The start must be as the solved board's goal sees it.
std::optional<Obstacle> obstacle_between(Board start, const Board& solved, const Graph& graph);

// Enough of the goal's solved_boards that the others can be reached from them.
std::vector<Board> solved_boards_apart(const Board& goal, const Graph& graph);

// One of the goal's solved_boards that the start can reach, if any.
std::optional<Board> solved_board_for(const Board& start, const Board& goal, const Graph& graph);

}  // namespace tilebase
