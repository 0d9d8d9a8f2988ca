# What `cmake --install` and CPack put where. The folders are fixed, and the same as in the build
# folder, because the programs find their data and the server relative to themselves.

install(TARGETS slidedb_cli slidedb_build DESTINATION bin)
if(TARGET slidedb_build_mpi)  # apart, so that the packages do not depend on one MPI
  install(TARGETS slidedb_build_mpi DESTINATION bin COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
install(TARGETS slidedb_extension DESTINATION lib)
install(FILES ${SLIDEDB_DATA_DIR}/2x3.db ${SLIDEDB_DATA_DIR}/3x3.db DESTINATION share/slidedb)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
  DESTINATION share/doc/slidedb PATTERN build EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/slidedb RENAME copyright)

if(WIN32)
  # For any compiler, so of the libraries it has only that for C.
  install(TARGETS slidedb_c RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
  install(FILES include/slidedb.h DESTINATION include)
  install(FILES README.md CHANGELOG.md CITATION.cff DESTINATION share/doc/slidedb)
  install(DIRECTORY ${CMAKE_PREFIX_PATH}/licenses DESTINATION share/doc/slidedb)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME slidedb-${PROJECT_VERSION}-windows-x64)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
  return()
endif()

install(TARGETS slidedb_serve DESTINATION libexec/slidedb)
set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(OUTPUT ${share}/man/man1/slidedb.1
  COMMAND slidedb_describe ${share}
  DEPENDS slidedb_describe
  COMMENT "Writing manual pages and shell completions")
add_custom_target(slidedb_manual ALL DEPENDS ${share}/man/man1/slidedb.1)
install(DIRECTORY ${share}/man ${share}/bash-completion ${share}/zsh ${share}/fish DESTINATION share)
# Under /usr, Debian's zsh looks here instead.
install(DIRECTORY ${share}/zsh/site-functions/ DESTINATION share/zsh/vendor-completions)

# The C++ and C libraries, their CMake package, and the C one's pkg-config file.
install(FILES ${PROJECT_BINARY_DIR}/apps/c/slidedb.pc DESTINATION lib/pkgconfig)
install(TARGETS slidedb slidedb_c EXPORT slidedb
  ARCHIVE DESTINATION lib
  LIBRARY DESTINATION lib
  INCLUDES DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION include)
install(EXPORT slidedb NAMESPACE slidedb:: FILE slidedb-targets.cmake DESTINATION lib/cmake/slidedb)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(slidedb-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/slidedb-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/slidedb-config-version.cmake
  DESTINATION lib/cmake/slidedb)

if(PROJECT_IS_TOP_LEVEL AND LINUX)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_VENDOR "The slidedb authors")
  set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_FILE_NAME slidedb-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Builds exact databases of sliding-tile puzzles, and solves, coaches and analyses
with them: on the command line, in a browser, in SQL, and as a C or C++ library.")
  # Depends is read from the binaries, which cannot show that our SQL needs SQLite 3.32.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.32)")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libsqlite3-dev, sqlite3")
  include(CPack)
endif()
