// Rows of text in aligned columns.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace tilebase::cli {

using TextRow = std::vector<std::string>;

// The first `left` columns are flush left, and the rest flush right. Cells must be ASCII.
std::vector<std::string> aligned_lines(const std::vector<TextRow>& rows, std::size_t left = 0);

// The same lines, each with its newline.
std::string aligned(const std::vector<TextRow>& rows, std::size_t left = 0);

}  // namespace tilebase::cli
