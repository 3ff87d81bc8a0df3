// For a hot function that is plain C++.
#pragma once

#include <cstdint>  // for __GLIBC__

// A second copy with bit-count, shift and vector instructions, chosen at run time.
// g++ takes it that such a function never throws, and aborts if it does.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define TILEBASE_FOR_EACH_CPU [[gnu::target_clones("default", "arch=x86-64-v3")]]
#else
#define TILEBASE_FOR_EACH_CPU
#endif
