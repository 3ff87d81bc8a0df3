// Arrays with a row for each board, and work on all their rows.
#pragma once

#include <functional>
#include <span>

#include "binding.hpp"

namespace tilebase::python {

// The items of a C-contiguous array, which must have so many. The buffer keeps them alive.
template <class Item>
std::span<Item> items_of(const py::buffer_info& array, std::size_t count) {
  if (array.itemsize != sizeof(Item) || std::cmp_not_equal(array.size, count) ||
      PyBuffer_IsContiguous(array.view(), 'C') == 0) {
    throw InputError("the array must have " + std::to_string(count) + " items, in one piece");
  }
  return {static_cast<Item*>(array.ptr), count};
}

// An (n, cells) array of uint8, uint16 or int64. Only the last can hold ? and walls.
class Rows {
 public:
  Rows(const py::buffer& boards, const Target& target);

  std::size_t size() const { return array_.shape[0]; }
  Shape shape() const { return goal_.shape(); }
  const Target& target() const { return target_; }
  const Goal& goal() const { return goal_.goal(); }
  Board goal_of(const Board& start) const { return goal_for(goal(), start); }

  // Throws InputError, naming the row.
  Board operator[](std::size_t row) const;

  void set(std::size_t row, const Board& board) const;

 private:
  template <class Use>
  auto with_row(std::size_t row, const Use& use) const;

  py::buffer_info array_;
  Target target_;
  BatchGoal goal_;
};

// Runs work(), and names the row in an InputError that it throws.
template <class Work>
auto in_row(std::size_t row, const Work& work) try {
  return work();
} catch (const InputError& error) {
  Message message = error.message();
  message.cause = "board " + std::to_string(row) + " of the array: " + message.cause;
  throw InputError(message);
}

// Calls work(row) for so many rows across the threads. The second form lets go of the GIL first.
void for_rows(std::size_t count, int threads, Stop stop,
              const std::function<void(std::size_t)>& work);
void for_rows(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

// The columns of a mask and the meanings of an action, as the blank's moves.
std::vector<Move> columns_of(Shape shape, Rules rules, Convention convention);

// Sets the flags of those moves in a mask's row.
void mark(std::span<const Move> moves, std::span<const Move> columns, std::size_t row,
          std::span<bool> mask);

}  // namespace tilebase::python
