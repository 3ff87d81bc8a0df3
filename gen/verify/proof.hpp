// Shows that a table's entries are right, with plain moves and ranks. It shares nothing with the
// sweep but the threads that it runs on. Each function throws TableError at a wrong entry.
#pragma once

#include <cstdint>

#include "lookup/table/block_reader.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

// The bytes that a proof needs, the entries included.
std::uint64_t proof_memory(const Header& header);

// Proves every distance, parent set and count. `entries` are the distances of a full table, or the
// codes of a compact one.
void prove(const Table& table, const std::uint8_t* entries, Job& job);

// Applies the local rules at some states. This is evidence, not proof.
void check_sample(const Table& table, std::uint64_t samples, std::uint64_t seed, Job& job);

}  // namespace tilebase
