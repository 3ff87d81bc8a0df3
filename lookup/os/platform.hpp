// What the library's choices must know of where it runs.
#pragma once

namespace tilebase {

// In WebAssembly there is one slower thread, and a table may serve a single visit to a page.
#ifdef __EMSCRIPTEN__
inline constexpr bool makes_tables_while_users_wait = true;
inline constexpr double sweep_slowdown = 3;  // against one native core
#else
inline constexpr bool makes_tables_while_users_wait = false;
inline constexpr double sweep_slowdown = 1;
#endif

}  // namespace tilebase
