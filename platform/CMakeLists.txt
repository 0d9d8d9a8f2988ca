add_library(slidedb_platform STATIC
  folders.cpp
  parallel.cpp
  resources.cpp)
target_link_libraries(slidedb_platform PRIVATE fmt::fmt Threads::Threads)
