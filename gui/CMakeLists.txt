find_package(CLI11 REQUIRED)
find_package(libssh 0.10 REQUIRED)
find_package(QCustomPlotQt6 REQUIRED)
find_package(Qt6Keychain REQUIRED)

# Logging in over SSH. It stands alone, so that it is quick to build against another libssh.
jetbench_library(jetbench_ssh
    SOURCES
        link/board_address.cpp
        link/login.cpp
        link/ssh_agent.cpp
        link/ssh_authentication.cpp
        link/ssh_channel.cpp
        link/ssh_connection.cpp
        link/ssh_host_certificate.cpp
        link/ssh_host_key.cpp
        link/ssh_key.cpp
        link/ssh_known_hosts.cpp
        link/ssh_proxy_command.cpp
        link/ssh_session.cpp
        link/ssh_settings.cpp
        link/ssh_socket.cpp
        link/ssh_tool.cpp
        link/ssh_transport.cpp
        link/ssh_tunnel.cpp
        link/ssh_user_keys.cpp
    USES jetbench_shared Qt6::Core ssh
    PRECOMPILE <QtCore>)

# The link to boards, the library and the window's state. No widgets.
jetbench_library(jetbench_core
    SOURCES
        library/keychain.cpp
        library/file_names.cpp
        library/log_import.cpp
        library/output_file.cpp
        library/plan_file.cpp
        library/recording_library.cpp
        library/settings.cpp
        library/study_plan.cpp
        library/users_file.cpp
        link/agent_deployment.cpp
        link/board_link.cpp
        link/board_script.cpp
        link/live_recording.cpp
        link/local_transport.cpp
        link/quiet_watch.cpp
        link/reconnection.cpp
        link/recorder.cpp
        link/recording_writer.cpp
        share/anonymous.cpp
        share/private_words.cpp
        share/shareable.cpp
        share/verification.cpp
        workspace/board_roster.cpp
        workspace/board_session.cpp
        workspace/inspector.cpp
        workspace/lineup_session.cpp
        workspace/opening.cpp
        workspace/recording_list.cpp
        workspace/track_arrangement.cpp
        workspace/workload_form.cpp
        workspace/workspace.cpp
    USES jetbench_ssh Qt6::Concurrent qt6keychain
    PRECOMPILE <QtCore>)

set(agents ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jetbench-agent-aarch64 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jetbench-agent-x86_64)
qt_add_resources(jetbench_core agents PREFIX /agents BASE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} FILES ${agents})
file(GLOB studies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/studies/*.json)
qt_add_resources(jetbench_core studies PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${studies})
add_dependencies(jetbench_core jetbench_agent jetbench_cross_agent)

# QCustomPlot's header is slow to compile, so it stays inside this library.
jetbench_library(jetbench_plots
    SOURCES
        plots/axis_ticks.cpp
        plots/band_strip.cpp
        plots/dense_line.cpp
        plots/distribution_figure.cpp
        plots/distribution_rows.cpp
        plots/distribution_view.cpp
        plots/figure.cpp
        plots/overlay.cpp
        plots/plot_parts.cpp
        plots/sheet.cpp
        plots/sweep_figure.cpp
        plots/sweep_view.cpp
        plots/time_view.cpp
        plots/timeline_figure.cpp
        plots/timeline_view.cpp
        plots/track_handles.cpp
        plots/track_panel.cpp
        plots/tracks.cpp
        share/html_page.cpp
        share/html_report.cpp
        theme/theme.cpp
    USES jetbench_core QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg Qt6::Widgets
    PRECOMPILE <qcustomplot.h>)

jetbench_library(jetbench_widgets
    SOURCES
        widgets/board_list.cpp
        widgets/board_page.cpp
        widgets/case_table_model.cpp
        widgets/confirmations.cpp
        widgets/controls.cpp
        widgets/entry_list.cpp
        widgets/fact_card.cpp
        widgets/finding_card.cpp
        widgets/findings_panel.cpp
        widgets/help_dialog.cpp
        widgets/inspection_card.cpp
        widgets/label_dialog.cpp
        widgets/labels.cpp
        widgets/lineup_page.cpp
        widgets/lineup_summary.cpp
        widgets/main_window.cpp
        widgets/main_window_menus.cpp
        widgets/notice_bar.cpp
        widgets/output_view.cpp
        widgets/profile_model.cpp
        widgets/profile_page.cpp
        widgets/recording_actions.cpp
        widgets/recording_browser.cpp
        widgets/remembered_layout.cpp
        widgets/results_panel.cpp
        widgets/root_switch.cpp
        widgets/run_again_dialog.cpp
        widgets/run_bar.cpp
        widgets/run_options.cpp
        widgets/save_plots_dialog.cpp
        widgets/share_dialog.cpp
        widgets/side_by_side.cpp
        widgets/study_strip.cpp
        widgets/target_chips.cpp
        widgets/text_card.cpp
        widgets/text_table_view.cpp
        widgets/timeline_panel.cpp
        widgets/tuning_form.cpp
        widgets/verification_dialog.cpp
        widgets/welcome_strip.cpp
        widgets/workload_box.cpp
        widgets/workload_dialog.cpp
    USES jetbench_plots
    PRECOMPILE <QtWidgets>)
qt_add_resources(jetbench_widgets look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/icons/jetbench.svg ${PROJECT_SOURCE_DIR}/resources/report.html
        ${PROJECT_SOURCE_DIR}/resources/window.qss)

set_target_properties(jetbench_core jetbench_plots jetbench_widgets PROPERTIES AUTOMOC ON)

add_executable(jetbench
    main.cpp
    cli/arguments.cpp
    cli/board_run.cpp
    cli/commands.cpp
    cli/completions.cpp
    cli/grammar.cpp
    cli/manual_page.cpp
    cli/several_boards.cpp
    cli/sharing.cpp
    cli/terminal.cpp
    cli/terminal_login.cpp
    cli/verify.cpp)
target_link_libraries(jetbench PRIVATE jetbench_widgets CLI11::CLI11)
qt_add_resources(jetbench manual PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/jetbench.1.in)
add_custom_command(TARGET jetbench POST_BUILD
    COMMAND jetbench --print-manual > ${PROJECT_BINARY_DIR}/jetbench.1
    COMMAND gzip -9 --no-name --force ${PROJECT_BINARY_DIR}/jetbench.1
    BYPRODUCTS ${PROJECT_BINARY_DIR}/jetbench.1.gz)
