// The step of generate() for one plan.
#pragma once

#include "tilebase/gen/generate.hpp"

namespace tilebase {

// `path` is the table's file, or empty for counts. With no `checkpoint` file, none is used.
Header carry_out(const TablePlan& table, const std::filesystem::path& path,
                 const std::filesystem::path& checkpoint, Job& job);

}  // namespace tilebase
