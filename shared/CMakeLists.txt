# The part that the agent uses too.
jetbench_library(jetbench_records
    SOURCES
        base/line_splitter.cpp
        base/problem.cpp
        base/text.cpp
        import/onnx_inputs.cpp
        jetson/install_remedies.cpp
        jetson/power_rails.cpp
        jetson/tegrastats_line.cpp
        plan/builtin_models.cpp
        plan/comparison.cpp
        plan/plan.cpp
        plan/plan_json.cpp
        plan/purpose.cpp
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
        conclusions/studies.cpp
        conclusions/studies/cpu_or_gpu.cpp
        conclusions/studies/gpu_memory.cpp
        conclusions/studies/gpu_used.cpp
        conclusions/studies/slow_training.cpp
        conclusions/studies/unstable_latency.cpp
        conclusions/study_run.cpp
        conclusions/test_outcome.cpp
        findings/attribution.cpp
        findings/clock_domain.cpp
        findings/finding.cpp
        findings/findings.cpp
        findings/gpu_overhead.cpp
        findings/inspection.cpp
        findings/pace.cpp
        findings/paired_test.cpp
        findings/power_modes.cpp
        findings/rules/clock_scaling.cpp
        findings/rules/cpu_only_build.cpp
        findings/rules/fp16_no_gain.cpp
        findings/rules/gpu_unused.cpp
        findings/rules/memory_pressure.cpp
        findings/rules/other_load.cpp
        findings/rules/out_of_memory.cpp
        findings/rules/outside_network.cpp
        findings/rules/over_current.cpp
        findings/rules/power_mode.cpp
        findings/rules/slow_start.cpp
        findings/rules/thermal_throttle.cpp
        findings/rules/too_small_for_gpu.cpp
        findings/rules/unexplained.cpp
        findings/signal.cpp
        findings/signals.cpp
        findings/start_up.cpp
        findings/step_windows.cpp
        findings/stretch.cpp
        findings/unchecked.cpp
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
        report/findings_text.cpp
        report/profile_table.cpp
        report/report_json.cpp
        report/report_text.cpp
        report/results_table.cpp
        statistics/case_result.cpp
        statistics/energy.cpp
        statistics/latency.cpp
        statistics/paired_ratio.cpp
        statistics/results.cpp
        statistics/sweep.cpp
        statistics/verdict.cpp
    USES jetbench_records simdjson::simdjson
    PRECOMPILE <algorithm> <cmath> <functional> <map> <memory> <optional> <span> <string> <vector>)
