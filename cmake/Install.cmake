include(GNUInstallDirs)

set(resources ${PROJECT_SOURCE_DIR}/resources)
set(data ${CMAKE_INSTALL_DATADIR})
set(manual ${data}/doc/jetbench)

install(TARGETS jetbench)
# The program carries both agents, and they carry the runners' sources. These copies are for runs with no workstation,
# and for reading what a board will compile.
install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jetbench-agent-aarch64 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jetbench-agent-x86_64
    DESTINATION lib/jetbench)
file(GLOB runners RELATIVE ${PROJECT_SOURCE_DIR}/agent/runtimes agent/runtimes/*/runner)
foreach(runner IN LISTS runners)
    cmake_path(GET runner PARENT_PATH name)
    install(DIRECTORY agent/runtimes/${runner}/ DESTINATION ${data}/jetbench/runners/${name}
        PATTERN .* EXCLUDE PATTERN __pycache__ EXCLUDE)
endforeach()

install(DIRECTORY ${resources}/ansible ${resources}/ratings ${resources}/studies DESTINATION ${data}/jetbench)
install(FILES ${resources}/jetbench.desktop DESTINATION ${data}/applications)
install(FILES ${resources}/icons/jetbench.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${resources}/jetbench-mime.xml DESTINATION ${data}/mime/packages RENAME jetbench.xml)
install(FILES ${resources}/completions/jetbench.bash DESTINATION ${data}/bash-completion/completions RENAME jetbench)
install(FILES ${resources}/completions/jetbench.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES ${resources}/completions/_jetbench DESTINATION ${data}/zsh/vendor-completions)
install(FILES ${PROJECT_BINARY_DIR}/jetbench.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md LICENSE DESTINATION ${manual})
install(FILES docs/licences.md DESTINATION ${manual} RENAME copyright)
install(DIRECTORY docs DESTINATION ${manual})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME jetbench)
set(CPACK_PACKAGE_CONTACT "The JetBench maintainers" CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION "JetBench runs a model on a board's CPU and GPU over SSH, plots its latency
with memory, clocks, temperature and power, and says why a run is slow.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What no library names: Qt's plugins for X11, Wayland and drawing without a display, a font, and OpenSSH's programs,
# which read the user's SSH settings.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core, openssh-client")
# Only "This computer" needs the first three.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, libtorch-dev, libopenblas0-openmp, hicolor-icon-theme, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ansible-core)
include(CPack)
