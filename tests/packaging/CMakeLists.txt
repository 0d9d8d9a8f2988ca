if(SLIDEDB_INSTALL)
  slidedb_program_test(manual_test.py LABELS release-only)
endif()
