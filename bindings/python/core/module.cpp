#include "binding.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace tilebase::python;
  module.attr("version") = TILEBASE_VERSION;
  follow_exits_and_forks();
  bind_errors(module);
  bind_boards(module);
  bind_moves(module);
  bind_lookup(module);
  bind_space(module);
}
