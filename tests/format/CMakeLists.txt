slidedb_program_test(format_test.py)
