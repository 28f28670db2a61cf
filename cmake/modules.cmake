# A module is a folder and one target, so the linker enforces the direction of dependencies.

# Adds each folder that has a CMakeLists.txt, and searches the others for such folders.
function(farvox_add_folders)
    foreach(name IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH name OUTPUT_VARIABLE folder)
        file(GLOB own_list CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
        if(own_list)
            add_subdirectory(${folder})
        elseif(IS_DIRECTORY ${folder})
            file(GLOB children LIST_DIRECTORIES true CONFIGURE_DEPENDS ${folder}/[a-z]*)
            farvox_add_folders(${children})
        endif()
    endforeach()
endfunction()

# Replaces the files in the variable `sources` by one unit that includes them. That compiles three times as fast, since
# the standard library is read and instantiated once; in return, the private names of a folder must differ. CMake's own
# unity build writes absolute paths, with which two checkouts share nothing in ccache.
function(farvox_join_sources)
    if(NOT FARVOX_UNITY)
        return()
    endif()
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/unit.cpp)
    set(compiled ${unit})
    foreach(source IN LISTS sources)
        # Highway includes such a file once for each instruction set, so it stands alone.
        file(STRINGS ${source} dispatches REGEX "hwy/foreach_target")
        if(dispatches)
            list(APPEND compiled ${source})
        else()
            cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(APPEND includes "#include \"${source}\"\n")
        endif()
    endforeach()
    file(CONFIGURE OUTPUT ${unit} CONTENT "${includes}")
    set(sources ${compiled} PARENT_SCOPE)
endfunction()

# farvox_module(NAME [PUBLIC deps...] [PRIVATE deps...]): the library farvox_NAME, from every source below this folder
# but main.cpp, those in the folder of the other system, and those in the caller's list `built_apart`.
function(farvox_module name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    file(GLOB foreign CONFIGURE_DEPENDS ${FARVOX_OTHER_SYSTEM}/*.cpp)
    list(REMOVE_ITEM sources ${foreign} ${built_apart} ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
    farvox_join_sources()
    add_library(farvox_${name} STATIC ${sources})
    target_include_directories(farvox_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(farvox_${name} ${ARGN})
endfunction()

# farvox_list_folder(MODULE FOLDER): adds FOLDER.cpp.in to a module, filled in with the names of the sources below FOLDER,
# so that a new file there needs no entry anywhere. @names@ is `a, b`, and @named_entries@ is `{"a", FOLDER::a}, {"b", FOLDER::b}`.
function(farvox_list_folder module folder)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(TRANSFORM names REPLACE "^.*/([^/]+)\\.cpp$" "\\1")
    list(SORT names)
    list(TRANSFORM names REPLACE "^.+$" "{\"\\0\", ${folder}::\\0}" OUTPUT_VARIABLE named_entries)
    list(JOIN names ", " names)
    list(JOIN named_entries ", " named_entries)
    configure_file(${folder}.cpp.in ${folder}.cpp @ONLY)
    target_sources(farvox_${module} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${folder}.cpp)
endfunction()

# Gives a Windows program its icon, and the manifest that makes its paths and arguments UTF-8.
function(farvox_add_resources target)
    if(WIN32)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:farvox_resources>)
    endif()
endfunction()

# farvox_program(NAME deps...): bin/NAME, from this folder's main.cpp.
function(farvox_program name)
    add_executable(${name} main.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
    farvox_add_resources(${name})
endfunction()

# farvox_test(NAME deps...): the GoogleTest program tests/test_NAME, from every source in this folder and in that
# of this system.
function(farvox_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${FARVOX_SYSTEM}/*.cpp)
    farvox_join_sources()
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
    farvox_add_resources(test_${name})
    # Tests spend their time in the modules; optimising their own code would only slow the build.
    target_compile_options(test_${name} PRIVATE -O0)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()
