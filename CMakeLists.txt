cmake_minimum_required(VERSION 3.25)
project(Farvox VERSION 0.1.0 LANGUAGES C CXX)

option(FARVOX_GAME "Build the graphical game" ON)
option(FARVOX_BOTS "Build the bot libraries and farvox-bot" ON)
option(FARVOX_TESTS "Build the tests and farvox-bench" ON)

include(cmake/toolchain.cmake)
include(cmake/modules.cmake)
include(cmake/data.cmake)

farvox_add_folders(common protocol server)

if(FARVOX_GAME OR FARVOX_BOTS)
    add_subdirectory(client)
endif()

if(FARVOX_TESTS)
    enable_testing()
    find_package(GTest CONFIG REQUIRED)
    find_package(rapidcheck CONFIG REQUIRED)
    farvox_add_folders(tests)
endif()
