#pragma once

#include "gui/link/inventory.h"
#include "gui/link/ssh/login.h"
#include "gui/plots/figure_style.h"
#include "shared/analysis/compare/gate.h"
#include "shared/base/exit_status.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/recording/user_marker.h"

#include <variant>

namespace jetbench::cli {

enum class Subcommand : std::uint8_t {
    Window,
    Check,
    Verify,
    Inspect,
    Watch,
    Run,
    Tune,
    Study,
    Test,
    Collect,
    Clean,
    Import,
    Mark,
    Report,
    Export,
    Compare,
    Fleet
};

struct Arguments {
    Subcommand subcommand = Subcommand::Window;
    std::vector<std::string> files;
    std::vector<std::string> boards;
    Inventory inventory; ///< In place of the boards, if it has a path.
    bool waitsIfBusy = false;
    std::vector<std::string> hostKeys;
    bool acceptsChangedKey = false;
    Login login; ///< What all boards share.
    std::optional<std::string> sysroot;
    std::optional<std::string> python; ///< Several go to the request instead.
    std::vector<CommandLine> commands;
    std::optional<std::string> container;
    bool usesCleanEnvironment = false;
    std::string output;
    bool replacesOutput = false;
    bool printsJson = false;

    RunRequest request;
    bool namesTargets = false; ///< With --on, an unavailable case is an error.
    std::optional<std::string> planFile;
    std::optional<std::string> planToSave;
    std::string study;
    std::optional<std::string> finding;
    bool isConfirmed = false;
    std::optional<std::string> runId;
    std::optional<double> watchS;
    Attachment attachment;
    UserMarker marker;
    std::optional<double> fromS;
    std::optional<double> toS;
    std::optional<int> sampleHz;
    std::optional<double> logIntervalMs;
    bool readsSudoPassword = false;

    bool isPaired = false;
    bool settles = false;
    std::optional<double> marginPercent;
    std::optional<double> timeLimitS;
    Search search;
    GateLimits gate;
    bool isAnonymous = false;
    std::optional<std::string> plot;
    FigureStyle figure;
};

/// An exit status instead, where parsing has already said all there is to say: help, version or bad usage.
std::variant<Arguments, ExitStatus> parseArguments(int count, const char* const* words);

} // namespace jetbench::cli
