# What `cmake --install` and CPack install. The components are `program` and `library`.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gamesweep")
install(TARGETS gamesweep_solver EXPORT gamesweep_targets COMPONENT library)
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_INCLUDEDIR BASE_DIRECTORY "\${CMAKE_INSTALL_PREFIX}"
  OUTPUT_VARIABLE include_folder)
install(CODE "set(header_folder \"${include_folder}/gamesweep\")" COMPONENT library)
install(SCRIPT cmake/install-headers.cmake COMPONENT library)
install(EXPORT gamesweep_targets NAMESPACE gamesweep:: FILE gamesweep-targets.cmake
  DESTINATION "${package_folder}" COMPONENT library)
write_basic_package_version_file(gamesweep-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/gamesweep-config.cmake "${PROJECT_BINARY_DIR}/gamesweep-config-version.cmake"
  DESTINATION "${package_folder}" COMPONENT library)

if(NOT GAMESWEEP_PROGRAM)
  return()
endif()

# Libraries from a conda environment or a cluster's modules are found without LD_LIBRARY_PATH.
set_target_properties(gamesweep PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gamesweep COMPONENT program)
if(TARGET gamesweep_mpi)
  # The program looks for it from its own folder.
  cmake_path(SET mpi_folder NORMALIZE "${CMAKE_INSTALL_BINDIR}/../lib/gamesweep")
  install(TARGETS gamesweep_mpi LIBRARY DESTINATION "${mpi_folder}" COMPONENT program)
endif()
install(DIRECTORY configs DESTINATION "${CMAKE_INSTALL_DATADIR}/gamesweep" COMPONENT program)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT program OPTIONAL)
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT program OPTIONAL)

# Installs what the program prints for the remaining arguments. That happens at installation, so that building
# the program alone is enough.
function(gamesweep_install_output folder name)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "\${CMAKE_INSTALL_PREFIX}")
  list(JOIN ARGN " " words)
  install(CODE "
    execute_process(COMMAND \"$<TARGET_FILE:gamesweep>\" ${words} OUTPUT_FILE \"${PROJECT_BINARY_DIR}/printed\"
      COMMAND_ERROR_IS_FATAL ANY)
    file(INSTALL \"${PROJECT_BINARY_DIR}/printed\" DESTINATION \"${folder}\" RENAME \"${name}\")
    file(REMOVE \"${PROJECT_BINARY_DIR}/printed\")" COMPONENT program)
endfunction()
gamesweep_install_output("${CMAKE_INSTALL_MANDIR}/man1" gamesweep.1 man-page)
gamesweep_install_output("${CMAKE_INSTALL_DATADIR}/bash-completion/completions" gamesweep completion bash)
gamesweep_install_output("${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" gamesweep.fish completion fish)
# Debian's zsh looks in the first folder below /usr, and every other in the second.
gamesweep_install_output("${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" _gamesweep completion zsh)
gamesweep_install_output("${CMAKE_INSTALL_DATADIR}/zsh/site-functions" _gamesweep completion zsh)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gamesweep project")
set(CPACK_PACKAGE_DESCRIPTION "Solves Zigzag and impartial games exactly, from a YAML config into HDF5 tables.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtbb-dev, hdf5-tools")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
