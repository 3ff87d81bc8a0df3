// The command line of tilebase-stats.
#pragma once

#include "lookup/program/common_options.hpp"

namespace tilebase::cli::stats {

inline constexpr std::string_view stats_name = "tilebase-stats";

enum class Command : std::uint8_t { distribution, hardest, sample, audit, export_all, report };

enum class Format : std::uint8_t { text, tsv, csv, json, boards, npy, js };

// A range, or else a list.
struct Depths {
  int least = 0;
  std::optional<int> most{};
  std::vector<int> listed{};
};

struct Options {
  Command command = Command::distribution;
  std::vector<std::string> shapes;
  std::vector<std::string> goals;
  std::vector<Rules> rules;
  std::optional<std::vector<Tile>> locked;
  std::optional<std::string> patterns;

  Format format = Format::text;  // one that the command can write
  bool json = false;             // for export and report, it is of the list of files
  std::optional<std::string> output;

  bool by_blank = false;
  std::optional<std::string> plot;
  bool log = false;
  std::optional<std::uint64_t> estimate;
  std::optional<int> max_depth;
  std::optional<std::uint64_t> memory;
  std::optional<std::string> scratch;

  std::optional<std::uint64_t> count;
  std::optional<Depths> depth;
  std::optional<std::uint64_t> seed;
  bool per_depth = false;
  bool one_path = false;
  bool allow_fewer = false;
  bool fill = false;
  bool along_paths = false;
  std::optional<double> time_limit;

  std::optional<Heuristic> heuristic;
  std::optional<std::string> values;
  ReadingChoice reading;
  bool allow_inconsistent = false;

  std::optional<int> threads;
  CatalogChoice catalog;
};

// Nothing if it has printed help. Throws InputError.
std::optional<Options> parse_options(std::span<char*> command_line);

}  // namespace tilebase::cli::stats
