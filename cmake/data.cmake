# Programs find their data in ../share/farvox. In the build tree that points at the sources, so an edited shader or
# block file needs no build.

include(GNUInstallDirs)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/farvox)
foreach(folder assets mods shaders)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/farvox/${folder} SYMBOLIC)
endforeach()

# On Windows it lies in their own folder.
if(WIN32)
    foreach(folder bin tests)
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
        file(CREATE_LINK ../share ${PROJECT_BINARY_DIR}/${folder}/share SYMBOLIC)
    endforeach()
endif()
