#include "gui/widgets/lineup_page.h"

#include "gui/plots/timeline_view.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/lineup_summary.h"
#include "gui/widgets/side_by_side.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QStackedLayout>

namespace jetbench {

LineupPage::LineupPage(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_title(new ElidedLabel),
      m_verdict(paragraphLabel()),
      m_alignment(named<QComboBox>("alignment", tr("What to overlay"),
                                   tr("The whole runs, or one case's first repeat in each, from its start"))),
      m_save(button("saveLineupPlots", tr("Save plots…"))),
      m_share(button("shareLineup", tr("Share…"))),
      m_tabs(new QButtonGroup(this)),
      m_summary(new LineupSummary(workspace.lineup())),
      m_overlay(new TimelineView(workspace.tracks())),
      m_columns(new SideBySide(workspace)),
      m_pages(new QStackedLayout(new QWidget))
{
    setObjectName("lineupPage");
    m_title->setObjectName("lineupTitle");
    m_verdict->setObjectName("lineupVerdict");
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

    connect(m_save, &QPushButton::clicked, this, &LineupPage::saveRequested);
    connect(m_share, &QPushButton::clicked, this, &LineupPage::shareRequested);
    connect(m_alignment, &QComboBox::activated, this, &LineupPage::refresh);
    connect(m_tabs, &QButtonGroup::idClicked, this, &LineupPage::refresh);
    connect(&workspace.lineup(), &LineupSession::changed, this, &LineupPage::refresh);
}

void LineupPage::showPage(Page page)
{
    m_tabs->button(page)->click();
}

void LineupPage::setTheme(const Theme& theme)
{
    m_theme = theme;
    m_overlay->setTheme(theme);
    refresh();
}

Figure LineupPage::figure() const
{
    const bool isOverlaid = m_tabs->checkedId() == Overlaid;
    return {.subject = {.lineup = m_workspace.lineup().lineup()},
            .plot = isOverlaid ? timelinePlot : comparisonPlot,
            .range = isOverlaid ? m_overlay->zoomedRange() : std::nullopt,
            .match = alignedMatch()};
}

void LineupPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

QLayout* LineupPage::makeHeading()
{
    auto* closeButton = button("closeLineup", tr("Close"));
    connect(closeButton, &QPushButton::clicked, this, [this] { m_workspace.showLineup(false); });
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

std::optional<std::size_t> LineupPage::alignedMatch() const
{
    return m_alignment->currentIndex() > 0 ? std::optional(m_alignment->currentIndex() - 1) : std::nullopt;
}

void LineupPage::offerAlignments(const Lineup& lineup)
{
    QStringList texts{tr("Whole runs")};
    for (const auto& match : lineup.matches) {
        texts.append(QString::fromStdString(match.label));
    }
    if (std::exchange(m_alignmentTexts, texts) != texts) {
        m_alignment->clear();
        m_alignment->addItems(texts);
    }
}

void LineupPage::refresh()
{
    const auto& session = m_workspace.lineup();
    const auto& lineup = session.lineup();
    // Boards that run are watched side by side, and then there is the result.
    if (const bool isRunning = session.isRunning();
        std::exchange(m_wasRunning, isRunning) != isRunning && (isRunning || m_tabs->checkedId() == Columns)) {
        m_tabs->button(isRunning ? Columns : Summary)->setChecked(true);
    }
    m_title->setText(lineup ? QString::fromStdString(lineup->title()) : tr("Comparison"));
    m_verdict->setText(lineup ? QString::fromStdString(lineup->verdict) : tr("Reading the runs…"));
    m_pages->setCurrentIndex(m_tabs->checkedId());
    m_pages->parentWidget()->setVisible(lineup != nullptr);
    m_alignment->setVisible(lineup && m_tabs->checkedId() == Overlaid);
    m_save->setEnabled(lineup != nullptr);
    m_share->setEnabled(lineup != nullptr);
    if (!lineup || !isVisible()) {
        return;
    }
    offerAlignments(*lineup);
    switch (m_tabs->checkedId()) {
    case Overlaid: m_overlay->setOverlay({lineup, alignedMatch()}); break;
    case Columns: m_columns->setLineup(*lineup, m_theme); break;
    default: m_summary->setLineup(*lineup, m_theme);
    }
}

} // namespace jetbench
