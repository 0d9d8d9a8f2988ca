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
  heuristics/heuristic.cpp
  heuristics/linear_conflict.cpp
  heuristics/walking_distance.cpp
  search/classic.cpp
  search/visited.cpp
  search/deadline.cpp)
add_library(slidedb::slidedb ALIAS slidedb)
target_include_directories(slidedb PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(slidedb PUBLIC slidedb_schema PRIVATE slidedb_platform fmt::fmt)

# Batches in and records out, for the command line and the server.
add_library(slidedb_text STATIC
  output/record.cpp
  report/records.cpp)
target_link_libraries(slidedb_text PUBLIC slidedb fmt::fmt)

add_subdirectory(cli)
