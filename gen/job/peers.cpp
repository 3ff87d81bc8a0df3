#include "gen/job/peers.hpp"

#include <optional>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

std::uint64_t Peers::total(std::uint64_t number) const {
  sum({&number, 1});
  return number;
}

std::vector<std::uint64_t> Peers::gather(std::uint64_t number) const {
  std::vector<std::uint64_t> numbers(count());
  numbers[index()] = number;
  sum(numbers);
  return numbers;
}

void Peers::together(const std::function<void()>& work) const {
  std::optional<Message> fault;
  try {
    work();
  } catch (const SystemError& error) {
    fault = error.message();
    if (!is_first()) fault->cause.insert(0, "rank " + std::to_string(index()) + ": ");
  }
  const std::vector<std::uint64_t> codes = gather(fault ? 1 + static_cast<int>(fault->code) : 0);
  for (int peer = 0; peer < count(); ++peer) {
    if (codes[peer] == 0) continue;
    const std::string text = broadcast(peer, fault ? to_string(*fault) : "");
    if (fault && peer == index()) throw SystemError(*fault);
    throw SystemError(Message{.cause = text, .code = static_cast<Code>(codes[peer] - 1)});
  }
}

}  // namespace tilebase
