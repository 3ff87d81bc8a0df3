// All that an application needs to look boards up. docs/library.md describes it.
#pragma once

#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/error.hpp"
#include "tilebase/lookup/grade.hpp"
#include "tilebase/lookup/notation.hpp"
#include "tilebase/lookup/paths.hpp"
#include "tilebase/lookup/pictures.hpp"
#include "tilebase/lookup/search.hpp"
#include "tilebase/lookup/solver.hpp"
#include "tilebase/lookup/tablebase.hpp"
