slidedb_unit_test(schema_test board_test.cpp)
