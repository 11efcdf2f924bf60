#include "gui/views/setup/command_dialog.h"

#include "gui/views/common/labels.h"
#include "shared/protocol/plan/step_pattern.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace jetbench {

CommandDialog::CommandDialog(const WorkloadForm& form, QWidget* parent)
    : WorkloadDialog(form, tr("Run a command"), parent)
{
    auto* command = lineField({&WorkloadForm::subject, "subject", tr("Command"), "python3 train.py --epochs 3"});
    auto* pattern = named<QComboBox>("stepPattern", tr("Step pattern"),
                                     tr("Choose a predefined pattern, or type a regular expression whose first group "
                                        "is the step time. Named groups become stages."));
    pattern->setEditable(true);
    for (const auto& ready : StepPattern::readyPatterns()) {
        pattern->addItem(QString::fromUtf8(ready.name));
    }
    pattern->setCurrentText(form.stepPattern);
    pattern->lineEdit()->setPlaceholderText(tr(R"(Optional: choose one, or type one like took ([\d.]+) ms)"));
    connect(pattern, &QComboBox::currentTextChanged, this,
            [this](const QString& text) { editedForm().stepPattern = text; });

    auto* rows = new QFormLayout;
    for (QWidget* field : std::initializer_list<QWidget*>{
             command,
             linesField({&WorkloadForm::others, "otherCommands", tr("Compare with"),
                         tr("Optional: other commands, one per line")}),
             pattern,
             lineField({&WorkloadForm::folder, "folder", tr("Folder"), tr("Default: the home folder on the board")}),
             linesField({&WorkloadForm::environment, "environment", tr("Environment"),
                         tr("One per line, such as OMP_NUM_THREADS=2")})}) {
        rows->addRow(field->accessibleName(), field);
    }
    arrange(tr("The command runs in sh on the board until it ends or you stop it, and the sensors are recorded. NVTX "
               "ranges and the output of Ultralytics and DeepStream need no step pattern."),
            rows);
    command->setFocus();
}

} // namespace jetbench
