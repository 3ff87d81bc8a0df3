#include "boundary.hpp"

#include <algorithm>
#include <new>
#include <string_view>

namespace tilebase::c {
namespace {

tilebase_status status_of(const Error& thrown) {
  switch (thrown.message().code) {
    case Code::ambiguous: return TILEBASE_AMBIGUOUS;
    case Code::past_limit: return TILEBASE_PAST_LIMIT;
    case Code::damaged_table:
    case Code::missing_table: return TILEBASE_BAD_TABLE;
    case Code::no_room: return TILEBASE_NO_ROOM;
    case Code::failed_io: return TILEBASE_FAILED_IO;
    case Code::out_of_time: return TILEBASE_OUT_OF_TIME;
    case Code::interrupted: return TILEBASE_CANCELLED;
    case Code::other: break;
  }
  if (dynamic_cast<const TableError*>(&thrown) != nullptr) return TILEBASE_BAD_TABLE;
  if (dynamic_cast<const SystemError*>(&thrown) != nullptr) return TILEBASE_FAILED_IO;
  return TILEBASE_BAD_INPUT;
}

// A message that is too long is cut between characters.
tilebase_status fail(tilebase_status status, std::string_view text, tilebase_error* error) {
  if (error == nullptr) return status;
  std::size_t size = std::min(text.size(), sizeof error->message - 1);
  while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
  error->message[text.copy(error->message, size)] = '\0';
  return status;
}

}  // namespace

tilebase_status report_failure(tilebase_error* error) noexcept {
  try {
    try {
      throw;
    } catch (const Error& thrown) {
      return fail(status_of(thrown), error_text(thrown.message()), error);
    }
  } catch (const std::bad_alloc&) {
    return fail(TILEBASE_NO_ROOM, "out of memory; free some, or choose a smaller board", error);
  } catch (const std::exception& thrown) {
    return fail(TILEBASE_INTERNAL, thrown.what(), error);
  } catch (...) {
    return fail(TILEBASE_INTERNAL, "the progress function threw an exception", error);
  }
}

}  // namespace tilebase::c
