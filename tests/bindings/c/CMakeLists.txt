# The C++ compiler's driver compiles this as C, so that no second compiler has to be found.
set(include ${PROJECT_SOURCE_DIR}/bindings/c/include)
separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
list(FILTER flags EXCLUDE REGEX "^-stdlib")
add_custom_command(OUTPUT interface_test.o
  COMMAND ${CMAKE_CXX_COMPILER} ${flags} -x c -std=c99 -pedantic-errors -Wall -Wextra -Wshadow
    $<$<BOOL:${TILEBASE_WERROR}>:-Werror> -fPIC -I ${include} -c ${CMAKE_CURRENT_SOURCE_DIR}/interface_test.c
  DEPENDS interface_test.c ${include}/tilebase.h
  COMMAND_EXPAND_LISTS VERBATIM)
add_executable(tilebase-c-test ${CMAKE_CURRENT_BINARY_DIR}/interface_test.o)
set_target_properties(tilebase-c-test PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(tilebase-c-test PRIVATE tilebase::c)

set(tables ${CMAKE_CURRENT_BINARY_DIR}/tables)
add_test(NAME c-clean COMMAND ${CMAKE_COMMAND} -E rm -rf ${tables})
add_test(NAME c COMMAND tilebase-c-test ${PROJECT_SOURCE_DIR}/data ${tables})
set_tests_properties(c-clean PROPERTIES FIXTURES_SETUP c)
set_tests_properties(c PROPERTIES FIXTURES_REQUIRED c TIMEOUT 1200)
