#include "gui/views/results/finding_card.h"

#include "gui/views/common/labels.h"
#include "shared/analysis/findings/finding_type.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/report/findings_text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace jetbench {

FindingCard::FindingCard(QWidget* parent)
    : TextCard("finding", parent),
      m_show(named<QPushButton>("showFinding", tr("Show in the timeline"),
                                tr("Show this finding in the timeline. Click again for its next interval."))),
      m_summary(addParagraph("Summary")),
      m_caption(addParagraph("Caption", "muted")),
      m_evidence(addParagraph("Evidence", "muted")),
      m_remedy(addParagraph("Remedy", "remedy")),
      m_testNote(addParagraph("TestNote", "muted")),
      m_test(named<QPushButton>("testFinding", tr("Test this")))
{
    m_show->setText(tr("Show"));
    m_show->setProperty("role", "link");
    m_show->setCursor(Qt::PointingHandCursor);
    m_test->setText(tr("Test this"));
    m_summary->setTextInteractionFlags(Qt::NoTextInteraction); // So that a click on it reaches the card.
    m_caption->setTextInteractionFlags(Qt::NoTextInteraction);
    titleRow().addWidget(m_show, 0, Qt::AlignTop);
    column().addWidget(m_test, 0, Qt::AlignLeft);

    connect(m_show, &QPushButton::clicked, this, &FindingCard::requestNextInterval);
    connect(m_test, &QPushButton::clicked, this, [this] { emit testRequested(m_finding.test.value_or(Plan())); });
}

void FindingCard::setFinding(const Finding& finding, const Results& results)
{
    m_clicks = finding.id == m_finding.id ? m_clicks : 0;
    m_finding = finding;
    setTitle(causeTitle(finding.id));
    showText(*m_summary, finding.summary);
    showText(*m_caption, findingCaption(finding, results));
    showList(*m_evidence, finding.evidence);
    showText(*m_remedy, finding.remedy);
    showText(*m_testNote, finding.test ? describeTest(*finding.test) : "");
    m_show->setVisible(!finding.intervals.empty());
    m_test->setVisible(finding.test.has_value());
}

void FindingCard::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    requestNextInterval();
}

void FindingCard::requestNextInterval()
{
    if (!m_finding.intervals.empty()) {
        emit intervalRequested(m_finding.intervalToShow(m_clicks++));
    }
}

} // namespace jetbench
