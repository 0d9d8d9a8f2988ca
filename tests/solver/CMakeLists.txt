slidedb_unit_test(solver_test large_boards_test.cpp on_demand_test.cpp duplicate_paths_test.cpp
  deadline_test.cpp breadth_first_test.cpp)
slidedb_program_test(fresh_install_test.py LABELS release-only)
slidedb_unit_test(splits_test splits_test.cpp packings_test.cpp)
slidedb_program_test(twentyfour_test.py LABELS release-only)
slidedb_unit_test(variant_search_test variant_search_test.cpp LABELS release-only)
