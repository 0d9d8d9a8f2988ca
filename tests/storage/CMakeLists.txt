slidedb_unit_test(storage_test lookup_test.cpp damage_test.cpp blob_pages_test.cpp
  POSIX shared_file_test.cpp)
slidedb_unit_test(large_tables_test large_tables_test.cpp LABELS release-only)
slidedb_unit_test(threads_test threads_test.cpp LIBRARIES slidedb_apps_cli)
slidedb_fuzzer(file_fuzz 1000 -max_len=64 -len_control=0)
