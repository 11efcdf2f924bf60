#include "gui/cli/grammar.h"

#include "shared/base/text.h"

#include <QFile>

namespace jetbench::cli {
namespace {

std::string roffLine(const std::string& text)
{
    return "\\&" + QString::fromStdString(text).replace('\\', "\\e").replace('-', "\\-").toStdString() + '\n';
}

std::string optionsOf(const CLI::App& command)
{
    std::string text;
    for (const auto* option : command.get_options()) {
        if (option != command.get_help_ptr() || command.get_parent() == nullptr) {
            const auto names = option->get_positional() ? option->get_name() : option->get_name(false, true);
            text += ".TP\n.B " + roffLine(joinNonEmpty({names, valueFormOf(*option)}, " ")) +
                    roffLine(option->get_description() + (option->get_required() ? " (required)" : ""));
        }
    }
    return text;
}

} // namespace

std::string valueFormOf(const CLI::Option& option)
{
    const auto form = option.get_expected_max() > 0 ? option.get_type_name() : "";
    return form.starts_with(':') ? form.substr(1) : form;
}

std::string manualPage(const CLI::App& app)
{
    std::string commands;
    for (const auto* command : app.get_subcommands({})) {
        commands += ".SS " + roffLine("jetbench " + command->get_name()) + roffLine(command->get_description() + '.') +
                    optionsOf(*command);
        if (!command->get_footer().empty()) {
            commands += ".PP\n.nf\n" + roffLine(command->get_footer()) + ".fi\n";
        }
    }
    QFile frame(":/jetbench.1.in");
    frame.open(QIODevice::ReadOnly);
    return QString(frame.readAll())
        .replace("@VERSION@", JETBENCH_VERSION)
        .replace("@OPTIONS@\n", QString::fromStdString(optionsOf(app)))
        .replace("@SUBCOMMANDS@\n", QString::fromStdString(commands))
        .toStdString();
}

} // namespace jetbench::cli
