#include "lookup/cli/tally.hpp"

#include <algorithm>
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

Tally::Counts& Tally::counts_of(const GroupValues& group) {
  std::string key;
  for (const auto& [name, value] : group) {
    if (!value.empty()) key += name + '\n' + plain_name(value) + '\n';
  }
  const auto [place, is_new] = place_of_group_.emplace(key, groups_.size());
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
  if (question.options().totals) counts_of(question.record.group).add(one);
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

CsvCells Tally::group_names(const Options& options) const {
  CsvCells names;
  for (const auto& [group, counts] : groups_) {
    for (const auto& [name, value] : group) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names.empty() ? CsvCells{options.totals.value()} : names;
}

std::vector<CsvCells> Tally::totals(const Options& options) const {
  const std::size_t conventions = options.accept == Accept::either ? all_.conventions.size() : 0;
  CsvCells headers(verdict_names.begin(), verdict_names.end());
  headers.emplace_back("total");
  headers.insert(headers.end(), convention_names.begin(), convention_names.begin() + conventions);
  const CsvCells names = group_names(options);
  std::vector<CsvCells> rows(1);
  for (const std::string& name : names)
    rows[0].push_back(std::ranges::count(headers, name) > 0 ? "own_" + name : name);
  rows[0].insert(rows[0].end(), headers.begin(), headers.end());
  for (const auto& [group, counts] : groups_) {
    CsvCells& row = rows.emplace_back();
    for (const std::string& name : names) {
      const auto own = std::ranges::find(group, name, &GroupValues::value_type::first);
      row.push_back(own == group.end() ? "" : own->second);
    }
    for (const std::uint64_t count : counts.verdicts) row.push_back(std::to_string(count));
    row.push_back(std::to_string(std::reduce(counts.verdicts.begin(), counts.verdicts.end())));
    for (std::size_t at = 0; at < conventions; ++at)
      row.push_back(std::to_string(counts.conventions[at]));
  }
  return rows;
}

}  // namespace tilebase::cli
