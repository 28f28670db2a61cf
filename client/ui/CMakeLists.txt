pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
find_path(FARVOX_FONT_FOLDER Inter-Medium.otf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES opentype/inter inter OTF NO_CMAKE_FIND_ROOT_PATH
    DOC "The folder of the Inter font (Debian's fonts-inter)")

farvox_module(ui PUBLIC farvox_lobby PkgConfig::IMGUI)

# The folder is taken from share/farvox, unless it is absolute. Windows has no Inter, so there the game brings it.
set(fonts ${FARVOX_FONT_FOLDER})
if(WIN32)
    set(fonts fonts)
    file(COPY ${FARVOX_FONT_FOLDER}/Inter-Bold.otf ${FARVOX_FONT_FOLDER}/Inter-Medium.otf
         DESTINATION ${PROJECT_BINARY_DIR}/share/farvox/${fonts})
endif()
target_compile_definitions(farvox_ui PRIVATE FARVOX_FONT_FOLDER="${fonts}")
