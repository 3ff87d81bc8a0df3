// The pages of a sweep: as many as fit in one block of memory, and the rest in a PageFile.
//
// A page is never changed, only replaced. Each has its place in the file from the start, but is
// written there only when it leaves memory or is saved. So a save needs no more disk than it has,
// and it never writes over what the last save needs.
#pragma once

#include <memory>

#include "gen/sweep/cores.hpp"
#include "gen/sweep/free_list.hpp"
#include "gen/sweep/page.hpp"
#include "gen/sweep/page_file.hpp"
#include "lookup/os/pages.hpp"

namespace tilebase {

// Safe to use from many threads. Where a call takes `cores`, the caller has one of them or gives
// null, and the call lends it out while it waits.
class PageCache {
 public:
  struct Sizes {
    std::size_t pages;
    std::size_t note_numbers;  // the most that a note has
    std::uint64_t layout;      // for PageFile::lay_out
    std::size_t memory;        // more than twice all the pages that are ever held at once
    std::uint64_t disk;        // past this, it saves to make room if that will do
  };

  // About what it needs for each page, besides Sizes::memory.
  static constexpr std::size_t bytes_per_page = 400;

  // Holds a page in memory.
  using Pin = std::shared_ptr<const PageView>;

  // It starts as the file was last saved, or else with empty pages.
  PageCache(std::unique_ptr<PageFile> file, const Sizes& sizes);

  const PageFile& file() const { return *file_; }

  // Only while no page is being put.
  PageFacts facts(std::size_t page) const { return entries_[page].facts; }

  // A page that has not changed since that depth is not read, and comes without its bytes.
  Pin get(std::size_t page, int since = 0, Cores* cores = nullptr);

  // It may save first, so a caller's pages must be fit to go on from after every put.
  void put(std::size_t page, PageFacts facts, std::span<const std::uint8_t> bytes,
           Cores* cores = nullptr);

  // Every step reads nearly every page, so it is best that the same ones always stay. The exception
  // is a page that is wanted again: once used, it stays until it has been let go as many times.
  void want(std::size_t page);
  void let_go(std::size_t page);

  // From now on, the page that leaves memory is the one that has gone longest unused.
  void keep_the_latest();

  // The caller's own numbers, which are saved with the pages.
  const std::vector<std::uint64_t>& note() const { return note_; }
  void set_note(std::vector<std::uint64_t> note);

  // What a save would have to write. Many threads can do that for it, a page each.
  std::uint64_t unwritten_bytes() const;
  void write_back(std::size_t page);
  void save();

 private:
  class Turn;

  static constexpr std::uint64_t nowhere = UINT64_MAX;

  // The bytes that a page had at one time.
  struct Copy {
    std::size_t size = 0;
    std::uint64_t in_file = 0;
    std::uint64_t in_memory = nowhere;
    std::uint64_t checksum = 0;
    std::uint64_t worth = 0;  // the least leaves memory first
    int pins = 0;
    bool is_loading = false;
    bool is_written = false;
    bool is_saved = false;
    bool is_replaced = false;
  };

  using SharedCopy = std::shared_ptr<Copy>;

  struct Entry {
    PageFacts facts;
    std::uint32_t wanted = 0;
    SharedCopy copy;
  };

  struct Pinned;

  // All these need the mutex.
  void restore(std::uint64_t first_offset);
  std::span<std::uint8_t> bytes_at(std::uint64_t in_memory, std::size_t size) const;
  void appraise(std::size_t page);
  void pin(const SharedCopy& copy);
  void unpin(const SharedCopy& copy);
  void load(Copy& copy, Turn& turn);
  void write_out(SharedCopy copy, Turn& turn);
  std::uint64_t take_memory(std::size_t size, Turn& turn);
  std::uint64_t take_disk(std::size_t size);
  void save_now();

  std::unique_ptr<PageFile> file_;
  Sizes sizes_;
  Pages memory_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;  // a load has ended, or there may be room in memory
  std::vector<Entry> entries_;
  std::set<std::pair<std::uint64_t, SharedCopy>> idle_;  // in memory and not pinned, by worth
  FreeList free_memory_;
  FreeList free_disk_;
  std::uint64_t file_end_ = 0;
  std::vector<std::pair<std::uint64_t, std::size_t>> retired_;  // only the last save needs these
  std::uint64_t retired_bytes_ = 0;
  std::vector<std::uint64_t> note_;
  bool keeps_latest_ = false;
  std::uint64_t uses_ = 0;
};

}  // namespace tilebase
