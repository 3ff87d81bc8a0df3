// The commands of tilebase-gen. tilebase-gen-mpi shares make().
#pragma once

#include "gen/cli/gen/options.hpp"
#include "lookup/program/program.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::cli {

// Plans, counts or makes tables. Every peer calls it.
void make(const std::string& shape, const MakeOptions& options, const Peers& peers);

// Counts the first depths.
void count_shallow(const std::string& shape, int max_depth, const MakeOptions& options);

// Makes the tables that a search has asked for, or says what each would take.
ExitCode make_on_demand(const std::string& shape, const MakeOptions& options);

// Prints what each table in the folder serves.
ExitCode list(const GenOptions& options);

// Describes or verifies these files, and the tables in these folders.
ExitCode inspect(std::span<const std::string> paths, bool verifies, const GenOptions& options);

}  // namespace tilebase::cli
