file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER cli_sources EXCLUDE REGEX "_main[.]cpp$")
add_library(tilebase_gen_cli STATIC ${cli_sources})
target_link_libraries(tilebase_gen_cli PUBLIC tilebase::gen tilebase_program)

foreach(program gen stats)
  add_executable(tilebase-${program} ${program}_main.cpp)
  target_link_libraries(tilebase-${program} PRIVATE tilebase_gen_cli)
endforeach()
