# find_package(tilebase) gives tilebase::lookup and tilebase::c, and tilebase::gen if oneTBB is there.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/tilebase-lookup.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/tilebase-c.cmake)

find_package(TBB QUIET)
if(TBB_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/tilebase-gen.cmake)
endif()

foreach(tilebase_part IN LISTS tilebase_FIND_COMPONENTS)
  if(TARGET tilebase::${tilebase_part})
    set(tilebase_${tilebase_part}_FOUND TRUE)
  elseif(tilebase_FIND_REQUIRED_${tilebase_part})
    set(tilebase_FOUND FALSE)
    set(tilebase_NOT_FOUND_MESSAGE "The components are lookup, c, and gen, which needs oneTBB.")
  endif()
endforeach()
