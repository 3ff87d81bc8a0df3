// What every function does at the edge of C: it checks its pointers, and lets no exception out.
#pragma once

#include <tilebase.h>

#include <string>

#include "tilebase/lookup/error.hpp"

namespace tilebase::c {

// A remedy in the caller's terms, and what goes in a tilebase_error. The WebAssembly build has its
// own of both.
std::string in_callers_terms(const Remedy& remedy);
std::string error_text(const Message& message);

// For the exception that is being handled.
tilebase_status report_failure(tilebase_error* error) noexcept;

template <class Work>
tilebase_status guarded(tilebase_error* error, const Work& work) noexcept {
  try {
    work();
  } catch (...) {
    return report_failure(error);
  }
  if (error != nullptr) error->message[0] = '\0';
  return TILEBASE_OK;
}

template <class Pointee>
Pointee* required(Pointee* pointer, const char* name) {
  if (pointer != nullptr) return pointer;
  throw InputError({std::string("the argument ") + name + " is NULL", "give a valid pointer"});
}

// So that the caller may free a result whether or not the call succeeds.
template <class Made>
void clear(Made** place) {
  if (place != nullptr) *place = nullptr;
}

}  // namespace tilebase::c
