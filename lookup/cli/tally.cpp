#include "lookup/cli/tally.hpp"

#include <numeric>

#include "lookup/text/numbers.hpp"

namespace tilebase::cli {

void Tally::Counts::add(const Counts& other) {
  for (std::size_t at = 0; at < verdicts.size(); ++at) verdicts[at] += other.verdicts[at];
  for (std::size_t at = 0; at < conventions.size(); ++at) conventions[at] += other.conventions[at];
}

// Bad records matter most to whoever reads a batch's exit code, and wrong answers not at all.
void Tally::add(ExitCode other) {
  for (const ExitCode grave : {exit_bad_input, exit_failure, exit_unproven}) {
    if (code_ != grave && other != grave) continue;
    code_ = grave;
    return;
  }
}

Tally::Counts& Tally::counts_of(const std::string& group) {
  const auto [place, is_new] = place_of_group_.emplace(plain_name(group), groups_.size());
  if (is_new) groups_.emplace_back(group, Counts{});
  return groups_[place->second].second;
}

void Tally::add(const Question& question, const Result& result) {
  ++records_;
  add(exit_code_of(question, result));
  if (question.options().command != Command::check) return;
  const auto* marks = std::get_if<Marks>(&result);
  Counts one;
  ++one.verdicts[static_cast<int>(marks != nullptr ? marks->grade.verdict : Verdict::error)];
  const std::optional<Convention> convention =
      marks != nullptr ? marks->grade.convention : std::nullopt;
  if (convention && *convention <= Convention::tile)
    ++one.conventions[static_cast<int>(*convention)];
  all_.add(one);
  if (question.options().totals) counts_of(question.record.group.value_or("")).add(one);
}

void Tally::add(const Tally& later) {
  records_ += later.records_;
  add(later.code_);
  all_.add(later.all_);
  for (const auto& [group, counts] : later.groups_) counts_of(group).add(counts);
}

std::string Tally::summary() const {
  std::string text;
  for (std::size_t at = 0; at < verdict_names.size(); ++at) {
    if (all_.verdicts[at] == 0) continue;
    text += (text.empty() ? ": " : ", ") + with_commas(all_.verdicts[at]) + " " +
            std::string(verdict_names[at]);
  }
  return counted(records_, "answer") + text + "\n";
}

std::vector<CsvCells> Tally::totals(const Options& options) const {
  const std::size_t conventions = options.accept == Accept::either ? all_.conventions.size() : 0;
  CsvCells headers(verdict_names.begin(), verdict_names.end());
  headers.emplace_back("total");
  headers.insert(headers.end(), convention_names.begin(), convention_names.begin() + conventions);
  const std::string& field = options.totals.value();
  headers.insert(headers.begin(), std::ranges::count(headers, field) > 0 ? "own_" + field : field);
  std::vector<CsvCells> rows{headers};
  for (const auto& [group, counts] : groups_) {
    CsvCells& row = rows.emplace_back(CsvCells{group});
    for (const std::uint64_t count : counts.verdicts) row.push_back(std::to_string(count));
    row.push_back(std::to_string(std::reduce(counts.verdicts.begin(), counts.verdicts.end())));
    for (std::size_t at = 0; at < conventions; ++at)
      row.push_back(std::to_string(counts.conventions[at]));
  }
  return rows;
}

}  // namespace tilebase::cli
