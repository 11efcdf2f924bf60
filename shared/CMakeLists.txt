# The part that the agent uses too.
jetbench_library(jetbench_records
    SOURCES
        base/line_splitter.cpp
        base/problem.cpp
        base/text.cpp
        import/onnx_inputs.cpp
        jetson/power_rails.cpp
        jetson/tegrastats_line.cpp
        plan/builtin_models.cpp
        plan/comparison.cpp
        plan/plan.cpp
        plan/plan_json.cpp
        plan/step_pattern.cpp
        plan/tuning.cpp
        plan/validation.cpp
        plan/workload.cpp
        records/record_json.cpp
        tensorrt/trtexec_output.cpp
    USES nlohmann_json::nlohmann_json)
# Small code and one section a function keep the static agent small.
target_compile_options(jetbench_records PRIVATE -Os -ffunction-sections -fdata-sections)

if(JETBENCH_AGENT_ONLY)
    return()
endif()

find_package(simdjson REQUIRED)
jetbench_library(jetbench_shared
    SOURCES
        import/log_times.cpp
        import/sample_table.cpp
        import/tegrastats_log.cpp
        import/trtexec_log.cpp
        import/trtexec_run.cpp
        readiness/board_facts.cpp
        readiness/board_problems.cpp
        readiness/idleness.cpp
        readiness/latest_readings.cpp
        recording/recording.cpp
        recording/recording_file.cpp
        recording/recording_reader.cpp
        recording/series.cpp
        recording/trace.cpp
        report/csv_export.cpp
        report/profile_table.cpp
        report/report_json.cpp
        report/report_text.cpp
        report/results_table.cpp
        statistics/case_result.cpp
        statistics/energy.cpp
        statistics/latency.cpp
        statistics/results.cpp
        statistics/sweep.cpp
        statistics/verdict.cpp
    USES jetbench_records simdjson::simdjson)
