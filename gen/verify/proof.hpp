// Shows that a table's entries are right, with plain moves and ranks. It shares nothing with the
// sweep but the threads that it runs on. Each function throws TableError at a wrong entry.
#pragma once

#include <array>
#include <cstdint>

#include "lookup/table/block_reader.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

// A full table's distances and parent sets, or a compact table's codes and nothing.
using PlainTable = std::array<Bytes, 2>;

// The bytes that a proof needs, the plain table included.
std::uint64_t proof_memory(const Header& header);

// Proves every distance, parent set and count.
void prove(const Table& table, const PlainTable& plain, Job& job);

// Applies the local rules at some states. This is evidence, not proof.
void check_sample(const Table& table, std::uint64_t samples, std::uint64_t seed, Job& job);

}  // namespace tilebase
