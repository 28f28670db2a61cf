farvox_module(platform PUBLIC Threads::Threads)

if(WIN32)
    # windows/system_text.cpp takes the place of this function of the standard library.
    set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    target_compile_definitions(farvox_platform PRIVATE FARVOX_WIDENING_FUNCTION="${widening}")
    target_link_options(farvox_platform INTERFACE LINKER:--wrap=${widening},--undefined=__wrap_${widening})
    target_link_libraries(farvox_platform PRIVATE iphlpapi winmm ws2_32)
endif()
