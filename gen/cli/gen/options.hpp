// The command lines of tilebase-gen and tilebase-gen-mpi.
#pragma once

#include "lookup/program/common_options.hpp"
#include "tilebase/lookup/table.hpp"

namespace tilebase::cli {

// What both programs take.
struct MakeOptions {
  // Their command is called "make".
  std::vector<Option> table();

  std::optional<std::string> goal;
  std::optional<Rules> rules;
  std::optional<std::vector<Tile>> locked;
  std::optional<Encoding> encoding;
  std::optional<std::string> output;
  bool count_only = false;
  bool whole = false;
  std::optional<std::string> patterns;
  bool plan = false;
  std::optional<int> peers;
  std::optional<double> checkpoint_every;
  std::optional<std::string> checkpoint_dir;
  std::optional<std::uint64_t> memory;
  std::optional<std::string> scratch;
  bool json = false;
  std::optional<int> threads;
  std::optional<std::string> tables;
};

struct GenOptions : MakeOptions {
  std::vector<Option> full_table();

  std::optional<int> max_depth;
  bool on_demand = false;
  bool bytes_only = false;
  std::optional<std::uint64_t> sample;
  std::optional<std::uint64_t> seed;
  bool prove = false;
};

}  // namespace tilebase::cli
