#include "gui/views/compare/comparison_summary.h"

#include "gui/plots/distribution_view.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/common/text_card.h"
#include "gui/views/common/text_table_view.h"
#include "shared/report/comparison_document.h"
#include "shared/report/pipeline_report.h"

#include <QGridLayout>

namespace jetbench {

ComparisonSummary::ComparisonSummary(ComparisonSession& session, QWidget* parent)
    : QScrollArea(parent),
      m_session(session),
      m_sideGrid(new QGridLayout),
      m_columns(new QHBoxLayout),
      m_matches(new TextTableView(false)),
      m_stages(new TextTableView(false)),
      m_distributions(new DistributionView),
      m_differed(new TextCard("differed")),
      m_nothingDiffered(m_differed->addParagraph("Nothing", "muted")),
      m_differences(new TextTableView(true)),
      m_remarkCard(new TextCard("remarks")),
      m_remarks(m_remarkCard->addParagraph("List"))
{
    setObjectName("comparisonSummary");
    setAccessibleName(tr("Summary of the comparison"));
    setWidgetResizable(true);
    m_matches->setObjectName("matches");
    m_matches->setAccessibleName(tr("Matching cases"));
    m_stages->setObjectName("stageMatches");
    m_stages->setAccessibleName(tr("Stage by stage"));
    m_differences->setObjectName("differences");
    m_differences->setAccessibleName(tr("Differences"));
    m_differed->setTitle(m_differences->accessibleName().toStdString());
    m_remarkCard->setTitle(remarksHeading);
    m_differed->layout()->addWidget(m_differences);
    m_differed->setMinimumWidth(280);
    m_sideGrid->setVerticalSpacing(2);
    m_sideGrid->setColumnStretch(2, 1);

    auto* cases = new QVBoxLayout;
    cases->addWidget(m_matches);
    cases->addWidget(m_stages);
    cases->addWidget(m_distributions, 100);
    cases->addStretch(1);
    auto* differences = new QVBoxLayout;
    differences->addWidget(m_differed);
    differences->addWidget(m_remarkCard);
    differences->addStretch(1);
    m_columns->setSpacing(14);
    m_columns->addLayout(cases);
    m_columns->addLayout(differences, 1);
    auto* content = new QFrame;
    content->setObjectName("comparisonDetails");
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(14, 4, 14, 10);
    layout->setSpacing(12);
    layout->addLayout(m_sideGrid);
    layout->addLayout(m_columns, 1);
    setWidget(content);
}

void ComparisonSummary::setComparison(const Comparison& comparison, const Theme& theme)
{
    showSides(comparison, theme);
    QMap<QString, QColor> dots;
    for (std::size_t side = 0; side < comparison.sides.size(); ++side) {
        dots[QString::fromStdString(comparison.sides[side].letter)] = theme.sideColor(side);
    }
    m_matches->setTable(matchTable(comparison), dots);
    m_matches->setHidden(comparison.matches.empty());
    const auto stages = stageComparisonTable(comparison);
    m_stages->setTable(stages, dots);
    m_stages->setHidden(stages.rows.empty());
    m_differences->setTable(differenceTable(comparison), dots);
    m_differences->setHidden(comparison.differences.empty());
    showText(*m_nothingDiffered, comparison.differences.empty() ? nothingDiffered : "");
    showList(*m_remarks, remarksOn(comparison).items);
    m_remarkCard->setHidden(m_remarks->isHidden());

    const auto rows = distributionRows(comparison, theme);
    m_distributions->setRows(rows, theme);
    m_distributions->setHidden(rows.empty());
    m_distributions->setMinimumHeight(std::min(90 + (40 * static_cast<int>(rows.size())), 2000));
    m_distributions->setMaximumHeight(90 + (260 * static_cast<int>(rows.size())));
    // Beside the cases there is room for the values of two runs, or of three.
    const bool fitsBeside = comparison.sides.size() <= 3 || comparison.differences.empty();
    m_columns->setDirection(fitsBeside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void ComparisonSummary::addSideRow()
{
    const int side = static_cast<int>(m_sideRows.size());
    auto* makeBaseline = button(QString("makeBaseline%1").arg(side), tr("Make it the baseline"), "link");
    connect(makeBaseline, &QPushButton::clicked, this, [this, side] { m_session.makeBaseline(side); });
    const auto& row = m_sideRows.emplaceBack(
        SideRow{new QLabel, plainLabel(), new ElidedLabel("muted"), makeBaseline, paragraphLabel("error")});
    emphasise(*row.label);
    row.label->setMaximumWidth(360);
    row.problem->setObjectName(QString("sideProblem%1").arg(side));
    m_sideGrid->addWidget(row.dot, 2 * side, 0);
    m_sideGrid->addWidget(row.label, 2 * side, 1);
    m_sideGrid->addWidget(row.description, 2 * side, 2);
    m_sideGrid->addWidget(row.makeBaseline, 2 * side, 3);
    m_sideGrid->addWidget(row.problem, (2 * side) + 1, 1, 1, 3);
}

void ComparisonSummary::showSides(const Comparison& comparison, const Theme& theme)
{
    while (m_sideRows.size() < std::ssize(comparison.sides)) {
        addSideRow();
    }
    for (qsizetype side = 0; side < m_sideRows.size(); ++side) {
        const auto& row = m_sideRows[side];
        const bool exists = side < std::ssize(comparison.sides);
        row.dot->setPixmap(colorDot(theme.sideColor(side)).pixmap({14, 14}, devicePixelRatioF()));
        row.dot->setVisible(exists);
        row.makeBaseline->setVisible(exists && side > 0);
        showText(*row.label, exists ? comparison.sides[side].label() : "");
        showText(*row.description, exists ? comparison.sides[side].description() : "");
        showText(*row.problem, m_session.members().value(side).problem.value_or(Problem()).text());
    }
}

} // namespace jetbench
