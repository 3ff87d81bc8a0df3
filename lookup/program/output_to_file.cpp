#include "lookup/program/output_to_file.hpp"

#include <fcntl.h>

#include <vector>

#include "lookup/program/signals.hpp"
#include "lookup/table/output_file.hpp"

namespace tilebase::cli {

// The text waits in a file with no name, so that Ctrl-C during the work can leave nothing behind.
ExitCode with_output_to(const std::string& path, const std::function<ExitCode()>& body) {
  { const OutputFile trial(path); }
  const Descriptor spool(open(AtomicFile(path).temporary().c_str(), O_RDWR | O_CLOEXEC));
  if (!spool || dup2(spool.get(), STDOUT_FILENO) < 0) throw_system_error("write", path);
  name_standard_output(path);
  const ExitCode code = body();

  const SignalCatcher catcher({SIGINT, SIGTERM, SIGHUP});
  OutputFile file(path);
  const auto size = static_cast<std::uint64_t>(lseek(spool.get(), 0, SEEK_END));
  std::vector<std::uint8_t> part;
  for (std::uint64_t done = 0; done < size; done += part.size()) {
    part.resize(std::min<std::uint64_t>(size - done, 1 << 20));
    if (!read_at(spool, done, part, path)) throw_system_error("write", path, EIO);
    file.append(part);
  }
  file.commit();
  return code;
}

}  // namespace tilebase::cli
