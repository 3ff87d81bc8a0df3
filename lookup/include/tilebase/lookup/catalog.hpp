// Where tables live, and which one answers for a puzzle.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tilebase/lookup/deadline.hpp"
#include "tilebase/lookup/table.hpp"

namespace tilebase {

// $TILEBASE_TABLES, else $XDG_DATA_HOME/tilebase if that is absolute, else
// ~/.local/share/tilebase; else empty.
std::filesystem::path default_table_folder();

class TableFolders;

struct TableRequest {
  Board goal;
  Rules rules = Rules::single;
  std::filesystem::path folder;
  int threads = 0;  // 0: one for each core
  Deadline deadline{};
  std::optional<std::string> patterns{};  // as in SolverOptions; if absent, the usual tables
};

// Where missing tables come from. Any function of a TableRequest will do.
struct TableProvider {
  using Plan = std::function<std::vector<double>(const TableRequest&)>;

  TableProvider() = default;
  TableProvider(std::nullptr_t) {}  // NOLINT(google-explicit-constructor)
  template <class Make, class = std::invoke_result_t<Make&, const TableRequest&>>
  TableProvider(Make maker, Plan planner = {})  // NOLINT(google-explicit-constructor)
      : make(std::move(maker)), plan(std::move(planner)) {}

  explicit operator bool() const { return static_cast<bool>(make); }
  void operator()(const TableRequest& request) const { make(request); }

  // Puts tables for the goal in the folder, or gives up by the deadline. It is called on a
  // searching thread, and by one process at a time. If it makes none or throws an Error, the
  // searches go on without them; it is the provider that tells the user why.
  std::function<void(const TableRequest&)> make{};

  // The bytes of memory that making each of those tables takes. With none they count as free, so a
  // provider that wraps generating_provider() must pass on its `plan`.
  Plan plan{};
};

struct CatalogOptions {
  std::filesystem::path folder = default_table_folder();  // empty: only the built-in tables
  std::filesystem::path file{};                           // if given, the only table, or the folder
  std::size_t cache_bytes = default_cache_bytes;          // for each table
  TableProvider provider{};  // not used with a `file`, or if $TILEBASE_GENERATE is 0

  // Hears, once each, of a table that cannot be read and of a folder in which none can be made. It
  // is called on whichever thread asked the question, and so perhaps on several at once.
  std::function<void(const Message&)> on_warning{};
};

// Opens each table once. Safe to use from many threads, and in a child that one of them forks.
//
// Beside its own folder it reads, and never writes, `tilebase` in each folder of $XDG_DATA_DIRS.
class Catalog {
 public:
  explicit Catalog(CatalogOptions options = {});

  const std::filesystem::path& folder() const;

  // The best that there is now: full before compact, and then its own folder, the others, and the
  // built-in tables in turn. Null if there is none. A file that cannot be opened is passed over
  // with a warning, but a damaged one throws TableError. Throws InputError if the one file that was
  // given is for another puzzle.
  std::shared_ptr<const Table> find(const Puzzle& puzzle) const;

 private:
  friend class Solver;

  std::shared_ptr<TableFolders> folders_;  // copies share it
};

}  // namespace tilebase
