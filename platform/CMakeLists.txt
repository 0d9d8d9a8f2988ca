add_library(slidedb_platform STATIC
  folders.cpp
  pages.cpp
  parallel.cpp
  resources.cpp)
target_link_libraries(slidedb_platform PRIVATE slidedb_schema fmt::fmt Threads::Threads)
