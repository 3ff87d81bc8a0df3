// The command line that tilebase-gen and tilebase-gen-mpi share: a shape, and what to do with it.
#pragma once

#include <vector>

#include "gen/job/peers.hpp"
#include "lookup/program/arguments.hpp"

namespace tilebase::cli {

// The options of both programs, with a program's own among them.
std::vector<Option> gen_options(std::initializer_list<Option> own);

// Throws InputError for --ranks without --plan.
void require_plan_for_ranks(const Arguments& arguments);

// The --output, if there is one. Throws InputError if it is "-", or comes with --tables.
std::optional<std::filesystem::path> table_output(const Arguments& arguments);

// Plans, counts or makes a table, for the whole puzzle. Every rank calls it and prints the result.
void run_whole(const Board& goal, const Arguments& arguments, const Peers& peers);

}  // namespace tilebase::cli
