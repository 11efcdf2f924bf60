find_package(CLI11 REQUIRED)
find_package(libssh 0.10 REQUIRED)
find_package(QCustomPlotQt6 REQUIRED)
find_package(Qt6Keychain REQUIRED)
find_package(ZLIB REQUIRED)

# Logging in over SSH. It stands alone, so that it is quick to build against another libssh.
jetbench_library(jetbench_ssh FOLDERS link/ssh USES jetbench_shared Qt6::Core ssh OPTIONS -O1)

# The link to boards, the library and the window's state. No widgets.
jetbench_library(jetbench_core FOLDERS files+link+library state USES jetbench_ssh qt6keychain ZLIB::ZLIB OPTIONS -O1)

set(agent ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jetbench-agent)
jetbench_embed(jetbench_embedded_agents aarch64 ${agent}-aarch64 x86_64 ${agent}-x86_64)
add_dependencies(jetbench_embedded_agents jetbench_agent jetbench_cross_agent)
target_link_libraries(jetbench_core PRIVATE jetbench_embedded_agents)
file(GLOB studies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/studies/*.json)
qt_add_resources(jetbench_core studies PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${studies})

# QCustomPlot's header is slow to compile, so it stays inside this library.
jetbench_library(jetbench_plots
    FOLDERS plots+export
    USES jetbench_core QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg Qt6::Widgets)

jetbench_library(jetbench_widgets
    FOLDERS views/common+views/board+views/setup views/results+views/compare+views/shell
    USES jetbench_plots
    OPTIONS -O1)
qt_add_resources(jetbench_widgets look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/icons/jetbench.svg ${PROJECT_SOURCE_DIR}/resources/report.html
        ${PROJECT_SOURCE_DIR}/resources/sort-table.js ${PROJECT_SOURCE_DIR}/resources/window.qss)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(jetbench_widgets pages PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})

set_target_properties(jetbench_core jetbench_plots jetbench_widgets PROPERTIES AUTOMOC ON)

add_executable(jetbench main.cpp)
jetbench_sources(jetbench cli)
target_compile_options(jetbench PRIVATE -O1)
target_link_libraries(jetbench PRIVATE jetbench_widgets CLI11::CLI11)
qt_add_resources(jetbench manual PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/jetbench.1.in)
add_custom_command(TARGET jetbench POST_BUILD
    COMMAND jetbench --print-manual > ${PROJECT_BINARY_DIR}/jetbench.1
    COMMAND gzip -9 --no-name --force ${PROJECT_BINARY_DIR}/jetbench.1
    BYPRODUCTS ${PROJECT_BINARY_DIR}/jetbench.1.gz)
