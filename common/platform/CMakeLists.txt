set(built_apart ${CMAKE_CURRENT_SOURCE_DIR}/${FARVOX_SYSTEM}/system_fonts.cpp)
farvox_module(platform PUBLIC Threads::Threads)

if(WIN32)
    # windows/system_text.cpp and thread_locals.cpp each take the place of a function of the standard library.
    set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    target_compile_definitions(farvox_platform PRIVATE FARVOX_WIDENING_FUNCTION="${widening}")
    foreach(function ${widening} __cxa_thread_atexit)
        target_link_options(farvox_platform INTERFACE LINKER:--wrap=${function},--undefined=__wrap_${function})
    endforeach()
    target_link_libraries(farvox_platform PRIVATE iphlpapi winmm ws2_32)
endif()

# A library of its own, so that the server does not need fontconfig.
if(FARVOX_GAME)
    add_library(farvox_system_fonts STATIC ${built_apart})
    target_link_libraries(farvox_system_fonts PUBLIC farvox_platform)
    if(NOT WIN32)
        find_package(Fontconfig REQUIRED)
        target_link_libraries(farvox_system_fonts PRIVATE Fontconfig::Fontconfig)
    endif()
endif()
