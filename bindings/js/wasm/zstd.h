// In place of zstd, which only full tables need. The package makes compact ones, and reads no
// others.
#pragma once

#include <cstddef>

#include "tilebase/lookup/error.hpp"

struct ZSTD_CCtx;
struct ZSTD_DCtx_s;

[[noreturn]] inline void refuse_full_table() {
  throw tilebase::TableError("the WebAssembly build has no full tables; use a compact one");
}

inline ZSTD_CCtx* ZSTD_createCCtx() { refuse_full_table(); }
inline ZSTD_DCtx_s* ZSTD_createDCtx() { refuse_full_table(); }

// With no context, these are never reached.
inline std::size_t ZSTD_freeCCtx(ZSTD_CCtx*) { __builtin_trap(); }
inline std::size_t ZSTD_freeDCtx(ZSTD_DCtx_s*) { __builtin_trap(); }
#define ZSTD_CCtx_setParameter(...) __builtin_trap()
inline std::size_t ZSTD_compressBound(...) { __builtin_trap(); }
inline std::size_t ZSTD_compress2(...) { __builtin_trap(); }
inline std::size_t ZSTD_decompressDCtx(...) { __builtin_trap(); }
inline unsigned ZSTD_isError(...) { __builtin_trap(); }
inline const char* ZSTD_getErrorName(...) { __builtin_trap(); }
