#include "lookup/program/common_options.hpp"

#include <algorithm>

#include "lookup/program/input.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

// --field is repeated for different roles and names, and only `ignore` and `student` take several.
void refuse_repeats(std::span<const FieldChoice> fields) {
  for (const FieldChoice& field : fields) {
    for (const FieldChoice& earlier : fields.first(&field - fields.data())) {
      const bool same_role = earlier.role == field.role;
      const bool same_name = lower_case(earlier.name) == lower_case(field.name);
      if (same_role == same_name ||
          (same_role && (field.role == Role::ignore || field.role == Role::student)))
        continue;
      throw InputError(same_role ? "--field gives one role to both " + excerpt(earlier.name) +
                                       " and " + excerpt(field.name) + "; keep one"
                                 : "--field gives " + excerpt(field.name) + " two roles; keep one");
    }
  }
}

}  // namespace

Option goal_option(Target target, Terms terms) {
  return {"--goal GOAL", "standard (default), blank-first, spiral, row, column, fringe or a board",
          std::move(target), terms};
}

Option rules_option(Target target, Terms terms) {
  return {"--rules RULES", "single (default), multi (a line of tiles is one move) or diagonal",
          std::move(target), terms};
}

Option lock_option(std::optional<std::vector<Tile>>& tiles, Terms terms) {
  return {"--lock TILES", "these tiles, such as 1,2,3 or 1-5, are home and may not move",
          into(tiles, parse_locks), terms};
}

Option json_option(bool& json, Terms terms) {
  return {"--json", "print JSON, one object a line", into(json), terms};
}

Option threads_option(std::optional<int>& threads, Terms terms) {
  return {"--threads N", "the most threads to use (default: one a core)",
          into(threads, WholeNumber{1, 1024}), terms};
}

Option tables_option(std::optional<std::string>& folder, Terms terms) {
  return {"--tables DIR",
          "where tables live (default: $TILEBASE_TABLES, or ~/.local/share/tilebase)",
          into(folder, as_text), terms};
}

void refuse_misleading_ending(std::string_view path, std::string_view written) {
  constexpr std::string_view known =
      ".csv .tsv .json .jsonl .svg .html .htm .dot .npy .js .mjs .pdf .ps .eps .tex .rtf .doc "
      ".docx "
      ".odt .pages .xls .xlsx .xlsm .ods .numbers .ppt .pptx .odp .png .jpg .jpeg .gif .webp .bmp "
      ".tif .tiff .mp4 .xml .yaml .yml .npz .pkl .pickle .pt .mat .h5 .hdf5 .parquet .arrow "
      ".feather .safetensors .db .sqlite .zip .tar .gz .bz2 .xz .zst .7z";
  const std::string ending = lower_case(path.substr(std::min(path.rfind('.'), path.size())));
  if (!is_one_of(ending, split(known, " ")) || is_one_of(ending, split(written, " "))) return;
  std::string endings(written);
  replace_all(endings, " ", ", ");
  if (const std::size_t last = endings.rfind(','); last < endings.size())
    endings.replace(last, 1, " or");
  throw InputError("this command writes no " + ending + " file; end the name with " + endings);
}

void CatalogChoice::add_options(std::vector<Option>& options, Terms terms) {
  options.push_back({"--table FILE", "use this table and no other", into(table, as_text),
                     terms.excluding("--tables")});
  options.push_back(tables_option(tables, terms));
  options.push_back({"--no-generate",
                     "make no table for a long search; so does TILEBASE_GENERATE=0",
                     into(no_generate), terms});
}

CatalogOptions CatalogChoice::options(const TableProvider& provider) const {
  if (table) refuse_if_output(*table);
  if (std::error_code absent; tables && !std::filesystem::is_directory(*tables, absent)) {
    warn_once(
        {"there is no folder " + *tables + " yet", "check --tables, if it should hold tables"});
  }
  CatalogOptions catalog{.on_warning = warn_once};
  if (tables) catalog.folder = *tables;
  if (table) catalog.file = *table;
  if (!no_generate) catalog.provider = provider;
  return catalog;
}

void ReadingChoice::add_options(std::vector<Option>& options, Terms terms) {
  options.push_back(
      {"--field ROLE=NAME",
       "that field is the board, goal, answer, value, rules, shape, id or student; or ignore it",
       into(fields, parse_field_choice), terms});
  options.push_back({"--blank SYMBOL", "this stands for the blank; a board of letters has A for 1",
                     into(blank, parse_blank), terms});
  options.push_back(
      {"--column-major", "flat boards are listed column by column", into(column_major), terms});
}

ReadOptions ReadingChoice::options() const {
  refuse_repeats(fields);
  return {.style = {.blank = blank.value_or(""), .column_major = column_major}, .fields = fields};
}

}  // namespace tilebase::cli
