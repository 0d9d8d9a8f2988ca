slidedb_program_test(audit_test.py)
slidedb_program_test(stats_test.py)
