farvox_program(farvox-pack farvox_stream)

set(folder ${PROJECT_BINARY_DIR}/share/farvox/installed)
file(GLOB_RECURSE data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*.toml ${PROJECT_SOURCE_DIR}/assets/*.png)
add_custom_command(
    OUTPUT ${folder}/catalogue
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND farvox-pack ${folder}
    DEPENDS farvox-pack ${data}
    VERBATIM)
add_custom_target(farvox_installed ALL DEPENDS ${folder}/catalogue)
