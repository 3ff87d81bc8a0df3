// What the records of a file came to: its exit code, and the count of each verdict.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "lookup/cli/result.hpp"
#include "lookup/records/csv.hpp"

namespace tilebase::cli {

class Tally {
 public:
  void add(const Question& question, const Result& result);

  // Of the records that follow.
  void add(const Tally& later);

  ExitCode code() const { return code_; }
  std::uint64_t records() const { return records_; }

  // "3 answers: 2 optimal, 1 not_solved"
  std::string summary() const;

  // For --totals: a row of headers, and one for each group, in the order of the file. The first
  // cells are the values of group_names(), and the others are counts.
  std::vector<CsvCells> totals(const Options& options) const;
  CsvCells group_names(const Options& options) const;

 private:
  struct Counts {
    void add(const Counts& other);

    std::array<std::uint64_t, verdict_names.size()> verdicts{};
    std::array<std::uint64_t, 2> conventions{};  // the blank's and the tile's
  };

  void add(ExitCode other);
  Counts& counts_of(const GroupValues& group);

  ExitCode code_ = exit_done;
  std::uint64_t records_ = 0;
  Counts all_;
  std::vector<std::pair<GroupValues, Counts>> groups_;
  std::map<std::string, std::size_t> place_of_group_;
};

}  // namespace tilebase::cli
