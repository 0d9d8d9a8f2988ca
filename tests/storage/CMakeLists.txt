slidedb_unit_test(storage_test lookup_test.cpp damage_test.cpp)
slidedb_unit_test(large_tables_test large_tables_test.cpp LABELS release-only)
slidedb_unit_test(threads_test threads_test.cpp)
