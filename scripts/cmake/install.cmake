include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tilebase)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tilebase)

foreach(part lookup gen)
  set_target_properties(tilebase_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS tilebase_${part} EXPORT tilebase-${part}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT tilebase-${part} NAMESPACE tilebase:: DESTINATION ${package_folder})
  install(DIRECTORY ${part}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
write_basic_package_version_file(tilebaseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES scripts/cmake/tilebaseConfig.cmake ${PROJECT_BINARY_DIR}/tilebaseConfigVersion.cmake
  DESTINATION ${package_folder})

# The C library is brought up to date as it is installed, so that scripts/run need not wait for it.
install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${CMAKE_BINARY_DIR}\"
  --config \"$<CONFIG>\" --target tilebase_c OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)")
set_target_properties(tilebase_c PROPERTIES EXPORT_NAME c)
install(TARGETS tilebase_c EXPORT tilebase-c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tilebase-c NAMESPACE tilebase:: DESTINATION ${package_folder})
install(FILES bindings/c/include/tilebase.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(bindings/c/tilebase.pc.in tilebase.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tilebase.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# help2man runs the program, which a cross build cannot.
find_program(TILEBASE_HELP2MAN help2man)
if(NOT TILEBASE_HELP2MAN OR CMAKE_CROSSCOMPILING)
  set(TILEBASE_HELP2MAN "")
  message(STATUS "There will be no manual pages: they need help2man, and a native build")
endif()

# A page is made as it is installed, so that no build waits for it.
function(install_program program component summary)
  if(NOT TARGET ${program})
    return()
  endif()
  install(TARGETS ${program} COMPONENT ${component} ${ARGN})
  if(NOT TILEBASE_HELP2MAN)
    return()
  endif()
  set(page ${PROJECT_BINARY_DIR}/${program}.1)
  install(CODE "
    if(EXISTS \"$<TARGET_FILE:${program}>\")
      execute_process(COMMAND \"${TILEBASE_HELP2MAN}\" --no-info --help-option=--help-all
        \"--name=${summary}\" \"--output=${page}\" \"$<TARGET_FILE:${program}>\" COMMAND_ERROR_IS_FATAL ANY)
    endif()" COMPONENT ${component})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component} ${ARGN})
endfunction()
install_program(tilebase-gen tilebase "make and check tables for sliding-tile puzzles")
install_program(tilebase-lookup tilebase "optimal answers for sliding-tile puzzles")
install_program(tilebase-stats tilebase "analyse every state of a sliding-tile puzzle")
install_program(tilebase-gen-mpi mpi "enumerate a sliding-tile puzzle across machines" OPTIONAL)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The tilebase project")
  set(CPACK_PACKAGE_DESCRIPTION "Makes, queries and analyses tables of optimal solutions.")
  set(CPACK_STRIP_FILES ON)
  # The MPI program is left out: a cluster builds it with its own MPI.
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} tilebase tilebase /)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)  # which also runs ldconfig
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libzstd-dev, libutf8proc-dev, libtbb-dev")  # to link the libraries
  include(CPack)
endif()
