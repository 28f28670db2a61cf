if(FARVOX_BOTS)
    farvox_test(bot farvox_bot farvox_sim)
    target_compile_options(test_bot PRIVATE -O1)
endif()
