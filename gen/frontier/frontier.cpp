// A breadth-first search that keeps only its last depths, and finds duplicates one part at a time:
// Korf's frontier search with delayed duplicate detection.
#include "tilebase/gen/frontier.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <mutex>
#include <string>

#include "gen/frontier/forecast.hpp"
#include "gen/frontier/sieve.hpp"
#include "gen/job/peers.hpp"
#include "lookup/os/machine.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace frontier {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;
constexpr std::uint64_t most_parts = 1024;
constexpr std::uint64_t least_block = 4096;
constexpr std::uint64_t most_block = 65536;  // a disk reads one about as fast as a smaller one

// Up to a quarter of the memory is for the threads, and the rest for the layers. The threads need a
// little even if the caller allows none.
struct Budget {
  Budget(std::uint64_t memory, int threads, double most_records) {
    const std::uint64_t working = std::max(memory / 4, 16 * megabyte);
    sieves = std::min<std::uint64_t>(threads, working / (4 * megabyte));
    const std::uint64_t share = working / sieves;
    const std::uint64_t for_blocks = std::min(share / 2, most_parts * most_block);
    const std::uint64_t for_table = std::clamp(share / 4, for_blocks, 1024 * megabyte);
    const auto parts =
        static_cast<std::uint64_t>(std::clamp(most_records / 10'000, 1.0, 1.0 * most_parts));
    sizes.parts = std::bit_floor(std::min(parts, for_blocks / least_block));
    // Blocks that were a power of two apart would compete for the same lines of the cache.
    sizes.block_bytes = std::min(for_blocks / sizes.parts, most_block) - 64;
    sizes.table_bytes = for_table / 2;  // since its vectors grow by doubling
    for_sieves = (for_blocks + for_table) * sieves;
    const std::uint64_t rest = memory - std::min(memory, for_sieves);
    slab_bytes = (rest / 64 / huge_page + 1) * huge_page;
    slabs = rest / slab_bytes;
  }

  std::size_t sieves;
  SieveSizes sizes{};
  std::uint64_t for_sieves;  // bytes
  std::size_t slab_bytes;
  std::size_t slabs;
};

std::filesystem::path scratch_folder(const FrontierOptions& options) {
  if (!options.scratch.empty()) {
    open_scratch_file(options.scratch);  // a bad choice fails now, and not after an hour
    return options.scratch;
  }
  return default_table_folder().empty() ? "." : default_table_folder();
}

class Search {
 public:
  Search(const Board& goal, Rules rules, const FrontierOptions& options)
      : max_depth_(options.max_depth),
        job_(options.job),
        scheme_(goal, rules, options.uses_symmetry),
        all_states_(count_states(goal, rules)),
        // The system needs some memory too, not least to write the scratch files.
        memory_(std::min(options.memory.value_or(UINT64_MAX), available_memory() / 8 * 7)),
        budget_(memory_, job_.threads(), most_records()),
        storage_{scratch_folder(options), budget_.sizes.parts, budget_.slab_bytes, budget_.slabs,
                 budget_.for_sieves} {
    while (sieves_.size() < std::min(budget_.sieves, storage_.parts))
      sieves_.emplace_back(scheme_, budget_.sizes, job_);
  }

  Distribution run() {
    sieves_.front().add_solved_boards(add_layer(0));
    Distribution depths;
    for (int depth = 0; depth <= max_depth_; ++depth) {
      records_.push_back(static_cast<double>(layers_.back().records()));
      if (layers_.size() > 3) layers_.pop_front();
      const std::vector<double> expected = forecast(records_, max_depth_, all_records());
      require_room(expected);
      const std::uint64_t states = step(expected);
      if (states == 0) break;
      depths.counts.push_back(states);
    }
    job_.report({"count", depths.max_depth(), states_, states_, 1});
    depths.is_cut =
        depths.max_depth() == max_depth_ && static_cast<double>(states_) + 0.5 < all_states_;
    return depths;
  }

 private:
  double all_records() const { return all_states_ / static_cast<double>(scheme_.mirrors.size()); }

  double most_records() const {
    const double paths = std::pow((1 << scheme_.move_bits) - 1, max_depth_);
    return std::min(all_records(), paths * static_cast<double>(scheme_.starts.size()));
  }

  Layer& add_layer(int depth) {
    if (scheme_.bytes(depth) > least_block / 2) {
      throw InputError({"a frontier search cannot go past depth " + std::to_string(depth - 1), "",
                        give(Setting::max_depth, std::to_string(depth - 1)), Code::past_limit});
    }
    return layers_.emplace_back(storage_, depth, scheme_.bytes(depth));
  }

  // The first depth to come that needs more bytes than these. Four layers are alive at once: the
  // candidates, their children, and the two before.
  std::optional<int> first_past(double room, const std::vector<double>& records) const {
    for (auto last = static_cast<int>(records_.size()); last < std::ssize(records); ++last) {
      double bytes = 0;
      for (int depth = std::max(0, last - 3); depth <= last; ++depth)
        bytes += records[depth] * static_cast<double>(scheme_.bytes(depth));
      if (bytes > room) return last;
    }
    return std::nullopt;
  }

  void require_room(const std::vector<double>& expected) {
    const auto in_memory = static_cast<double>(std::uint64_t{budget_.slabs} * budget_.slab_bytes);
    double on_disk = 0;
    for (const Layer& layer : layers_) on_disk += static_cast<double>(layer.bytes_on_disk());
    if (on_disk == 0 && !first_past(in_memory, expected)) return;
    on_disk += static_cast<double>(available_disk(storage_.folder));
    const std::string memory = in_units(static_cast<double>(memory_)) + " of memory";
    if (const std::optional<int> too_deep = first_past(in_memory + on_disk, expected)) {
      const int safe = first_past(in_memory + on_disk, at_steady_growth(records_, *too_deep))
                           .value_or(*too_deep) -
                       1;
      throw SystemError({"a count to depth " + std::to_string(max_depth_) +
                             " needs more room than " + memory + " and the " + in_units(on_disk) +
                             " of disk that is free in " + storage_.folder.string(),
                         "stop at about depth " + std::to_string(safe),
                         give(Setting::scratch, "DIR", "for a larger disk"), Code::no_room});
    }
    if (!std::exchange(has_told_of_disk_, true))
      job_.note("the search outgrows " + memory + ", and keeps the rest in " +
                storage_.folder.string());
  }

  // The states at the depth of the last layer. It adds the next layer, if that is wanted.
  std::uint64_t step(const std::vector<double>& expected) {
    std::vector<const Layer*> older;
    for (const Layer& layer : layers_) older.push_back(&layer);
    older.pop_back();
    const Layer& candidates = layers_.back();
    const int depth = candidates.depth();
    const Layers layers{older, candidates, depth < max_depth_ ? &add_layer(depth + 1) : nullptr};

    // Writing a record's children takes about twice as long as sifting it.
    const auto work_at = [&](int at) { return expected[at] * (at < max_depth_ ? 3 : 1); };
    double work_left = 0;
    for (int at = depth; at < std::ssize(expected); ++at) work_left += work_at(at);
    const double all_work = work_done_ + work_left;

    const std::uint64_t before = states_;
    std::atomic<std::size_t> next_part = 0;
    std::mutex counting;
    const auto sift_parts = [&](Sieve& sieve) {
      for (std::size_t part = next_part++; part < storage_.parts; part = next_part++) {
        if (candidates.records(part) == 0) continue;
        const std::uint64_t states = sieve.sift(layers, part);
        const std::lock_guard lock(counting);
        states_ += states;
        work_done_ += work_at(depth) / static_cast<double>(storage_.parts);
        if (part % 16 != 0) continue;
        const bool is_foreseen = std::ssize(expected) > max_depth_;
        report(depth,
               is_foreseen ? work_done_ / all_work : static_cast<double>(states_) / all_states_);
      }
      if (layers.children != nullptr) sieve.flush(*layers.children);
    };
    job_.for_ranges(sieves_.size(), 1, [&](std::uint64_t index, std::uint64_t) {
      try {
        sift_parts(sieves_[index]);
      } catch (...) {
        next_part = storage_.parts;  // so that the other threads stop too
        throw;
      }
    });
    return states_ - before;
  }

  void report(int depth, double estimate) {
    const double fraction = fraction_ = std::clamp(estimate, fraction_, 0.999);
    const double total = std::min(1e18, static_cast<double>(states_) / std::max(fraction, 1e-18));
    job_.report({"count", depth, states_, static_cast<std::uint64_t>(total) + 1, fraction});
  }

  int max_depth_;
  Job job_;
  Scheme scheme_;
  double all_states_;
  std::uint64_t memory_;
  Budget budget_;
  Storage storage_;
  std::deque<Sieve> sieves_;
  std::deque<Layer> layers_;     // the last few
  std::vector<double> records_;  // of every layer so far
  std::uint64_t states_ = 0;
  double work_done_ = 0;
  double fraction_ = 0;  // as last reported
  bool has_told_of_disk_ = false;
};

}  // namespace
}  // namespace frontier

Distribution count_to_depth(const Board& goal, Rules rules, const FrontierOptions& options) {
  if (options.max_depth < 0) throw InputError("the depth must be 0 or more");
  if (options.job.peers != nullptr && options.job.peers->count() > 1)
    throw InputError("a count up to a depth runs in one process, and cannot be shared among ranks");
  return frontier::Search(MovablePart(goal, rules).goal, rules, options).run();
}

}  // namespace tilebase
