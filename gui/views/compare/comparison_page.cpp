#include "gui/views/compare/comparison_page.h"

#include "gui/plots/timeline_view.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/compare/comparison_summary.h"
#include "gui/views/compare/side_by_side.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QStackedLayout>

namespace jetbench {

ComparisonPage::ComparisonPage(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_title(new ElidedLabel),
      m_verdict(paragraphLabel()),
      m_alignment(
          named<QComboBox>("alignment", tr("What to overlay"),
                           tr("Overlay the whole runs, or the first repeat of one case, aligned at its start"))),
      m_save(button("saveComparisonPlots", tr("Save plots…"))),
      m_share(button("shareComparison", tr("Share…"))),
      m_tabs(new QButtonGroup(this)),
      m_summary(new ComparisonSummary(workspace.comparison())),
      m_overlay(new TimelineView(workspace.tracks())),
      m_columns(new SideBySide(workspace)),
      m_pages(new QStackedLayout(new QWidget))
{
    setObjectName("comparisonPage");
    m_title->setObjectName("comparisonTitle");
    m_verdict->setObjectName("comparisonVerdict");
    m_verdict->setContentsMargins(14, 0, 14, 6);
    m_overlay->setObjectName("overlay");
    m_overlay->setAccessibleName(tr("Overlaid timelines"));
    m_alignment->setMaximumWidth(200);
    m_alignment->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    emphasise(*m_title, 1.2);
    emphasise(*m_verdict);
    m_pages->addWidget(m_summary);
    m_pages->addWidget(m_overlay);
    m_pages->addWidget(m_columns);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeHeading());
    layout->addWidget(m_verdict);
    layout->addWidget(m_pages->parentWidget(), 100);
    layout->addStretch(1);

    connect(m_save, &QPushButton::clicked, this, &ComparisonPage::saveRequested);
    connect(m_share, &QPushButton::clicked, this, &ComparisonPage::shareRequested);
    connect(m_alignment, &QComboBox::activated, this, &ComparisonPage::refresh);
    connect(m_tabs, &QButtonGroup::idClicked, this, &ComparisonPage::refresh);
    connect(&workspace.comparison(), &ComparisonSession::changed, this, &ComparisonPage::refresh);
}

void ComparisonPage::showPage(Page page)
{
    m_tabs->button(page)->click();
}

void ComparisonPage::setTheme(const Theme& theme)
{
    m_theme = theme;
    m_overlay->setTheme(theme);
    refresh();
}

Figure ComparisonPage::figure() const
{
    const bool isOverlaid = m_tabs->checkedId() == Overlaid;
    return {.subject = {.comparison = m_workspace.comparison().comparison()},
            .plot = isOverlaid ? timelinePlot : comparisonPlot,
            .range = isOverlaid ? m_overlay->zoomedRange() : std::nullopt,
            .match = alignedMatch()};
}

void ComparisonPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

QLayout* ComparisonPage::makeHeading()
{
    auto* closeButton = button("closeComparison", tr("Close"));
    connect(closeButton, &QPushButton::clicked, this, [this] { m_workspace.showComparison(false); });
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(14, 8, 14, 6);
    heading->setSpacing(6);
    heading->addWidget(m_title, 1);
    for (auto* control : QList<QWidget*>{m_alignment, m_save, m_share, closeButton}) {
        heading->addWidget(control);
    }
    heading->addSpacing(8);
    heading->addWidget(addTab(*m_tabs, Summary, "summaryTab", tr("Summary")));
    heading->addWidget(addTab(*m_tabs, Overlaid, "overlaidTab", tr("Overlaid")));
    heading->addWidget(addTab(*m_tabs, Columns, "sideBySideTab", tr("Side by side")));
    return heading;
}

std::optional<std::size_t> ComparisonPage::alignedMatch() const
{
    return m_alignment->currentIndex() > 0 ? std::optional(m_alignment->currentIndex() - 1) : std::nullopt;
}

void ComparisonPage::offerAlignments(const Comparison& comparison)
{
    QStringList texts{tr("Whole runs")};
    for (const auto& match : comparison.matches) {
        texts.append(QString::fromStdString(match.label));
    }
    if (std::exchange(m_alignmentTexts, texts) != texts) {
        m_alignment->clear();
        m_alignment->addItems(texts);
    }
}

void ComparisonPage::refresh()
{
    const auto& session = m_workspace.comparison();
    const auto& comparison = session.comparison();
    // Boards that run are watched side by side, and then there is the result.
    if (const bool isRunning = session.isRunning();
        std::exchange(m_wasRunning, isRunning) != isRunning && (isRunning || m_tabs->checkedId() == Columns)) {
        m_tabs->button(isRunning ? Columns : Summary)->setChecked(true);
    }
    m_title->setText(comparison ? QString::fromStdString(comparison->title()) : tr("Comparison"));
    m_verdict->setText(comparison ? QString::fromStdString(comparison->verdict) : tr("Reading the runs…"));
    m_pages->setCurrentIndex(m_tabs->checkedId());
    m_pages->parentWidget()->setVisible(comparison != nullptr);
    m_alignment->setVisible(comparison && m_tabs->checkedId() == Overlaid);
    m_save->setEnabled(comparison != nullptr);
    m_share->setEnabled(comparison != nullptr);
    if (!comparison || !isVisible()) {
        return;
    }
    offerAlignments(*comparison);
    switch (m_tabs->checkedId()) {
    case Overlaid: m_overlay->setOverlay({comparison, alignedMatch()}); break;
    case Columns: m_columns->setComparison(*comparison, m_theme); break;
    default: m_summary->setComparison(*comparison, m_theme);
    }
}

} // namespace jetbench
