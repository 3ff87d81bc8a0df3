#include "lookup/records/sheet_writer.hpp"

#include <algorithm>
#include <utility>

#include "lookup/notation/board_writer.hpp"
#include "lookup/records/json_text.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/json.hpp"

namespace tilebase {
namespace {

std::vector<JsonMember> members_in(const Record& record) {
  return record.source.empty() ? std::vector<JsonMember>{} : members_of(record.source.front());
}

void add_title(std::string title, std::string_view prefix, CsvCells& titles) {
  while (is_one_of(title, titles)) title.insert(0, prefix);
  titles.push_back(std::move(title));
}

}  // namespace

SheetWriter::SheetWriter(FileHeader header, const Record* first, SheetOptions options)
    : header_(std::move(header)), options_(std::move(options)) {
  if (header_.form == Form::lines) header_.names = {"id", "board"};
  if (header_.form == Form::json) {
    Names names(header_.choices);
    for (const JsonMember& member : members_in(first != nullptr ? *first : Record{})) {
      if (!place_of_key_.emplace(member.key, header_.names.size()).second) continue;
      header_.names.push_back(member.key);
      header_.has_goal |= names.match(member.key).role == Role::goal;
      header_.has_rules |= names.match(member.key).role == Role::rules;
    }
    add_title("other_keys", options_.prefix, header_.names);
  }
  // Plain text may name a goal or rules at any line.
  if (header_.form != Form::lines) {
    const bool has_goal = options_.has_unusual_goal || (first != nullptr && first->goal);
    const bool has_rules = options_.has_unusual_rules || (first != nullptr && first->rules);
    adds_goal_ = options_.has_locks || (!header_.has_goal && has_goal);
    adds_rules_ = !header_.has_rules && has_rules;
  }
}

void SheetWriter::write_top(std::string& out) const {
  if (options_.has_mark) out += "\xef\xbb\xbf";
  if (header_.states_delimiter) out += std::string("sep=") + header_.delimiter + "\n";
}

void SheetWriter::write_headers(const CsvCells& added, std::string& out) const {
  CsvCells titles = header_.names;
  for (const std::string& title : added) add_title(title, options_.prefix, titles);
  if (!header_.has_board) add_title("board", options_.prefix, titles);
  if (adds_goal_) add_title(header_.has_goal ? "locked_goal" : "goal", options_.prefix, titles);
  if (adds_rules_) add_title("rules", options_.prefix, titles);
  write_top(out);
  write_row(std::move(titles), out);
}

CsvCells SheetWriter::own_cells(const Record& record) const {
  if (header_.form == Form::csv) {
    CsvCells cells = record.source;
    cells.resize(std::max(cells.size(), header_.names.size()));
    return cells;
  }
  if (header_.form == Form::lines)
    return {record.label, record.start ? to_csv_cell(*record.start) : ""};
  CsvCells cells(header_.names.size());
  Json others(cells.back());
  for (JsonMember& member : members_in(record)) {
    if (const auto place = place_of_key_.find(member.key); place != place_of_key_.end()) {
      cells[place->second] = std::move(member.text);
      continue;
    }
    if (cells.back().empty()) others.open();
    others.key(member.key);
    if (member.kind == JsonMember::Kind::string) {
      others.value(member.text);
    } else {
      others.raw(member.text.empty() ? "null" : member.text);
    }
  }
  if (!cells.back().empty()) cells.back() += '}';
  return cells;
}

void SheetWriter::write(const Record& record, const Solver* solver, CsvCells own, CsvCells added,
                        std::string& out) const {
  if (!header_.has_board) added.push_back(record.start ? to_csv_cell(*record.start) : "");
  if (adds_goal_) added.push_back(solver != nullptr ? goal_to_csv_cell(solver->goal()) : "");
  if (adds_rules_) added.emplace_back(solver != nullptr ? name_of(solver->options().rules) : "");
  // Cells past the header's go last, so that the caller's stay under their titles.
  own.insert(own.begin() + std::ssize(header_.names), added.begin(), added.end());
  write_row(std::move(own), out);
}

void SheetWriter::write_row(CsvCells cells, std::string& out) const {
  if (options_.for_terminal) std::transform(cells.begin(), cells.end(), cells.begin(), printable);
  append_csv_row(cells, has_any(";\t", {&header_.delimiter, 1}) ? header_.delimiter : ',', out);
}

}  // namespace tilebase
