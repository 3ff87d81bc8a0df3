// The store of a sweep that is larger than its memory. It keeps its bitmaps as packed pages, in a
// PageCache. docs/sweep.md explains why that is enough.
#pragma once

#include "gen/sweep/chunk_store.hpp"
#include "gen/sweep/page_visitor.hpp"
#include "gen/sweep/paging.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

struct DiskOptions {
  std::filesystem::path file;  // its name must tell this job from any other
  bool is_kept = false;        // after a stop or a crash, to go on from
  double memory = 0;
  double disk = 0;  // what the file should keep within, if it can
};

// The bitmaps that a store has, for a plan.
int paged_bitmaps(bool has_colours, DepthCode code);

class DiskStore final : public ChunkStore {
 public:
  // It starts where the file was last saved, or else with the seeds. first_unreached() must not be
  // asked for more than `most_listed`. The space and the job must outlive it.
  //
  // Throws as a PageFile does, and SystemError if the memory is too little.
  DiskStore(const Space& space, DepthCode code, std::size_t most_listed, const DiskOptions& options,
            Job& job, const Kernels& kernels = fastest_kernels());

  Share share() const override { return {geometry_.plane_chunks, 0, 1}; }
  std::uint64_t advance() override;
  std::uint64_t begun_and_full() const override;
  std::vector<Rank> first_unreached(std::size_t most) override;
  std::unique_ptr<CodeBits> take_code_bits() override;

  // The states at each depth that is finished, and what first_unreached() last gave.
  const std::vector<std::uint64_t>& counts() const { return counts_; }
  const std::vector<Rank>& listed() const { return listed_; }

  bool can_save() const { return cache_->file().can_save(); }
  std::uint64_t unsaved_bytes() const { return cache_->unwritten_bytes(); }

  // It may be called after advance() has thrown, and it does not heed a stop.
  void save();

 private:
  int depth() const { return static_cast<int>(counts_.size()) - 1; }
  std::size_t reached_at(int depth) const { return has_colours() ? 0 : depth % 2 * pages_; }
  std::size_t code_bitmap(std::size_t bit) const {
    return ((has_colours() ? 1 : 2) + bit) * pages_;
  }
  bool has_colours() const { return !space_.colours().empty(); }

  void link_pages();
  void add_seeds();
  void write_note();
  void read_note();
  std::vector<std::uint32_t> pages_to_visit(const PagedStep& step);

  const Space& space_;
  DepthCode code_;
  Job& job_;
  Geometry geometry_;
  std::vector<Shuffle> shuffles_;
  std::size_t words_;  // of a bitmap
  std::size_t pages_ = 0;
  std::optional<PageFormat> format_;
  std::unique_ptr<PageCache> cache_;
  Cores cores_;
  std::optional<Job> workers_;
  std::vector<std::unique_ptr<PageVisitor>> visitors_;  // one for each worker

  // By page: those that a move leads to, and bit c for each colour c that it has.
  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<std::uint8_t> colours_;

  std::vector<std::uint64_t> counts_;
  std::vector<Rank> listed_;
  std::size_t listed_after_ = 0;  // that many counts
};

}  // namespace tilebase
