#include "gui/views/common/output_view.h"

#include <QFontDatabase>

namespace jetbench {
namespace {

constexpr std::size_t mostLines = 2000;

} // namespace

OutputView::OutputView(QWidget* parent) : QPlainTextEdit(parent)
{
    setObjectName("output");
    setAccessibleName(tr("Output"));
    setReadOnly(true);
    setLineWrapMode(QPlainTextEdit::NoWrap);
    setMaximumBlockCount(mostLines);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setPlaceholderText(tr("There is no output."));
}

void OutputView::showLogOf(const Recording& recording)
{
    const auto lines = recording.log.values();
    if (std::exchange(m_runId, recording.header.runId) != recording.header.runId || lines.size() < m_linesShown) {
        clear();
        m_linesShown = 0;
    }
    QStringList added;
    for (const auto& line : lines.last(std::min(lines.size() - m_linesShown, mostLines))) {
        added.append(QString::fromStdString(*line));
    }
    if (!added.isEmpty()) {
        appendPlainText(added.join('\n'));
    }
    m_linesShown = lines.size();
}

} // namespace jetbench
