find_package(Qt6 REQUIRED COMPONENTS Network Test)
find_package(rapidcheck REQUIRED)

# Each is FOLDER/NAME_test.cpp, and one test to CTest. They share a program, since linking costs more than running.
set(suites
    shared/checks
    shared/compare
    shared/findings
    shared/fuzz_inputs
    shared/plan
    shared/properties
    shared/readiness
    shared/recording
    shared/report
    shared/series
    shared/statistics
    shared/tegrastats
    shared/trtexec
    agent/container
    agent/diagnosis
    agent/onnx_providers
    agent/sampler
    agent/sensors
    agent/standalone
    agent/tensorrt
    gui/board_folder
    gui/command_line
    gui/dying
    gui/export
    gui/install
    gui/layout
    gui/library
    gui/login_shell
    gui/lost_link
    gui/own_command
    gui/password
    gui/settings
    gui/share
    gui/soak
    gui/ssh
    gui/timeline
    gui/trust
    gui/unattended
    gui/whole_files)
set(suites_with_runner
    agent/control
    agent/models
    agent/supervisor
    gui/board_page
    gui/case_settings
    gui/findings_panel
    gui/own_model
    gui/run_command
    gui/several_boards
    gui/study
    gui/verify
    gui/window)

set(suite_sources ${suites} agent/runner_build gui/real_board ${suites_with_runner})
list(TRANSFORM suite_sources APPEND _test.cpp)
# Optimised, unlike the tests, or the benchmarks would be linked with its slow copies of templates.
add_library(jetbench_test_basics STATIC
    support/loopback_sshd.cpp
    support/main.cpp
    support/programs.cpp
    support/scratch.cpp)
target_link_libraries(jetbench_test_basics PUBLIC jetbench_shared crypt Qt6::Network Qt6::Test Qt6::Widgets)
target_precompile_headers(jetbench_test_basics PRIVATE <QtTest>)
add_library(jetbench_test_support OBJECT
    support/board_tree.cpp
    support/example_models.cpp
    support/faulty_link.cpp
    support/generated_recording.cpp
    support/held_run.cpp
    support/window_driver.cpp)
target_link_libraries(jetbench_test_support PUBLIC jetbench_agent_core jetbench_test_basics jetbench_widgets)
target_compile_definitions(jetbench_test_basics PUBLIC
    TESTS_SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" TESTS_BUILD_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
    TESTS_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}" TESTS_SANITIZERS="${JETBENCH_SANITIZERS}")
target_precompile_headers(jetbench_test_support PRIVATE <QtTest> <QtWidgets>)

add_executable(jetbench-tests ${suite_sources} fuzz/targets.cpp screenshots/screenshots.cpp)
target_link_libraries(jetbench-tests PRIVATE jetbench_test_support rapidcheck)
target_compile_options(jetbench-tests PRIVATE -O0)
target_precompile_headers(jetbench-tests PRIVATE <QtTest> <QtWidgets> <nlohmann/json.hpp>)
add_executable(jetbench-agent-dynamic $<TARGET_OBJECTS:jetbench_agent_main>)
target_link_libraries(jetbench-agent-dynamic PRIVATE jetbench_agent_core)
add_dependencies(jetbench-tests jetbench jetbench-agent-dynamic)

# A small program of its own, which scripts/check-libssh builds a second time.
add_executable(jetbench-ssh-tests ssh/configurations_test.cpp ssh/configuration.cpp ssh/test_network.cpp)
target_link_libraries(jetbench-ssh-tests PRIVATE jetbench_test_basics jetbench_ssh)
target_compile_options(jetbench-ssh-tests PRIVATE -O0)
target_precompile_headers(jetbench-ssh-tests PRIVATE <QtTest>)
set_target_properties(jetbench-ssh-tests PROPERTIES AUTOMOC ON)
add_dependencies(jetbench-tests jetbench-ssh-tests)
add_test(NAME ssh/configurations COMMAND jetbench-ssh-tests configurations)

add_executable(jetbench-benchmarks
    benchmarks/agent_cost.cpp
    benchmarks/bench.cpp
    benchmarks/day_speed.cpp
    benchmarks/generated_day.cpp
    benchmarks/live_delay.cpp
    benchmarks/runner_cost.cpp
    benchmarks/sampling_effect.cpp
    benchmarks/window_speed.cpp)
target_link_libraries(jetbench-benchmarks PRIVATE jetbench_test_support)
target_precompile_headers(jetbench-benchmarks PRIVATE <QtTest> <qcustomplot.h>)
add_dependencies(jetbench-benchmarks jetbench)
set_target_properties(jetbench-tests jetbench-benchmarks PROPERTIES AUTOMOC ON)

add_library(jetbench_clone_for_tsan OBJECT support/clone_for_tsan.cpp)
if(JETBENCH_SANITIZERS STREQUAL "thread")
    target_link_libraries(jetbench PRIVATE jetbench_clone_for_tsan)
    target_link_libraries(jetbench-tests PRIVATE jetbench_clone_for_tsan)
    target_link_libraries(jetbench-ssh-tests PRIVATE jetbench_clone_for_tsan)
endif()

add_library(jetbench_fuzzer OBJECT fuzz/fuzzer.cpp)
target_link_libraries(jetbench_fuzzer PUBLIC jetbench_shared)
if(JETBENCH_FUZZ)
    add_executable(jetbench-fuzz fuzz/targets.cpp)
    target_link_libraries(jetbench-fuzz PRIVATE jetbench_fuzzer)
    target_link_options(jetbench-fuzz PRIVATE -fsanitize=fuzzer)
endif()

foreach(suite IN LISTS suites suites_with_runner ITEMS agent/runner_build)
    cmake_path(GET suite FILENAME name)
    add_test(NAME ${suite} COMMAND jetbench-tests ${name})
endforeach()
# One suite builds the runner from nothing, and the others find it cached.
set_tests_properties(agent/runner_build PROPERTIES FIXTURES_SETUP runner)
set_tests_properties(${suites_with_runner} PROPERTIES FIXTURES_REQUIRED runner)

# Causes that are planted into real runs need the machine to themselves, and a virtual one is noisy even then.
set(python /usr/bin/python3 -B)
set(score ${python} ${CMAKE_CURRENT_SOURCE_DIR}/findings/score.py)
add_test(NAME findings/conclusions COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/findings/conclusions.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_test(NAME findings/generated COMMAND ${score} generated ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} --exact --rounds 2)
add_test(NAME findings/planted COMMAND ${score} real ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} --exact --noisy)
set_tests_properties(findings/planted PROPERTIES FIXTURES_REQUIRED runner RUN_SERIAL ON)
