// What a job needs, worked out before it starts.
#pragma once

#include <filesystem>
#include <optional>

#include "gen/job/peers.hpp"
#include "lookup/table/format.hpp"

namespace tilebase {

// In bytes. They are doubles because the larger boards pass 2^64.
struct Resources {
  double memory = 0;  // of one rank
  double disk = 0;
};

constexpr bool fits(Resources needed, Resources available) {
  return needed.memory <= available.memory && needed.disk <= available.disk;
}

// What one process has here, for a table in that folder.
Resources resources_available(const std::filesystem::path& folder);

// The processes that a job is split among.
struct Split {
  int ranks = 1;
  std::size_t round_bytes = default_round_bytes;
};

// Full up to 12 cells, and compact above.
Encoding default_layout(Shape shape);

// For a table of the whole puzzle, or with no layout for its counts alone. The disk that a full
// table takes is an estimate from above.
Resources resources_needed(Shape shape, Rules rules, std::optional<Encoding> layout,
                           Split split = {});

// The size of the job's largest checkpoint.
double checkpoint_size(Shape shape, Rules rules, std::optional<Encoding> layout);

// Throws SystemError, with the figures and what would fit, unless the job does.
void require_room(Shape shape, Rules rules, std::optional<Encoding> layout, Resources available,
                  Split split = {});

// The same for a job that is about to start, with a table in `folder` unless that is empty. Every
// rank calls it, and all are refused if any one has too little.
void require_room(const Puzzle& puzzle, std::optional<Encoding> layout,
                  const std::filesystem::path& folder, const Peers& peers);

}  // namespace tilebase
