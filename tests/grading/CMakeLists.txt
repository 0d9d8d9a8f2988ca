slidedb_unit_test(grading_test grading_test.cpp POSIX process_test.cpp)
slidedb_program_test(grade_command_test.py)
