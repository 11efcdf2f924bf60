find_package(Qt6 REQUIRED COMPONENTS Network Test)
find_package(rapidcheck REQUIRED)

configure_file(.clang-tidy . COPYONLY) # For the files here that include the sources.

add_library(jetbench_test_basics STATIC)
jetbench_sources(jetbench_test_basics support/basics)
target_link_libraries(jetbench_test_basics PUBLIC jetbench_shared crypt Qt6::Network Qt6::Test Qt6::Widgets)
target_compile_definitions(jetbench_test_basics PUBLIC
    TESTS_SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" TESTS_BUILD_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
    TESTS_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}" TESTS_SANITIZERS="${JETBENCH_SANITIZERS}")
add_library(jetbench_test_support STATIC)
jetbench_sources(jetbench_test_support support)
target_link_libraries(jetbench_test_support PUBLIC jetbench_agent_core jetbench_test_basics jetbench_widgets)

# The suites share a program, since linking costs more than running.
add_executable(jetbench-tests fuzz/targets.cpp screenshots/screenshots.cpp)
jetbench_sources(jetbench-tests shared agent gui)
target_link_libraries(jetbench-tests PRIVATE jetbench_test_support rapidcheck)
target_compile_options(jetbench-tests PRIVATE -O0)
add_executable(jetbench-agent-dynamic $<TARGET_OBJECTS:jetbench_agent_main>)
target_link_libraries(jetbench-agent-dynamic PRIVATE jetbench_agent_core)
add_dependencies(jetbench-tests jetbench jetbench-agent-dynamic)

# A small program of its own, which scripts/check-libssh builds a second time.
add_executable(jetbench-ssh-tests)
jetbench_sources(jetbench-ssh-tests ssh)
target_link_libraries(jetbench-ssh-tests PRIVATE jetbench_test_basics jetbench_ssh)
target_compile_options(jetbench-ssh-tests PRIVATE -O0)
set_target_properties(jetbench-ssh-tests PROPERTIES AUTOMOC ON)
add_dependencies(jetbench-tests jetbench-ssh-tests)
add_test(NAME ssh/configurations COMMAND jetbench-ssh-tests configurations)

add_executable(jetbench-benchmarks)
jetbench_sources(jetbench-benchmarks benchmarks)
target_link_libraries(jetbench-benchmarks PRIVATE jetbench_test_support)
add_dependencies(jetbench-benchmarks jetbench)
set_target_properties(jetbench-tests jetbench-benchmarks PROPERTIES AUTOMOC ON)

add_library(jetbench_clone_for_tsan OBJECT support/tsan/clone_for_tsan.cpp)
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

# Each FOLDER/NAME_test.cpp is one test to CTest.
file(GLOB suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} shared/*_test.cpp agent/*_test.cpp gui/*_test.cpp)
list(TRANSFORM suites REPLACE "_test.cpp" "")
list(REMOVE_ITEM suites gui/real_board)
foreach(suite IN LISTS suites)
    cmake_path(GET suite FILENAME name)
    add_test(NAME ${suite} COMMAND jetbench-tests ${name})
endforeach()
# One suite builds the runner from nothing, and the others find it cached.
set_tests_properties(agent/runner_build PROPERTIES FIXTURES_SETUP runner)
set_tests_properties(agent/control agent/models agent/scheduler agent/supervisor gui/board_page gui/case_settings gui/findings_panel
    gui/keyboard gui/start_page    gui/own_model gui/paired_run gui/run_command gui/several_boards gui/study gui/tune gui/verify gui/window PROPERTIES FIXTURES_REQUIRED runner)

set(python /usr/bin/python3 -B)
set(score ${python} ${CMAKE_CURRENT_SOURCE_DIR}/findings/score.py)
foreach(script commands public)
    add_test(NAME findings/${script} COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/findings/${script}.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
foreach(script programs/attaching programs/frames programs/hotspots programs/stages
        fleet/inventories fleet/runs ratings/verdicts language/endpoints language/findings language/imports language/llama_server language/ollama)
    add_test(NAME ${script} COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py)
    set_tests_properties(${script} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped" ENVIRONMENT
        "JETBENCH=$<TARGET_FILE:jetbench>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/programs:${CMAKE_CURRENT_SOURCE_DIR}/findings")
endforeach()
# These need the Python that has PyTorch: the system's, or else the one that scripts/install-packages has made.
find_program(TORCH_PYTHON python PATHS $ENV{HOME}/.jetbench/pytorch/bin NO_DEFAULT_PATH NO_CACHE)
if(NOT TORCH_PYTHON)
    set(TORCH_PYTHON /usr/bin/python3)
endif()
foreach(script accuracy pytorch_files)
    add_test(NAME models/${script} COMMAND ${TORCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/models/${script}.py)
    set_tests_properties(models/${script} PROPERTIES COST 100 ENVIRONMENT
        "JETBENCH=$<TARGET_FILE:jetbench>;ONNX_PYTHON=${CMAKE_CURRENT_BINARY_DIR}/onnxruntime/bin/python")
endforeach()
add_test(NAME ratings/probes COMMAND ${TORCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/ratings/probes.py)
set_tests_properties(ratings/probes PROPERTIES COST 100 ENVIRONMENT
    "JETBENCH=$<TARGET_FILE:jetbench>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/programs")
add_test(NAME findings/conclusions COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/findings/conclusions.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_test(NAME findings/generated COMMAND ${score} generated ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} --exact --rounds 2)
add_test(NAME findings/stored COMMAND ${score} stored ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} --exact)

# Five times what the longest takes. Sanitizers slow everything down.
get_directory_property(all_tests TESTS)
set(timeout_s 600)
if(JETBENCH_SANITIZERS)
    set(timeout_s 3600)
endif()
set_tests_properties(${all_tests} PROPERTIES TIMEOUT ${timeout_s})
# The long ones start first, so that none is left to run alone at the end.
set_tests_properties(agent/control agent/runner_build agent/tensorrt gui/case_settings gui/lost_link gui/own_model
    gui/verify ssh/configurations PROPERTIES COST 100)
set_tests_properties(fleet/runs PROPERTIES RUN_SERIAL ON) # Fifty logins at once would starve the others.
