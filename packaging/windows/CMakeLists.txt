# The programs' resources, and the target windows_packages, which makes the portable zip and the installer.

enable_language(RC)
find_program(RSVG rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
find_program(MAKENSIS makensis REQUIRED)

set(drawing ${PROJECT_SOURCE_DIR}/packaging/farvox.svg)
set(icon ${CMAKE_CURRENT_BINARY_DIR}/farvox.ico)
foreach(size 16 24 32 48 64 256)
    list(APPEND paint_sizes COMMAND ${RSVG} --width ${size} --output ${size}.png ${drawing})
endforeach()
add_custom_command(
    OUTPUT ${icon}
    ${paint_sizes}
    COMMAND ${ICOTOOL} --create --output ${icon} 16.png 24.png 32.png 48.png 64.png --raw 256.png
    DEPENDS ${drawing}
    VERBATIM)

configure_file(farvox.rc.in farvox.rc @ONLY)
add_library(farvox_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/farvox.rc ${icon})
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/farvox.rc
    PROPERTIES OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_SOURCE_DIR}/farvox.manifest")

set(files ${CMAKE_CURRENT_BINARY_DIR}/Farvox)
set(share ${files}/share/farvox)
set(name ${PROJECT_SOURCE_DIR}/build/packages/farvox-${PROJECT_VERSION}-windows)
add_custom_target(windows_packages
    COMMAND rm -rf ${files} ${name}.zip
    COMMAND mkdir -p ${files}/share ${PROJECT_SOURCE_DIR}/build/packages
    COMMAND cp -rL ${PROJECT_BINARY_DIR}/share/farvox ${share}
    COMMAND rm -rf ${share}/assets/painter ${share}/assets/tests ${share}/leaflet
    COMMAND mkdir ${share}/leaflet
    COMMAND cp ${FARVOX_LEAFLET}/leaflet.min.js ${FARVOX_LEAFLET}/leaflet.css ${share}/leaflet
    COMMAND cp -r ${PROJECT_BINARY_DIR}/libraries/licences ${share}
    COMMAND rm -f ${share}/licences/googletest.txt ${share}/licences/rapidcheck.txt
    COMMAND cp ${PROJECT_SOURCE_DIR}/LICENSE ${share}/licences/farvox.txt
    COMMAND cp /usr/share/doc/libjs-leaflet/copyright ${share}/licences/leaflet.txt
    COMMAND cp ${CMAKE_CURRENT_SOURCE_DIR}/README.txt ${files}
    COMMAND ${CMAKE_STRIP} -o ${files}/farvox.exe $<TARGET_FILE:farvox>
    COMMAND ${CMAKE_STRIP} -o ${files}/farvox-server.exe $<TARGET_FILE:farvox-server>
    COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip Farvox
    COMMAND ${MAKENSIS} -V2 -WX -DVERSION=${PROJECT_VERSION} -DFILES=${files} -DICON=${icon} -DOUT=${name}-setup.exe
            ${CMAKE_CURRENT_SOURCE_DIR}/installer.nsi
    DEPENDS farvox farvox-server farvox_installed
    VERBATIM)
