// All that an application needs to make, verify and analyse tables. docs/library.md describes it.
#pragma once

#include "tilebase/gen/analysis/audit.hpp"
#include "tilebase/gen/analysis/distribution.hpp"
#include "tilebase/gen/analysis/sample.hpp"
#include "tilebase/gen/store/provide.hpp"
#include "tilebase/gen/store/verify.hpp"
#include "tilebase/lookup/api.hpp"
