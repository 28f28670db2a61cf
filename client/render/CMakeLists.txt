find_package(glm CONFIG REQUIRED)
find_program(GLAD glad REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

# The loader knows OpenGL 3.3 core and no extension, so a call to anything newer does not compile.
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_folder} c
    VERBATIM)
add_library(glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)

farvox_module(render
    PUBLIC farvox_appearance farvox_entity farvox_fonts farvox_textures farvox_weather
    PRIVATE farvox_mesh glad PkgConfig::IMGUI PkgConfig::STB ${CMAKE_DL_LIBS})
