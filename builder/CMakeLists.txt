find_package(nlohmann_json REQUIRED)

add_library(slidedb_builder STATIC
  build.cpp
  splits.cpp
  engine/kernel.cpp
  engine/plan.cpp
  engine/search.cpp
  output/blob_writers.cpp
  output/rows_writer.cpp
  output/staged_file.cpp)
target_link_libraries(slidedb_builder PUBLIC slidedb_schema slidedb_platform PRIVATE fmt::fmt)
# Its vectors are passed only to inlined functions, so they have no calling convention to change.
set_source_files_properties(engine/kernel.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)

add_library(slidedb_build_command STATIC cli/command.cpp)
target_link_libraries(slidedb_build_command
  PUBLIC slidedb_console PRIVATE slidedb_builder fmt::fmt nlohmann_json::nlohmann_json)

add_executable(slidedb_build cli/main.cpp)
set_target_properties(slidedb_build PROPERTIES OUTPUT_NAME slidedb-build)
target_link_libraries(slidedb_build PRIVATE slidedb_build_command)

# The two small databases come with the programs.
foreach(shape 2x3 3x3)
  set(database ${SLIDEDB_DATA_DIR}/${shape}.db)
  add_custom_command(OUTPUT ${database}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${SLIDEDB_DATA_DIR}
    COMMAND slidedb_build ${shape} --output ${database} --force --quiet
    DEPENDS slidedb_build VERBATIM)
  list(APPEND databases ${database})
endforeach()
add_custom_target(slidedb_databases ALL DEPENDS ${databases})
