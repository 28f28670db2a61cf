# What `cmake --install` puts where, in the components server, game, bots and python. A program finds its data in
# ../share/farvox, so an installed tree may be moved.

function(farvox_install_program name component)
    install(TARGETS ${name} COMPONENT ${component})
    install(CODE "
        include(\"${CMAKE_CURRENT_SOURCE_DIR}/manual_page.cmake\")
        farvox_install_manual(\"$<TARGET_FILE:${name}>\" \"${CMAKE_INSTALL_MANDIR}\" ${PROJECT_VERSION})"
        COMPONENT ${component})
endfunction()

farvox_install_program(farvox-server server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets DESTINATION share/farvox COMPONENT server PATTERN painter EXCLUDE
        PATTERN tests EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/farvox/installed DESTINATION share/farvox COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/mods DESTINATION share/farvox COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/server/livemap/page/ DESTINATION share/farvox/web COMPONENT server)
if(WIN32)
    install(FILES ${FARVOX_LEAFLET}/leaflet.min.js ${FARVOX_LEAFLET}/leaflet.css DESTINATION share/farvox/leaflet
            COMPONENT server)
else()
    install(FILES ${PROJECT_BINARY_DIR}/share/farvox/leaflet DESTINATION share/farvox COMPONENT server)
endif()
install(FILES farvox.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES farvox.sysusers DESTINATION lib/sysusers.d RENAME farvox.conf COMPONENT server)

# The game also needs the server's component, for the textures and for local worlds.
if(FARVOX_GAME)
    farvox_install_program(farvox game)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/shaders DESTINATION share/farvox COMPONENT game)
    install(FILES farvox.desktop DESTINATION share/applications COMPONENT game)
    install(FILES farvox.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT game)
endif()

if(FARVOX_BOTS)
    include(CMakePackageConfigHelpers)
    # For as long as the library's soname stays, a program that asks for an earlier release builds with this one.
    write_basic_package_version_file(FarvoxConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
    set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Farvox)

    farvox_install_program(farvox-bot bots)
    install(TARGETS farvox_bot_shared EXPORT Farvox COMPONENT bots INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/client/bot/include/ TYPE INCLUDE COMPONENT bots)
    install(EXPORT Farvox NAMESPACE Farvox:: FILE FarvoxConfig.cmake DESTINATION ${package_folder} COMPONENT bots)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/FarvoxConfigVersion.cmake DESTINATION ${package_folder} COMPONENT bots)

    # Debian's Python looks in a different folder below each kind of prefix, which is known only when installing.
    get_directory_property(python_minor DIRECTORY ${PROJECT_SOURCE_DIR}/client/python DEFINITION Python3_VERSION_MINOR)
    install(CODE "
        set(python_folder lib/python3.${python_minor}/site-packages)
        if(EXISTS /etc/debian_version AND CMAKE_INSTALL_PREFIX MATCHES \"/usr$\")
            set(python_folder lib/python3/dist-packages)
        elseif(EXISTS /etc/debian_version AND CMAKE_INSTALL_PREFIX MATCHES \"/usr/local$\")
            set(python_folder lib/python3.${python_minor}/dist-packages)
        endif()"
        COMPONENT python)
    install(TARGETS farvox_python DESTINATION "\${python_folder}/farvox" COMPONENT python)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/client/python/farvox DESTINATION "\${python_folder}" COMPONENT python
            PATTERN __pycache__ EXCLUDE)

    # For farvox.Simulation, which must not depend on an installed server.
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets ${PROJECT_SOURCE_DIR}/mods DESTINATION "\${python_folder}/farvox/share"
            COMPONENT python PATTERN painter EXCLUDE PATTERN tests EXCLUDE)
endif()

if(FARVOX_GAME AND FARVOX_BOTS)
    include(debian/packages.cmake)
endif()
