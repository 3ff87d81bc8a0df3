#include "gen/job/peers.hpp"

#include <algorithm>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

std::uint64_t Peers::total(std::uint64_t number) const {
  sum({&number, 1});
  return number;
}

std::vector<std::uint64_t> Peers::gather(std::uint64_t number) const {
  std::vector<std::uint64_t> numbers(count());
  numbers[rank()] = number;
  sum(numbers);
  return numbers;
}

void Peers::together(const std::function<void()>& work) const {
  std::string fault;
  try {
    work();
  } catch (const SystemError& error) {
    fault = (is_first() ? "" : "rank " + std::to_string(rank()) + ": ") + error.what();
  }
  const std::vector<std::uint64_t> failed = gather(fault.empty() ? 0 : 1);
  const auto first = std::find(failed.begin(), failed.end(), 1);
  if (first == failed.end()) return;
  throw SystemError(broadcast(static_cast<int>(first - failed.begin()), fault));
}

}  // namespace tilebase
