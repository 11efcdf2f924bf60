# The agent carries the runners' sources, and unpacks them on the board.
file(GLOB_RECURSE runner_sources CONFIGURE_DEPENDS runners/*.cpp runners/*.h runners/*.py)
add_custom_command(
    OUTPUT runner_sources.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/runners -DOUTPUT=runner_sources.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedRunnerSources.cmake
    DEPENDS ${runner_sources} ${PROJECT_SOURCE_DIR}/cmake/EmbedRunnerSources.cmake
    VERBATIM)

jetbench_library(jetbench_agent_core
    SOURCES
        board/board_tree.cpp
        board/clock_switches.cpp
        board/devices.cpp
        board/identity.cpp
        board/jetson_names.cpp
        board/nvpmodel_config.cpp
        board/power_state.cpp
        container/container_workbench.cpp
        container/docker.cpp
        control/board_control.cpp
        control/board_setter.cpp
        control/jetson_tools.cpp
        control/root_link.cpp
        control/root_process.cpp
        control/sudo.cpp
        environment/login_shell.cpp
        environment/python_search.cpp
        environment/pytorch_install.cpp
        environment/pytorch_search.cpp
        environment/runner_build.cpp
        environment/runner_unpacking.cpp
        journal/disk_guard.cpp
        journal/follower.cpp
        journal/journal.cpp
        journal/relay.cpp
        journal/secrets.cpp
        sensors/case_use.cpp
        sensors/cpu_clock.cpp
        sensors/cpu_load.cpp
        sensors/dla.cpp
        sensors/fan.cpp
        sensors/gpu_load_reader.cpp
        sensors/gpu_memory.cpp
        sensors/jetson_gpu.cpp
        sensors/largest_free_block.cpp
        sensors/memory.cpp
        sensors/memory_controller.cpp
        sensors/memory_limit.cpp
        sensors/nvidia_smi.cpp
        sensors/over_current.cpp
        sensors/own_use.cpp
        sensors/paging.cpp
        sensors/power_rails.cpp
        sensors/pressure.cpp
        sensors/process_stat.cpp
        sensors/processes.cpp
        sensors/read_budget.cpp
        sensors/sampler.cpp
        sensors/scheduler.cpp
        sensors/sensor.cpp
        sensors/sensor_file.cpp
        sensors/smi_process_memory.cpp
        sensors/temperatures.cpp
        sensors/throttling.cpp
        storage/board_lock.cpp
        storage/housekeeping.cpp
        storage/hung_runs.cpp
        storage/run_store.cpp
        supervisor/batch_search.cpp
        supervisor/case_execution.cpp
        supervisor/case_log.cpp
        supervisor/diagnosis.cpp
        supervisor/examination.cpp
        supervisor/kept_run.cpp
        supervisor/launcher.cpp
        supervisor/loading_problems.cpp
        supervisor/local_workbench.cpp
        supervisor/onnx_exports.cpp
        supervisor/onnx_providers.cpp
        supervisor/printed_steps.cpp
        supervisor/side_pass.cpp
        supervisor/supervisor.cpp
        supervisor/target_support.cpp
        system/files.cpp
        system/keeper.cpp
        system/process.cpp
        system/scratch_folder.cpp
        system/stop_request.cpp
        tensorrt/engine.cpp
        tensorrt/engine_cache.cpp
        tensorrt/engine_runs.cpp
        tensorrt/onnx_file.cpp
        tensorrt/ready_engine.cpp
        tensorrt/slice_recorder.cpp
        tensorrt/trtexec.cpp
        verify/board_files.cpp
        verify/reference_timing.cpp
        verify/references.cpp
        ${CMAKE_CURRENT_BINARY_DIR}/runner_sources.cpp
    USES jetbench_records Threads::Threads)
target_compile_options(jetbench_agent_core PRIVATE -Os -ffunction-sections -fdata-sections)

add_library(jetbench_agent_main OBJECT main.cpp)
target_link_libraries(jetbench_agent_main PUBLIC jetbench_agent_core)
target_compile_options(jetbench_agent_main PRIVATE -Os)

add_executable(jetbench_agent $<TARGET_OBJECTS:jetbench_agent_main>)
set_target_properties(jetbench_agent PROPERTIES OUTPUT_NAME jetbench-agent-${CMAKE_SYSTEM_PROCESSOR})
target_link_libraries(jetbench_agent PRIVATE jetbench_agent_core)
if(JETBENCH_SANITIZERS) # They work in dynamic programs only.
    target_link_options(jetbench_agent PRIVATE LINKER:--strip-debug)
else()
    target_link_options(jetbench_agent PRIVATE -static -s LINKER:--gc-sections)
endif()

if(NOT JETBENCH_AGENT_ONLY)
    include(${PROJECT_SOURCE_DIR}/cmake/CrossAgent.cmake)
endif()
