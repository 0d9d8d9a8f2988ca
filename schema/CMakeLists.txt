add_library(slidedb_schema STATIC
  board.cpp
  format.cpp
  frame.cpp
  header.cpp
  split.cpp
  index/order.cpp
  index/slides.cpp
  index/space.cpp
  sql/sqlite.cpp
  text/characters.cpp
  text/grid.cpp
  text/holes.cpp
  text/line.cpp
  text/one_board.cpp
  text/titles.cpp
  text/words.cpp
  text/parse.cpp)
target_include_directories(slidedb_schema
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_features(slidedb_schema PUBLIC cxx_std_20)
target_link_libraries(slidedb_schema PRIVATE fmt::fmt SQLite::SQLite3)
foreach(script common rows blobs packed patterns)
  slidedb_embed(slidedb_schema sql/${script}.sql)
endforeach()
