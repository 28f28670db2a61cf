# The distribution's Python, even where another comes first on PATH. Set Python3_EXECUTABLE to choose.
if(NOT Python3_EXECUTABLE AND EXISTS /usr/bin/python3)
    set(Python3_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/farvox)

pybind11_add_module(farvox_python NO_EXTRAS module.cpp simulation_class.cpp)
target_link_libraries(farvox_python PRIVATE farvox_bot farvox_simulation)
target_compile_options(farvox_python PRIVATE -O1)
set_target_properties(farvox_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/farvox
     farvox/*.py farvox/*.pyi farvox/py.typed)
foreach(file IN LISTS files)
    configure_file(farvox/${file} ${package}/${file} COPYONLY)
endforeach()

# The simulation finds the base game and the mods in the package.
file(CREATE_LINK ${PROJECT_BINARY_DIR}/share/farvox ${package}/share SYMBOLIC)
