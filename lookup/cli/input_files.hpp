// The files that a request names, as records.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lookup/cli/request.hpp"
#include "lookup/records/answer_key.hpp"
#include "lookup/records/record_reader.hpp"

namespace tilebase::cli {

// `before_wait` is as for open_input.
LineReader lines_of(const Request& request, const std::string& path,
                    const std::function<void()>& before_wait);

// How to read the file of questions. `key` may be null, and must outlive the reading.
ReadOptions file_reading(const Request& request, const AnswerKey* key);

// It prints the reader's warnings.
std::optional<Record> next_record(RecordReader& reader);

// For a picture or a handout: every record, with any id as its label. Throws InputError if one is
// bad, or there are none.
std::vector<Record> all_records(const Request& request, const std::string& path);

// Gives each that has no id its place in the file, from 1.
void number_records(std::span<Record> records);

// Nothing unless --key is given. Throws InputError, naming that file.
std::optional<AnswerKey> key_of(const Request& request);

}  // namespace tilebase::cli
