# The library that users link.
add_library(slidedb STATIC
  analysis/audit.cpp
  analysis/estimates.cpp
  analysis/layers.cpp
  analysis/paths.cpp
  analysis/sample.cpp
  analysis/sample_by_search.cpp
  analysis/shuffle.cpp
  analysis/states.cpp
  analysis/statistics.cpp
  analysis/summary.cpp
  analysis/work.cpp
  coach/coach.cpp
  coach/unsolvable.cpp
  heuristics/heuristic.cpp
  heuristics/linear_conflict.cpp
  heuristics/walking_distance.cpp
  search/classic.cpp
  search/visited.cpp
  search/deadline.cpp
  search/pattern_search.cpp
  solver.cpp
  storage/bits.cpp
  storage/catalog.cpp
  storage/database.cpp
  storage/packed_store.cpp
  storage/patterns_store.cpp
  storage/rows_store.cpp
  storage/store.cpp
  storage/stored_rows.cpp
  storage/sweep.cpp
  storage/table.cpp
  storage/tablebase.cpp
  verify/table_proof.cpp
  verify/verify.cpp)
add_library(slidedb::slidedb ALIAS slidedb)
target_include_directories(slidedb PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(slidedb PUBLIC slidedb_schema PRIVATE slidedb_platform fmt::fmt)

# Batches in and records out, for the command line and the server.
add_library(slidedb_text STATIC
  coach/grade.cpp
  coach/marking.cpp
  input/board_reader.cpp
  input/brackets.cpp
  input/grid_lines.cpp
  input/json_object.cpp
  input/line_source.cpp
  input/moves.cpp
  input/table.cpp
  output/answers.cpp
  output/notation.cpp
  output/record.cpp
  report/charts.cpp
  report/figures.cpp
  report/records.cpp
  report/svg.cpp
  report/text.cpp)
find_package(nlohmann_json REQUIRED)
target_link_libraries(slidedb_text PUBLIC slidedb fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

add_subdirectory(cli)
add_subdirectory(extension)
add_subdirectory(server)
