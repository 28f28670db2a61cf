# Adds to the files that CPack has gathered what Debian asks of every package.

set(ENV{LC_ALL} C)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER ${component} upper)
    set(package ${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
    set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share)

    configure_file(${CPACK_FARVOX_LICENSE} ${share}/doc/${package}/copyright COPYONLY)
    file(WRITE ${share}/doc/${package}/changelog "farvox (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
         "  * Built from the source of this version.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
    if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/${package}.lintian)
        configure_file(${CMAKE_CURRENT_LIST_DIR}/${package}.lintian ${share}/lintian/overrides/${package} COPYONLY)
    endif()

    # A link within /usr is relative.
    if(IS_SYMLINK ${share}/farvox/leaflet)
        file(REMOVE ${share}/farvox/leaflet)
        file(CREATE_LINK ../javascript/leaflet ${share}/farvox/leaflet SYMBOLIC)
    endif()

    file(GLOB manuals ${share}/man/man6/*.6)
    execute_process(COMMAND gzip --best --no-name ${share}/doc/${package}/changelog ${manuals}
                    COMMAND_ERROR_IS_FATAL ANY)

    # Whatever the mask of the user who builds.
    execute_process(COMMAND chmod -R u=rwX,go=rX ${share}/.. COMMAND_ERROR_IS_FATAL ANY)
endforeach()
