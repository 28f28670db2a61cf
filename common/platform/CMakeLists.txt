set(built_apart ${CMAKE_CURRENT_SOURCE_DIR}/${FARVOX_SYSTEM}/system_fonts.cpp)
farvox_module(platform PUBLIC Threads::Threads)
target_compile_definitions(farvox_platform PRIVATE FARVOX_SOCKET_API="common/platform/${FARVOX_SYSTEM}/socket_api.hpp")

# windows/system_text.cpp and thread_locals.cpp each take the place of a function of the standard library.
set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
if(WIN32)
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

# The tests' build compiles the Windows back end too, so that it cannot rot. It needs no library, and is not linked.
# `./run lint` reads the same command from windows_unit.cpp.flags.
find_program(FARVOX_MINGW x86_64-w64-mingw32-g++-posix)
if(FARVOX_TESTS AND FARVOX_MINGW AND NOT CMAKE_CROSSCOMPILING AND NOT FARVOX_SANITIZE)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.cpp windows/*.cpp)
    list(TRANSFORM sources REPLACE "^.+$" "#include \"\\0\"\n")
    list(JOIN sources "" includes)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/windows_unit.cpp)
    file(CONFIGURE OUTPUT ${unit} CONTENT "${includes}")

    list(TRANSFORM FARVOX_WINDOWS_DEFINITIONS PREPEND -D OUTPUT_VARIABLE flags)
    list(APPEND flags -DFARVOX_WIDENING_FUNCTION="${widening}" -DFARVOX_SOCKET_API="common/platform/windows/socket_api.hpp"
         -std=c++20 -I${PROJECT_SOURCE_DIR})
    add_custom_command(
        OUTPUT ${unit}.o
        COMMAND ${FARVOX_MINGW} ${flags} -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-subobject-linkage -Werror
                -MD -MF ${unit}.d -c ${unit} -o ${unit}.o
        DEPFILE ${unit}.d
        VERBATIM)
    add_custom_target(farvox_windows_back_end ALL DEPENDS ${unit}.o)
    list(JOIN flags "\n" lines)
    file(CONFIGURE OUTPUT ${unit}.flags CONTENT "${FARVOX_MINGW}\n${lines}\n")
endif()
