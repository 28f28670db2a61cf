cmake_minimum_required(VERSION 3.25)
project(Farvox VERSION 2.0.0 LANGUAGES C CXX)

option(FARVOX_GAME "Build the graphical game" ON)
option(FARVOX_BOTS "Build the bot libraries and farvox-bot" ON)
option(FARVOX_BENCH "Build farvox-bench" OFF)
option(FARVOX_TESTS "Build the tests" OFF)
option(FARVOX_FUZZ "Build farvox-fuzz, which needs Clang" OFF)
option(FARVOX_UNITY "Compile each module as one unit" ON)
option(FARVOX_LTO "Optimise across modules when linking" ON)
set(FARVOX_SANITIZE "" CACHE STRING "The sanitizers to build with, as -fsanitize takes them")

include(cmake/toolchain.cmake)
include(cmake/modules.cmake)
include(cmake/data.cmake)

farvox_add_folders(common protocol server)

if(FARVOX_GAME OR FARVOX_BOTS OR FARVOX_TESTS OR FARVOX_FUZZ)
    add_subdirectory(client)
endif()

# What is built for a sanitizer is never installed.
if(WIN32)
    add_subdirectory(packaging/windows)
elseif(NOT FARVOX_SANITIZE)
    add_subdirectory(packaging)
endif()

if(FARVOX_BENCH OR FARVOX_TESTS OR FARVOX_FUZZ)
    farvox_add_folders(tests/support tests/allocations tests/fuzz/rig)
endif()

if(FARVOX_BENCH)
    farvox_add_folders(tests/bench)
endif()

if(FARVOX_TESTS)
    enable_testing()
    find_package(GTest CONFIG REQUIRED)
    find_package(rapidcheck CONFIG REQUIRED)
    farvox_add_folders(tests/unit tests/sim tests/fixtures)
endif()

if(FARVOX_TESTS OR FARVOX_FUZZ)
    farvox_add_folders(tests/fuzz)
endif()
