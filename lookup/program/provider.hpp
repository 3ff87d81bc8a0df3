// How a program that does not link the generator has tables made.
#pragma once

#include "tilebase/lookup/catalog.hpp"

namespace tilebase::cli {

// It runs the tilebase-gen beside this program, or else the one on the PATH.
extern const TableProvider run_generator;

}  // namespace tilebase::cli
