#include "binding.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace tilebase::python;
  module.attr("version") = TILEBASE_VERSION;
  module.attr("max_width") = tilebase::max_beam_width;
  module.attr("max_within") = tilebase::max_within;
  follow_exits_and_forks();
  bind_errors(module);
  bind_boards(module);
  bind_moves(module);
  bind_lookup(module);
  bind_space(module);
}
