// How a program that does not link the generator has tables made.
#pragma once

#include "tilebase/lookup/catalog.hpp"

namespace tilebase::cli {

// A TableProvider. It runs the tilebase-gen beside this program, or else the one on the PATH.
void run_generator(const TableRequest& request);

}  // namespace tilebase::cli
