# package.wasm and page.wasm. Each stands alone: slidedb/engine.js is all the JavaScript that it needs.
add_library(slidedb_calls OBJECT calls.cpp)
foreach(module package page)
  add_executable(slidedb_${module} ${module}.cpp)
  set_target_properties(slidedb_${module} PROPERTIES OUTPUT_NAME ${module} SUFFIX .wasm)
  target_link_libraries(slidedb_${module} PRIVATE slidedb_calls slidedb_internal)
  target_link_options(slidedb_${module} PRIVATE -Oz -fwasm-exceptions --no-entry -sSTANDALONE_WASM
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sINITIAL_MEMORY=4MB)
endforeach()

foreach(target slidedb_fast slidedb_internal slidedb_calls slidedb_package slidedb_page)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fwasm-exceptions -msimd128 -mbulk-memory
    -fno-rtti -fno-threadsafe-statics)
  target_precompile_headers(${target} PRIVATE old_libcxx.hpp)
  # For size. Without -flto among the link options, the system's usual libraries serve.
  if(NOT target STREQUAL slidedb_fast)
    target_compile_options(${target} PRIVATE -Oz -flto)
  endif()
endforeach()

configure_file(package.json.in package.json @ONLY)
