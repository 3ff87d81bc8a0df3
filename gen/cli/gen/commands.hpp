// The options and the commands of tilebase-gen. tilebase-gen-mpi shares MakeOptions and make().
#pragma once

#include "lookup/program/common_options.hpp"
#include "lookup/text/json.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::cli {

// Far more than any machine has, and few enough that a share's arithmetic cannot overflow.
inline constexpr int max_peers = 1'000'000;

struct MakeOptions : CommandLine {
  using CommandLine::CommandLine;

  Option<std::string> goal = goal_option(*this);
  Option<Rules> rules = rules_option(*this);
  Option<Encoding> encoding{
      *this,
      {"--layout", "LAYOUT", "full (the default up to 12 cells) or compact", Page::first},
      one_of<Encoding>(encoding_names)};
  Option<std::string> output{
      *this,
      {"--output,-o", "FILE", "write the table here; for pattern tables, a folder", Page::first},
      as_text};
  Flag count_only{
      *this,
      {"--count-only", "", "count the states at each depth, and write no table", Page::first}};
  Flag whole{*this, {"--whole", "", "enumerate the whole puzzle (the default up to 14 cells)"}};
  Option<std::string> patterns{
      *this,
      {"--patterns", "[PARTITION]",
       "make pattern tables (the default above 14 cells): 5-5-5, 1-7/8-15 or aaaa/aaaa/bbbb/bbb."},
      as_text};
  Flag plan{*this,
            {"--plan", "", "print the memory, disk and traffic that the job needs; do not run it",
             Page::first}};
  Option<int> peers{*this,
                    {"--ranks", "N", "--plan: for N ranks of tilebase-gen-mpi"},
                    whole_number(1, max_peers)};
  Option<double> checkpoint_every{
      *this,
      {"--checkpoint-every", "TIME",
       "save the search this often: 90 (seconds), 10m (the default), 2h or never"},
      as_seconds};
  Option<std::string> checkpoint_dir{
      *this,
      {"--checkpoint-dir", "DIR",
       "save it here (default: beside the table; for counts, in --tables)"},
      as_text};
  Flag json = json_option(*this);
  Option<int> threads = threads_option(*this);
  Option<std::string> tables = tables_option(*this);
};

struct GenOptions : MakeOptions {
  using MakeOptions::MakeOptions;

  Flag bytes_only{*this,
                  {"--bytes-only", "", "verify: check the checksums and the fingerprint alone"}};
  Option<std::uint64_t> sample{
      *this,
      {"--sample", "N", "verify: check the entries around N random states"},
      whole_number(1, 1'000'000'000'000)};
  Option<std::uint64_t> seed{
      *this, {"--seed", "S", "verify: the seed of the sample (default: 1)"}, whole_number(0)};
  Flag prove{*this, {"--prove", "", "verify: prove a table, however long that takes"}};
  Flag on_demand{
      *this,
      {"--on-demand", "", "make what a long search would have made, and print only its one line"}};
};

// Plans, counts or makes tables for the shape that is the first word. Every peer calls it.
void make(const MakeOptions& options, const Peers& peers);

// Makes the tables that a search has asked for. Returns the exit code.
int make_on_demand(const GenOptions& options);

// Prints what each table in the folder serves. Returns the exit code.
int list(const GenOptions& options);

// The first word is verify or info, and the rest are files or folders. Returns the exit code.
int inspect(const GenOptions& options);

// The members of the JSON object for a table, or with no path for counts. It serves `goal`.
void add_table_fields(const Generated& table, const Board& goal, Json& json);

}  // namespace tilebase::cli
