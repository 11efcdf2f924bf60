#include "gui/views/shell/label_dialog.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace jetbench {

LabelDialog::LabelDialog(RecordingList& recordings, const LibraryEntry& entry, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Name and note"));
    auto* name = named<QLineEdit>("name", tr("Name"));
    name->setText(entry.name);
    name->setPlaceholderText(entry.workload);
    name->selectAll();
    auto* note = named<QPlainTextEdit>("note", tr("Note"));
    note->setPlainText(entry.note);
    note->setPlaceholderText(tr("What was special about this run"));
    note->setTabChangesFocus(true);
    auto* hint = paragraphLabel("muted");
    hint->setObjectName("labelHint");
    auto* save = button("saveLabel", tr("Save"), "primary");

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Name"), name);
    form->addRow(tr("N&ote"), note);
    form->addRow(QString(), hint);
    form->addRow(dialogButtons(*this, save));
    resize(520, 260);

    const auto check = [=] {
        const bool fits =
            name->text().size() <= LabelRecord::longestName && note->toPlainText().size() <= LabelRecord::longestNote;
        save->setEnabled(fits);
        hint->setText(fits ? tr("The name and the note are saved in the recording, and appear in its reports.")
                           : tr("A name can have %1 characters, and a note %2.")
                                 .arg(LabelRecord::longestName)
                                 .arg(LabelRecord::longestNote));
        setStyleProperty(*hint, "role", fits ? "muted" : "error");
    };
    connect(name, &QLineEdit::textChanged, this, check);
    connect(note, &QPlainTextEdit::textChanged, this, check);
    connect(this, &QDialog::accepted, &recordings, [&recordings, path = entry.path, name, note] {
        recordings.relabel(path, name->text(), note->toPlainText());
    });
    check();
}

} // namespace jetbench
