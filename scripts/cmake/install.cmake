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

install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# All that `cmake --install` needs, without the tests.
add_custom_target(tilebase-installable)
add_dependencies(tilebase-installable tilebase_lookup tilebase_gen)

function(install_program program component)
  if(NOT TARGET ${program})
    return()
  endif()
  add_custom_command(OUTPUT ${program}.1 COMMAND ${program} --man > ${program}.1 DEPENDS ${program})
  add_custom_target(${program}-man ALL DEPENDS ${program}.1)
  add_dependencies(tilebase-installable ${program}-man)
  install(TARGETS ${program} COMPONENT ${component})
  install(FILES ${PROJECT_BINARY_DIR}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
    COMPONENT ${component})
endfunction()
install_program(tilebase-gen tilebase)
install_program(tilebase-lookup tilebase)
install_program(tilebase-stats tilebase)
install_program(tilebase-gen-mpi mpi)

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
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libzstd-dev, libtbb-dev")  # to link the libraries
  include(CPack)
endif()
