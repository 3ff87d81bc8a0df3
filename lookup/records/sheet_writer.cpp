#include "lookup/records/sheet_writer.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "lookup/notation/board_writer.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

nlohmann::ordered_json object_of(const Record& record) {
  if (record.source.empty()) return nlohmann::ordered_json::object();
  auto value = nlohmann::ordered_json::parse(record.source.front());
  return value.is_object() ? value : nlohmann::ordered_json{{"board", value}};
}

void add_title(std::string title, std::string_view prefix, CsvCells& titles) {
  while (is_one_of(title, titles)) title.insert(0, prefix);
  titles.push_back(std::move(title));
}

}  // namespace

SheetWriter::SheetWriter(const RecordSource* source, const std::optional<Record>& first,
                         const SheetOptions& options, std::string& out)
    : form_(source != nullptr ? source->form() : Form::lines), for_terminal_(options.for_terminal) {
  const auto* sheet = dynamic_cast<const Sheet*>(source);
  if (sheet != nullptr) {
    header_ = sheet->header();
  } else if (form_ == Form::json) {
    const auto object = object_of(first.value_or(Record{}));
    for (const auto& member : object.items()) header_.titles.push_back(member.key());
    add_title("other_keys", options.prefix, header_.titles);
  } else {
    header_.titles = {"id", "board"};
  }
  // Plain text may name a goal or rules at any line.
  if (source != nullptr && source->has_fields()) {
    const auto lacks = [&](Role role) {
      if (sheet != nullptr) return !sheet->has_column_for(role);
      Names names = source->names();
      return std::ranges::none_of(header_.titles,
                                  [&](auto& key) { return names.match(key).role == role; });
    };
    adds_goal_ = lacks(Role::goal) && (options.has_unusual_goal || (first && first->goal));
    adds_rules_ = lacks(Role::rules) && (options.has_unusual_rules || (first && first->rules));
  }
  CsvCells titles = header_.titles;
  for (const std::string& title : options.titles) add_title(title, options.prefix, titles);
  if (adds_goal_) add_title("goal", options.prefix, titles);
  if (adds_rules_) add_title("rules", options.prefix, titles);
  if (options.has_mark) out += "\xef\xbb\xbf";
  if (header_.states_delimiter) out += std::string("sep=") + header_.delimiter + "\n";
  write_row(std::move(titles), out);
}

CsvCells SheetWriter::own_cells(const Record& record) const {
  if (form_ == Form::csv) return record.source;
  if (form_ != Form::json) return {record.label, record.start ? to_csv_cell(*record.start) : ""};
  nlohmann::ordered_json object = object_of(record);
  CsvCells cells;
  for (const std::string& key : std::span(header_.titles).first(header_.titles.size() - 1)) {
    const auto& value = object[key];
    cells.push_back(value.is_string() ? value.get<std::string>()
                    : value.is_null() ? ""
                                      : value.dump());
    object.erase(key);
  }
  cells.push_back(object.empty() ? "" : object.dump());
  return cells;
}

void SheetWriter::write(const Record& record, const Solver* solver, CsvCells added,
                        std::string& out) const {
  if (adds_goal_) added.push_back(solver != nullptr ? to_csv_cell(solver->goal()) : "");
  if (adds_rules_) added.emplace_back(solver != nullptr ? name_of(solver->options().rules) : "");
  // Cells past the header's go last, so that the caller's stay under their titles.
  CsvCells cells = own_cells(record);
  cells.resize(std::max(cells.size(), header_.titles.size()));
  cells.insert(cells.begin() + std::ssize(header_.titles), added.begin(), added.end());
  write_row(std::move(cells), out);
}

void SheetWriter::write_row(CsvCells cells, std::string& out) const {
  if (for_terminal_) std::transform(cells.begin(), cells.end(), cells.begin(), printable);
  append_csv_row(cells, has_any(";\t", {&header_.delimiter, 1}) ? header_.delimiter : ',', out);
}

}  // namespace tilebase
