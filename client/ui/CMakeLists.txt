pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
find_path(FARVOX_FONT_FOLDER Inter-Medium.otf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES opentype/inter inter OTF
    DOC "The folder of the Inter font (Debian's fonts-inter)")

farvox_module(ui PUBLIC farvox_lobby PkgConfig::IMGUI)
target_compile_definitions(farvox_ui PRIVATE FARVOX_FONT_FOLDER="${FARVOX_FONT_FOLDER}")
