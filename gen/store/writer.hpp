// Compresses, hashes and lays out the blocks of a table.
#pragma once

#include <functional>

#include "tilebase/gen/sweep/job.hpp"
#include "tilebase/lookup/table/format.hpp"

namespace tilebase {

// Sets `plain` to a block's content. Called from many threads at once.
using BlockSource = std::function<void(std::uint64_t block, Bytes& plain)>;

// Takes bytes for an offset in the file. Called by one thread at a time.
using ByteSink = std::function<void(std::uint64_t offset, ByteView bytes)>;

// Grows `file` as it is written.
ByteSink memory_sink(Bytes& file);

// Writes a whole table, and returns `header` with its fingerprint and file size filled in. The
// bytes do not depend on the number of threads.
Header write_table(Header header, const BlockSource& source, const ByteSink& sink, Job& job);

}  // namespace tilebase
