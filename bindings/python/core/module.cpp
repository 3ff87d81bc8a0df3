#include "binding.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace tilebase::python;
  module.attr("version") = TILEBASE_VERSION;
  stop_work_at_exit();
  bind_errors(module);
  bind_boards(module);
  bind_moves(module);
  bind_lookup(module);
  bind_space(module);
}
