# Compiler and linker settings shared by every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Sources in a folder of one of these names are for that system alone.
if(WIN32)
    set(FARVOX_SYSTEM windows)
    set(FARVOX_OTHER_SYSTEM posix)
else()
    set(FARVOX_SYSTEM posix)
    set(FARVOX_OTHER_SYSTEM windows)
endif()

# GCC takes the files of a unit (modules.cmake) for headers, and warns of their private types.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)

set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ${FARVOX_LTO})

# The Python module links the same libraries as the programs.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Terrain and movement must give the same bits on every machine, and a fused multiply-add rounds differently.
add_compile_options(-ffp-contract=off -fno-math-errno)

# Rows and meshes are bit masks, so the floor is a processor that counts bits in one instruction.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_compile_options(-march=x86-64-v2)
endif()

# Every 64-bit Arm has NEON, but left to choose, Highway 1.0 uses it only beside AES, which a Raspberry Pi 4 lacks. Its
# scalable vectors have no size, so they cannot be kept in arrays.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    add_compile_definitions(HWY_COMPILE_ONLY_STATIC)
endif()

# Without futexes GCC 12's own semaphore can miss a release, and then a thread that was asked to stop never ends.
set(FARVOX_WINDOWS_DEFINITIONS _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI SDL_MAIN_HANDLED _GLIBCXX_USE_POSIX_SEMAPHORE=1)

# For code whose speed does not matter. Without inlining, a large unit has more names than a Windows object file can hold.
if(WIN32)
    set(FARVOX_QUICKLY -Og)
else()
    set(FARVOX_QUICKLY -O0)
endif()

# One file with nothing to install beside it, whose threads have as much stack as on Linux.
if(WIN32)
    add_compile_definitions(${FARVOX_WINDOWS_DEFINITIONS})
    add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Wa,-mbig-obj>)
    add_link_options(-static LINKER:--stack,8388608)
    add_link_options(LINKER:--allow-multiple-definition) # GCC 12 has type_info::operator== both inline and in its library
endif()

# The build type of the sanitizers' presets: quick to compile, with line numbers and the standard library's bounds checks.
set(CMAKE_CXX_FLAGS_CHECKED "-O1 -gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
set(FARVOX_SANITIZED 0)
if(FARVOX_SANITIZE)
    set(FARVOX_SANITIZED 1)
    add_compile_options(-fsanitize=${FARVOX_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${FARVOX_SANITIZE})
endif()

# Races show without optimisation too, and that halves the build. Terrain and chunks would be too slow, and ask for it.
if(FARVOX_SANITIZE STREQUAL "thread")
    add_compile_options(-O0)
endif()

# With a base directory, checkouts in different folders share their cache entries.
find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

find_program(MOLD mold)
if(MOLD AND NOT CMAKE_CROSSCOMPILING)
    add_link_options(-fuse-ld=mold)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
