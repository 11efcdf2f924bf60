#include "gui/views/results/results_panel.h"

#include "gui/plots/distribution_view.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/common/output_view.h"
#include "gui/views/results/case_table_model.h"
#include "shared/analysis/runtime_notes.h"
#include "shared/base/text.h"
#include "shared/report/findings_text.h"
#include "shared/report/report_tables.h"
#include "shared/report/results_table.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScrollArea>
#include <QTableView>

namespace jetbench {

ResultsPanel::ResultsPanel(QWidget* parent)
    : QFrame(parent),
      m_verdict(paragraphLabel()),
      m_settle(button("settle", tr("Run paired"))),
      m_tuning(paragraphLabel()),
      m_model(new CaseTableModel(this)),
      m_scroller(new QScrollArea),
      m_table(new QTableView),
      m_problems(paragraphLabel("muted")),
      m_distributions(new DistributionView),
      m_output(new OutputView)
{
    setObjectName("resultsPanel");
    m_verdict->setObjectName("verdict");
    emphasise(*m_verdict, 1.12);
    m_tuning->setObjectName("tuning");
    m_settle->setToolTip(tr("Run the close cases alternately in short turns, until it is clear which is faster"));
    connect(m_settle, &QPushButton::clicked, this,
            [this] { emit settlingRequested(m_results->settling.value_or(Plan())); });
    m_problems->setObjectName("caseProblems");

    m_table->setAccessibleName(tr("Cases"));
    m_table->setModel(m_model);
    styleAsPlainTable(*m_table);

    // The table takes just the room of its rows, and scrolls together with the problems below it.
    auto* details = new QFrame;
    details->setObjectName("caseDetails");
    auto* detailsLayout = new QVBoxLayout(details);
    detailsLayout->setContentsMargins({});
    detailsLayout->addWidget(m_table);
    detailsLayout->addWidget(m_problems);
    detailsLayout->addStretch();

    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setWidgetResizable(true);
    m_scroller->setWidget(details);

    auto* row = new QHBoxLayout;
    row->addWidget(m_scroller, 100);
    row->addWidget(m_distributions, 1);
    row->addWidget(m_output, 1);
    m_output->setMinimumWidth(320);
    m_output->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 10, 4, 4);
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(0, 0, 10, 0);
    heading->addWidget(m_verdict, 1);
    heading->addWidget(m_settle, 0, Qt::AlignTop);
    layout->addLayout(heading);
    layout->addWidget(m_tuning);
    layout->addLayout(row, 1);
}

void ResultsPanel::setSnapshot(const Snapshot& snapshot)
{
    m_output->showLogOf(snapshot.recording);
    if (snapshot.results != m_results) {
        m_results = snapshot.results;
        refresh();
    }
}

void ResultsPanel::setTheme(const Theme& theme)
{
    m_theme = theme;
    refresh();
}

QSize ResultsPanel::sizeHint() const
{
    return {QFrame::sizeHint().width(), 13 * fontMetrics().height()};
}

void ResultsPanel::refresh()
{
    m_verdict->setText(
        QString::fromStdString(m_results->conclusion ? answerText(*m_results->conclusion) : m_results->verdict));
    m_settle->setVisible(m_results->settling.has_value());
    m_tuning->setText(QString::fromStdString(joinNonEmpty(tuningLines(*m_results), "\n")));
    m_tuning->setHidden(m_tuning->text().isEmpty());
    m_model->setResults(m_results, m_theme);

    QStringList problems{QString::fromStdString(tailNote(m_results->cases)),
                         QString::fromStdString(energyNote(m_results->cases))};
    problems.removeAll("");
    for (const auto& lines : {runtimeNotes(m_results->cases), caseProblems(m_results->cases)}) {
        std::ranges::transform(lines, std::back_inserter(problems), QString::fromStdString);
    }
    m_problems->setText(problems.join('\n'));
    const auto details = QString::fromStdString(problemDetailsOf(m_results->cases));
    m_problems->setToolTip(details.isEmpty() ? QString() : "<pre>" + details.toHtmlEscaped() + "</pre>");

    m_distributions->setRows(distributionRows(*m_results, m_theme), m_theme);
    // A command's output takes the place of the distributions, and so does the error of a model that never ran.
    const auto& cases = m_results->cases;
    const bool hasSteps = std::ranges::any_of(cases, [](const CaseResult& result) { return !result.density.empty(); });
    const bool showsOutput = std::ranges::any_of(cases, [&](const CaseResult& result) {
        return result.settings.isCommand() || (!hasSteps && result.status == status::failed);
    });
    m_output->setVisible(showsOutput);
    m_distributions->setVisible(hasSteps && !showsOutput && !m_results->tuning);
    fitTable();
    showBestFirst();
}

/// A search has more rows than there is room for.
void ResultsPanel::showBestFirst()
{
    auto& rows = *m_table->verticalHeader();
    for (int row = 0; row < rows.count(); ++row) {
        rows.moveSection(rows.visualIndex(row), row);
    }
    if (const auto& tuning = m_results->tuning; tuning && tuning->best) {
        rows.moveSection(static_cast<int>(*tuning->best), 0);
    }
}

void ResultsPanel::fitTable()
{
    m_table->clearSpans();
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (!m_model->hasFigures(row) && m_model->columnCount() > 2) {
            m_table->setSpan(row, 1, 1, m_model->columnCount() - 1);
        }
    }
    auto& header = *m_table->horizontalHeader();
    m_table->resizeColumnsToContents();
    for (int column = 0; column < header.count(); ++column) {
        // Room for five digits, so that columns hold still while figures change.
        header.resizeSection(column,
                             std::max(header.sectionSize(column), fontMetrics().horizontalAdvance("0.0000")) + 6);
    }
    m_table->setFixedSize(header.length(), header.sizeHint().height() + m_table->verticalHeader()->length());
    // The table gets the width that it needs, and the distributions the rest.
    m_scroller->setMaximumWidth(m_distributions->isVisibleTo(this) || m_output->isVisibleTo(this) ? header.length() + 20
                                                                                                  : QWIDGETSIZE_MAX);
}

} // namespace jetbench
