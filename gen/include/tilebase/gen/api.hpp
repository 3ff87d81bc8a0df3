// All that an application needs to make, verify and analyse tables. docs/library.md describes it.
#pragma once

#include "tilebase/gen/audit.hpp"
#include "tilebase/gen/census.hpp"
#include "tilebase/gen/distribution.hpp"
#include "tilebase/gen/frontier.hpp"
#include "tilebase/gen/generate.hpp"
#include "tilebase/gen/patterns.hpp"
#include "tilebase/gen/size.hpp"
#include "tilebase/lookup/api.hpp"
