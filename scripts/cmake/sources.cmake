# How a target gets its sources.

# Adds the C++ files in each of these folders and below it. With TILEBASE_UNITY, a folder is
# compiled as one file, which parses and instantiates the heavy headers once; so are folders that
# are joined, as in text+os.
function(tilebase_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TILEBASE_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folders IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${folders} group)
    string(REPLACE + "/*.cpp;" patterns ${folders}/*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For a target that only parses and formats: it is one file to the compiler, and barely optimised.
function(tilebase_compile_quickly target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TILEBASE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# Compiles the files into the target, where `function` lists them.
function(tilebase_embed target function)
  set(script ${PROJECT_SOURCE_DIR}/scripts/cmake/embed.cmake)
  add_custom_command(OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${ARGN}" -DOUTPUT=${function}.cpp -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()
