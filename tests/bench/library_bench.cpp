#include "gen/sweep/bitmap.hpp"
#include "gen/sweep/kernels.hpp"
#include "gen/sweep/sweep.hpp"
#include "lookup/solve/descent.hpp"
#include "tests/bench/figures.hpp"

namespace tilebase::bench {
namespace {

using benchmark::State;

// From the puzzle to its counts, with all the set-up.
void add_sweep(Shape shape, int threads) {
  add("sweep/" + to_string(shape) + "/" + std::to_string(threads), [=](State& state) {
    while (state.KeepRunning()) {
      Job job({threads});
      benchmark::DoNotOptimize(sweep(whole_space(test::corner_puzzle(shape)), nullptr, job).counts);
    }
  });
}

void add_plain_search(Shape shape) {
  add("plain/" + to_string(shape), [=](State& state) {
    const plain::State goal = plain::in_order(shape.cells(), shape.cells() - 1);
    while (state.KeepRunning()) {
      benchmark::DoNotOptimize(plain::Puzzle(shape.rows, shape.cols, "single").search(goal));
    }
  });
}

// OR one colour's bitmap into the other's once a depth, on two threads, and do nothing else.
void add_streaming_bound(Shape shape) {
  add("stream/" + to_string(shape), [=](State& state) {
    const std::size_t depths = test::published_counts(to_string(shape) + "-single-corner").size();
    const std::size_t half = shape.cells() * words_of(shape.cells() - 1) / 2;
    Job job({2});
    const Kernels& kernels = fastest_kernels();
    Bitmap bitmap(2 * half, job);
    while (state.KeepRunning()) {
      for (std::size_t depth = 1; depth < depths; ++depth) {
        Word* to = bitmap.data() + depth % 2 * half;
        const Word* from = bitmap.data() + (1 - depth % 2) * half;
        job.for_ranges(half, 1 << 15, [&](std::size_t begin, std::size_t end) {
          kernels.add(from + begin, to + begin, end - begin);
        });
      }
    }
  });
}

template <class Call>
void add_call(const std::string& name, Encoding layout, Call call) {
  add("call/" + name + "/" + std::string(name_of(layout)), [=](State& state) {
    const Puzzle puzzle = test::corner_puzzle({3, 3});
    const Bytes bytes = test::table_bytes(puzzle, layout);
    const Descent descent(test::table_of(bytes), puzzle.goal());
    const Ranking ranking(puzzle);
    std::mt19937_64 random(1);
    std::vector<Board> boards;
    while (boards.size() < 1 << 16) {
      boards.push_back(unpack(ranking.unrank(random() % ranking.states()), puzzle.shape));
    }
    for (std::size_t next = 0; state.KeepRunning(); ++next) {
      benchmark::DoNotOptimize((descent.*call)(boards[next & 0xffff]));
    }
  });
}

}  // namespace

void add_library_benchmarks() {
  for (const Encoding layout : {Encoding::full, Encoding::compact}) {
    add_call("distance", layout, &Descent::distance);
    add_call("path", layout, &Descent::path);
  }
  add_sweep({3, 3}, 1);
  add_sweep({3, 4}, 1);
  add_sweep({3, 4}, 2);
  for (const Shape shape : {Shape{3, 4}, {2, 6}, {2, 7}}) add_streaming_bound(shape);
  for (const Shape shape : {Shape{3, 3}, {3, 4}, {2, 6}}) add_plain_search(shape);
}

}  // namespace tilebase::bench
