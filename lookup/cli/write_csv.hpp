// Results as CSV: each record's own columns, and then ours.
#pragma once

#include <optional>
#include <string>

#include "lookup/cli/result.hpp"
#include "lookup/records/sheet_writer.hpp"

namespace tilebase::cli {

class CsvOutput {
 public:
  // `first` is the file's first record, if it has one.
  CsvOutput(const Request& request, const FileHeader& file, const Record* first,
            SheetOptions options);

  void write_headers(std::string& out) const;

  // A row, or one for each of several searches. Safe to use from many threads.
  void write(const Question& question, const Result& result, std::string& out) const;

  // Rows that are all ours, in the input's dialect. The first has the headers.
  void write_table(std::span<const CsvCells> rows, std::string& out) const;

 private:
  const Options& options_;
  SheetWriter sheet_;
  std::optional<std::size_t> stated_distance_;  // the input's column, where ours would repeat it
};

}  // namespace tilebase::cli
