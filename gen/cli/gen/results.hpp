// What the commands of tilebase-gen come to, and how each is written as text or as JSON.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "gen/cli/gen/options.hpp"
#include "tilebase/gen/distribution.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::cli {

// A job that is not run. It has the job's own options, so that --plan can be added to any.
struct Planned {
  TablePlan table;
  Board goal;
  int threads;  // of each rank
  const MakeOptions& options;
};

// Between the peers of a job.
struct BytesSent {
  int peers;
  std::uint64_t total;
  std::uint64_t peak;  // in one exchange
};

// A table, or counts.
struct Made {
  Generated table;
  Board goal;  // that it serves
  double seconds;
  std::optional<BytesSent> sent;
};

struct Inspected {
  std::string path;
  Header header{};
  std::optional<Message> fault{};           // then there is nothing else
  std::optional<VerifyOptions> verified{};  // with the rigour that was used
  std::vector<Board> goals{};  // to name a pattern's tiles in; the first is the one that JSON gives
};

std::string as_json(const Planned& planned);
std::string as_json(const Made& made);
std::string as_json(const Distribution& depths, const Board& goal, Rules rules);
std::string as_json(const Inspected& inspected);

std::string as_lines(const Planned& planned);
std::string as_lines(const Made& made);
std::string as_lines(const Inspected& inspected);  // empty for a fault
std::string as_listing(std::span<const Inspected> tables, const std::string& folder);

// For whoever watches the job.
std::string summary_of(const Made& made);
std::string summary_of(const BytesSent& sent);

}  // namespace tilebase::cli
