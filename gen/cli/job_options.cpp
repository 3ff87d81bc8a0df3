#include "gen/cli/job_options.hpp"

#include "lookup/os/descriptor.hpp"
#include "lookup/text/characters.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::cli {

JobOptions job_options(const Arguments& arguments, const std::filesystem::path& folder,
                       const Peers& peers) {
  JobOptions options{.threads = arguments.threads(), .peers = &peers};
  if (const auto every = arguments.seconds("--checkpoint-every")) {
    options.checkpoints.every = std::chrono::duration<double>(*every);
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
