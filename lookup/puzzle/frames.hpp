// How the states of a puzzle with walls are numbered. One room, the main one, is numbered by
// formula, as a board without walls is. A frame is all the rest of a state: the blank's cell and
// the tiles outside that room. Frames are few, so they are simply listed. On a board that is one
// room, there is one for each cell.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "lookup/puzzle/rooms.hpp"
#include "tilebase/lookup/puzzle.hpp"

namespace tilebase {

// Listing them takes about a second.
inline constexpr double max_frames = 1 << 20;

// The even or odd room whose tiles have the most arrangements. It has no cells if there is none, or
// if it holds different tiles as a free blank ends here or there.
struct MainRoom {
  explicit MainRoom(const Puzzle& puzzle);

  std::vector<int> cells;   // ascending
  std::vector<Tile> tiles;  // ascending, and one fewer
  long double states = 0;   // of the whole puzzle
};

struct Frame {
  // The frame after the blank has stepped to that neighbour.
  const Frame* after(int cell) const {
    std::size_t way = 0;
    while (neighbours[way] != cell) ++way;
    return this + offsets[way];
  }

  std::uint8_t blank = 0;
  std::uint8_t door = 0;  // the main room's
  bool is_odd = false;    // the main room's order, if no two of its tiles are alike
  bool is_solved = false;
  std::array<std::uint8_t, 8> neighbours{};
  std::array<std::int32_t, 8> offsets{};
};

// In the dictionary order of their pictures. A picture has a byte for each cell, and then is_odd.
class Frames {
 public:
  // For a board of at most 64 cells, which has at most max_frames.
  Frames(const Puzzle& puzzle, const MainRoom& main);

  std::size_t size() const { return frames_.size(); }
  const Frame& operator[](std::size_t index) const { return frames_[index]; }
  std::size_t index_of(const Frame& frame) const { return &frame - frames_.data(); }

  // The board must reach the goal.
  const Frame& frame_of(const Board& board) const;

  // Its cells, with `in_room` for each tile of the main room.
  std::vector<Tile> tiles_of(const Frame& frame, Tile in_room) const;

  // The cells that hold the main room's tiles.
  std::uint64_t room_of(const Frame& frame) const {
    return room_ & ~(std::uint64_t{1} << frame.door);
  }

 private:
  std::string picture_of(const Board& board) const;
  std::string after(std::string picture, int cell) const;
  std::size_t find(const std::string& picture) const;

  Graph graph_;
  std::uint64_t room_ = 0;
  std::vector<int> doors_;  // by the blank's cell
  bool has_parity_;
  std::vector<std::string> pictures_;
  std::vector<Frame> frames_;
};

}  // namespace tilebase
