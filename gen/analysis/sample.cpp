// The seed gives every rank a pseudo-random key, and the sample is the eligible states with the
// least keys. So no order of the threads can change it.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "gen/plan/limits.hpp"
#include "lookup/table/format.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase {
namespace {

// SplitMix64's output function. It is a bijection, so no two ranks share a key.
constexpr std::uint64_t mixed(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;  // its increment

struct Candidate {
  std::uint64_t key;
  Rank rank;
  int distance;
};

// The least keys so far from some depths. A key above the bar cannot be among them; any thread may
// read it while one adds.
class Pool {
 public:
  std::uint64_t bar() const { return bar_.load(std::memory_order_relaxed); }

  void add(const Candidate& candidate, std::uint64_t count) {
    kept_.push_back(candidate);
    if (kept_.size() / 2 <= count) return;
    const auto cut = kept_.begin() + static_cast<std::ptrdiff_t>(count);
    std::nth_element(kept_.begin(), cut, kept_.end(), by_key);
    bar_.store(cut->key, std::memory_order_relaxed);
    kept_.erase(cut, kept_.end());
  }

  std::span<const Candidate> least(std::uint64_t count) {
    std::sort(kept_.begin(), kept_.end(), by_key);
    return std::span(kept_).first(std::min<std::uint64_t>(count, kept_.size()));
  }

 private:
  static bool by_key(const Candidate& a, const Candidate& b) { return a.key < b.key; }

  std::vector<Candidate> kept_;
  std::atomic<std::uint64_t> bar_ = UINT64_MAX;
};

// A state has one optimal path if every state along it has one parent.
bool has_one_path(const Numbering& numbering, ByteView parents, Rank rank, int distance) {
  for (; distance > 0 && std::has_single_bit(parents[rank]); --distance) {
    numbering.neighbours(rank, 1, [&](std::size_t, std::span<const Rank> next) {
      rank = next[std::countr_zero(parents[rank]) % next.size()];  // the table may be wrong
    });
  }
  return distance == 0;
}

// The depths that one pool draws from.
struct Span {
  int least;
  int most;
};

void require_enough(std::uint64_t found, Span span, const SampleOptions& options) {
  if (found >= options.count || options.allow_fewer) return;
  std::string cause = found == 1 ? "there is only " : found == 0 ? "there are " : "there are only ";
  cause += counted(found, "board") + (options.one_path ? " with one optimal path" : "") +
           " at depth " + std::to_string(span.least);
  if (span.most != span.least) cause += ".." + std::to_string(span.most);
  throw InputError({cause + ", not " + with_commas(options.count),
                    "ask for fewer, widen the depths", give(Setting::allow_fewer)});
}

std::vector<Span> spans_of(const Distribution& distribution, const SampleOptions& options) {
  const int greatest = distribution.max_depth();
  const int asked = options.max_depth.value_or(std::max(greatest, options.min_depth));
  if (options.min_depth < 0 || asked < options.min_depth) {
    throw InputError({"there are no depths from " + std::to_string(options.min_depth) + " to " +
                          std::to_string(asked),
                      "put the lesser first"});
  }
  const bool needs_all = options.per_depth && !options.allow_fewer;
  if (const int needed = needs_all ? asked : options.min_depth; needed > greatest) {
    throw InputError("there are 0 boards at depth " + std::to_string(needed) +
                     "; the greatest depth is " + std::to_string(greatest));
  }
  const int most = std::min(asked, greatest);
  if (!options.per_depth) return {{options.min_depth, most}};
  std::vector<Span> spans;
  for (int depth = options.min_depth; depth <= most; ++depth) spans.push_back({depth, depth});
  return spans;
}

}  // namespace

std::vector<RatedBoard> sample(const Census& census, const SampleOptions& options, Job& job) {
  const std::vector<std::uint64_t>& counts = census.distribution().counts;
  const std::vector<Span> spans = spans_of(census.distribution(), options);
  std::vector<Pool> pools(spans.size());
  std::vector<Pool*> pool_of(counts.size());  // by depth
  std::uint64_t listed = 0;
  for (std::size_t at = 0; at < spans.size(); ++at) {
    std::uint64_t states = 0;
    for (int depth = spans[at].least; depth <= spans[at].most; ++depth) {
      pool_of[depth] = &pools[at];
      states += counts[depth];
    }
    if (!options.one_path) require_enough(states, spans[at], options);
    listed += std::min(states, options.count);
  }
  require_listable(listed);

  const Bytes parents = options.one_path ? census.gather(Census::Fields::parents, job) : Bytes();
  std::vector<std::vector<Candidate>> found(job.slots());
  const auto find = [&, origin = mixed(options.seed + golden)](const Run& run) {
    // A bar of 0 for the other depths spares a branch that could not be predicted.
    std::array<std::uint64_t, max_table_depth + 1> bars{};
    for (std::size_t depth = 0; depth < pool_of.size(); ++depth) {
      if (pool_of[depth] != nullptr) bars[depth] = pool_of[depth]->bar();
    }
    found[run.slot].clear();
    for (std::size_t at = 0; at < run.size; ++at) {
      const Rank rank = run.first + at;
      const Candidate state{mixed(origin + rank * golden), rank, run.distances[at]};
      if (state.key > bars[state.distance] || pool_of[state.distance] == nullptr) continue;
      if (options.one_path && !has_one_path(census.numbering(), parents, rank, state.distance))
        continue;
      found[run.slot].push_back(state);
    }
  };
  census.scan("sample", Census::Fields::distances, job, find, [&](const Run& run) {
    for (const Candidate& state : found[run.slot]) {
      pool_of[state.distance]->add(state, options.count);
    }
  });

  std::vector<RatedBoard> boards;
  for (std::size_t at = 0; at < spans.size(); ++at) {
    const std::span<const Candidate> drawn = pools[at].least(options.count);
    require_enough(drawn.size(), spans[at], options);
    for (const Candidate& state : drawn) {
      boards.push_back({census.numbering().board(state.rank), state.distance});
    }
  }
  return boards;
}

}  // namespace tilebase
