// The benchmarks, and the baselines that each is set beside.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/helpers.hpp"

namespace tilebase::bench {

// Registers a benchmark that is timed by the clock on the wall. `repeats` fixes its iterations.
void add(const std::string& name, const std::function<void(benchmark::State&)>& body,
         int repeats = 0);

// Whole programs.
void add_process_benchmarks(const test::Scratch& folder);

// Ends the name of a benchmark's twin, which runs the programs in $TILEBASE_BENCH_AGAINST.
inline constexpr const char* other_build = "/against";

// Registers a run of a program, and its twin. `prepare` runs before each iteration, and is not
// timed.
void add_command(
    const std::string& name, const std::vector<std::string>& command, int repeats,
    const std::function<void()>& prepare = [] {});

// tilebase-stats.
void add_stats_benchmarks(const test::Scratch& folder);

// Pattern databases, and the searches beyond a table.
void add_search_benchmarks(const test::Scratch& scratch);

// Published boards from the folder $TILEBASE_BENCH_BOARDS, if that is set.
void add_outside_benchmarks(const test::Scratch& scratch);

// Calls into the library, the plain search and the streaming bound.
void add_library_benchmarks();

}  // namespace tilebase::bench
