// Assertions for programs that may use nothing but tilebase and the standard library.
#pragma once

#include <iostream>

inline int failures = 0;

inline void expect(bool holds, const char* claim, const char* file, int line) {
  if (holds) return;
  std::cerr << file << ':' << line << ": not so: " << claim << '\n';
  ++failures;
}

template <class Error, class Call>
bool throws(const Call& call) {
  try {
    call();
  } catch (const Error&) {
    return true;
  }
  return false;
}

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_THROWS(Error, ...) EXPECT(throws<Error>([&] { static_cast<void>(__VA_ARGS__); }))
