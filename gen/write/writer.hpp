// Compresses, hashes and lays out the blocks of a table.
#pragma once

#include <functional>

#include "lookup/table/format.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

// Sets `plain` to a block's content. Called from many threads at once.
using BlockSource = std::function<void(std::uint64_t block, Bytes& plain)>;

// Takes bytes for an offset in the file. Called by one thread at a time.
using ByteSink = std::function<void(std::uint64_t offset, ByteView bytes)>;

struct BlockRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

// Writes a table, by all the job's peers into one file. It is a number of stretches, and each
// stretch is the ranges that `prepare` gives on peer 0, 1, 2... Every peer gets `header` with its
// fingerprint and file size filled in. The bytes do not depend on the threads or the peers.
Header write_table(Header header, std::uint32_t stretches,
                   const std::function<BlockRange(std::uint32_t stretch)>& prepare,
                   const BlockSource& source, const ByteSink& sink, Job& job);

}  // namespace tilebase
