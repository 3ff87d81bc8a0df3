// What the reader makes of a file, as text that a test can compare.
#pragma once

#include <string>

#include "lookup/records/record_reader.hpp"

namespace tilebase::test {

// Each record as "start", "start>goal", "start@rules", "start=answer" or "!line"; then each note
// after " note: ", and the error that ended the reading after " refused: ".
std::string read_all(ByteStream stream, const ReadOptions& options = {});
std::string read_all(const std::string& text, const ReadOptions& options = {});

// The part of that before the notes.
std::string records_in(const std::string& reading);

}  // namespace tilebase::test
