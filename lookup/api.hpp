// All that an application needs to look boards up. docs/library.md describes it.
#pragma once

#include "tilebase/lookup/puzzle/error.hpp"
#include "tilebase/lookup/puzzle/goal.hpp"
#include "tilebase/lookup/puzzle/solvability.hpp"
#include "tilebase/lookup/solve/grade.hpp"
#include "tilebase/lookup/solve/paths.hpp"
#include "tilebase/lookup/solve/solver.hpp"
#include "tilebase/lookup/notation/board_writer.hpp"
#include "tilebase/lookup/notation/move_reader.hpp"
#include "tilebase/lookup/notation/move_writer.hpp"
#include "tilebase/lookup/notation/board_reader.hpp"
