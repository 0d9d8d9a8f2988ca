# The programs. The C library, the Python package and the JavaScript one need none of them.

# slidedb_front_end(FOLDER LIBRARIES...): apps/FOLDER, but for its main.cpp, as slidedb_apps_FOLDER.
function(slidedb_front_end folder)
  set(target slidedb_apps_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main.cpp$")
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC slidedb_internal ${ARGN})
  slidedb_compile_as_one(${target})
  target_compile_options(${target} PRIVATE ${SLIDEDB_COLD})
endfunction()

# slidedb_program(TARGET NAME SOURCES...): an executable that runs through apps/cli.
function(slidedb_program target name)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} POSITION_INDEPENDENT_CODE OFF)
  target_link_libraries(${target} PRIVATE slidedb_apps_cli)
  target_compile_options(${target} PRIVATE -fPIC ${SLIDEDB_COLD})  # as the common headers were
  slidedb_compile_as_one(${target})
endfunction()

slidedb_front_end(cli)
target_compile_definitions(slidedb_apps_cli PRIVATE SLIDEDB_VERSION="${PROJECT_VERSION}")
slidedb_program(slidedb_cli slidedb cli/main.cpp)
slidedb_program(slidedb_build slidedb-build build/main.cpp)

if(SLIDEDB_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(SLIDEDB_MPI AND MPI_FOUND)
  slidedb_program(slidedb_build_mpi slidedb-build-mpi build/mpi_main.cpp)
  target_link_libraries(slidedb_build_mpi PRIVATE MPI::MPI_CXX)
endif()

if(NOT WIN32)
  add_subdirectory(server)
endif()
add_subdirectory(sqlite)

if(SLIDEDB_INSTALL AND NOT WIN32)
  slidedb_program(slidedb_describe slidedb-describe
    cli/manual/main.cpp cli/manual/completions.cpp cli/manual/manual_page.cpp)
  set_target_properties(slidedb_describe PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()

# The two small databases come with the programs.
foreach(shape 2x3 3x3)
  set(database ${SLIDEDB_DATA_DIR}/${shape}.db)
  add_custom_command(OUTPUT ${database}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${SLIDEDB_DATA_DIR}
    COMMAND slidedb_build ${shape} --output ${database} --force --quiet
    DEPENDS slidedb_build VERBATIM)
  list(APPEND databases ${database})
endforeach()
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  set(databases "")  # nothing can run the builder
endif()
add_custom_target(slidedb_databases ALL DEPENDS ${databases})
