#include "gui/cli/figure_grammar.h"

namespace jetbench::cli {
namespace {

/// The choice is between `usual` and `other`.
CLI::Option* addChoice(CLI::App& command, const std::string& name, bool& isOther, const std::string& usual,
                       const std::string& other, const std::string& description)
{
    return command
        .add_option_function<std::string>(
            name, [&isOther, other](const std::string& chosen) { isOther = chosen == other; },
            description + " (default: " + usual + ")")
        ->check(CLI::IsMember({usual, other}).description(""))
        ->type_name(usual + '|' + other);
}

} // namespace

void addFigureOptions(CLI::App& command, Arguments& arguments)
{
    auto& style = arguments.figure;
    const auto addText = [&](const char* name, const std::function<void(const QString&)>& take,
                             const char* description) {
        return command.add_option_function<std::string>(
            name, [take](const std::string& text) { take(QString::fromStdString(text)); }, description);
    };
    const auto takeTracks = [&style](const QString& list) {
        for (const auto& id : list.split(',', Qt::SkipEmptyParts)) {
            style.tracks.append(id.trimmed());
        }
        style.tracks.removeDuplicates();
    };
    const bool isComparison = command.get_name() == "compare";

    const std::array options{
        command
            .add_option("--plot", arguments.plot,
                        isComparison
                            ? "comparison (the default), cdf, bars, timeline, or one track"
                            : "timeline (the default), comparison, cdf, bars, pairs, frontier, sweep, context, "
                              "accuracy, ceilings, roofline, flame, answer, or one track")
            ->type_name("NAME"),
        addText("--tracks", takeTracks,
                isComparison ? "The timeline's tracks, from the top: latency, memory, cpu-clock, gpu-clock, emc-clock, "
                               "cpu-load, gpu-load, temperature, power"
                             : "The timeline's tracks, from the top: latency, stages, memory, paging, swapping, "
                               "clocks, core-clocks, "
                               "load, core-load, threads, temperature, throttling, fan, power, or any channel")
            ->type_name("NAME,"),
        addText(
            "--size", [&style](const QString& text) { style.size = FigureSize::parse(text); },
            "85x60mm, 1600x900 in pixels, column, two-columns or slide")
            ->type_name("SIZE"),
        command.add_option("--font-size", style.fontPt, "Of ticks and legends, in points (default: 8 on paper)")
            ->type_name("PT"),
        command.add_option("--dpi", style.dpi, "Resolution of a PNG with a size in millimetres (default: 300)")
            ->needs("--size")
            ->type_name("N"),
        command
            .add_option("--scale", style.scale,
                        "Without --size, a PNG is 1100 pixels wide times this: 0.5 to 8 (default: 2)")
            ->excludes("--size")
            ->type_name("X"),
        addText(
            "--title", [&style](const QString& text) { style.title = text; },
            "Replace the heading with this text. An empty text leaves no heading")
            ->type_name("TEXT"),
        addChoice(command, "--latency-scale", style.scales.isLatencyLinear, "log", "linear",
                  "The axis of the step times"),
        addChoice(command, "--sensor-scale", style.scales.fitsSensorsToData, "limits", "data",
                  "Draw sensors against their total, cap and trip point, or fit the axes to the data"),
        addChoice(command, "--theme", style.isDark, "light", "dark", "The colours")};
    for (auto* option : options) {
        option->group("For .png, .svg and .pdf");
    }
}

} // namespace jetbench::cli
