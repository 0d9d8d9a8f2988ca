slidedb_unit_test(schema_test board_test.cpp)
slidedb_unit_test(index_test index_test.cpp)
