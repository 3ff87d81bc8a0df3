// Checks a table: first its bytes, then what they claim.
#pragma once

#include <cstdint>
#include <optional>

#include "tilebase/gen/job.hpp"
#include "tilebase/lookup/table.hpp"

namespace tilebase {

enum class Rigour : std::uint8_t {
  bytes,   // every checksum, and the fingerprint
  sample,  // and the entries around some states, drawn by a seed
  proof,   // and every distance, parent and count
};

// A proof of this many states takes a few minutes.
inline constexpr Rank max_states_proven_unasked = 2'000'000'000;

struct VerifyOptions {
  std::optional<Rigour> rigour{};  // by default a proof, or a sample where that would take too long
  std::uint64_t samples = 20'000;
  std::uint64_t seed = 1;
};

// Returns what it did. Throws TableError at a fault, SystemError if a proof would not fit in
// memory, InputError for a sample of no states, or Interrupted.
Rigour verify(const Table& table, const VerifyOptions& options, Job& job);

}  // namespace tilebase
