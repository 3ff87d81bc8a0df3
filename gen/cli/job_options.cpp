#include "tilebase/gen/cli/job_options.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include "tilebase/gen/store/provide.hpp"
#include "tilebase/lookup/table/descriptor.hpp"
#include "tilebase/lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

double seconds_in(const std::string& text) {
  const std::string lower = lower_case(text);
  if (lower == "never") return std::numeric_limits<double>::infinity();
  double number = -1;
  const char* end = lower.data() + lower.size();
  const std::string_view unit(std::from_chars(lower.data(), end, number).ptr, end);
  if (number >= 0 && std::isfinite(number)) {
    if (unit.empty() || unit == "s") return number;
    if (unit == "m" || unit == "min") return number * 60;
    if (unit == "h") return number * 3600;
  }
  throw InputError("--checkpoint-every takes a time such as 90, 90s, 10m or 2h, or never, not " +
                   excerpt(text));
}

}  // namespace

JobOptions job_options(const Arguments& arguments, const std::filesystem::path& folder,
                       const Peers& peers) {
  JobOptions options{.threads = arguments.threads(), .peers = &peers};
  if (const auto every = arguments.text("--checkpoint-every")) {
    options.checkpoints.every = std::chrono::duration<double>(seconds_in(*every));
  }
  options.checkpoints.folder = folder.empty() ? "." : folder;
  // A slip in the name should not wait ten minutes to be found.
  if (const auto named = arguments.text("--checkpoint-dir")) {
    options.checkpoints.folder = folder_for_tables(*named);
    if (access(named->c_str(), W_OK) != 0) throw_system_error("write in", *named);
  }
  return options;
}

std::size_t round_bytes(const Arguments& arguments) {
  return arguments.number("--round-bytes", 1, max_round_bytes).value_or(default_round_bytes);
}

}  // namespace tilebase::cli
