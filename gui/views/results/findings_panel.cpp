#include "gui/views/results/findings_panel.h"

#include "gui/views/common/confirmations.h"
#include "gui/views/common/labels.h"
#include "gui/views/results/finding_card.h"
#include "gui/views/results/inspection_card.h"
#include "shared/base/text.h"
#include "shared/report/findings_text.h"
#include "shared/report/ratings_report.h"

#include "shared/report/report_text.h"
#include <QBoxLayout>
#include <QScrollBar>

namespace jetbench {

FindingsPanel::FindingsPanel(Workspace& workspace, QWidget* parent)
    : QScrollArea(parent),
      m_workspace(workspace),
      m_inspection(new InspectionCard),
      m_conclusion(new TextCard("conclusion")),
      m_details(m_conclusion->addParagraph("Details")),
      m_leftOpen(m_conclusion->addParagraph("LeftOpen", "muted")),
      m_references(new TextCard("references")),
      m_referenceLines(m_references->addParagraph("Lines")),
      m_cardColumn(new QVBoxLayout),
      m_bottleneck(new TextCard("bottleneck")),
      m_limits(m_bottleneck->addParagraph("Limits")),
      m_module(m_bottleneck->addParagraph("Module", "muted")),
      m_health(new TextCard("health")),
      m_summary(m_health->addParagraph("Summary")),
      m_unchecked(m_health->addParagraph("Unchecked", "muted")),
      m_hint(paragraphLabel("muted"))
{
    setObjectName("findings");
    setAccessibleName(tr("Findings"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(220);
    m_hint->setContentsMargins(4, 0, 4, 0);

    auto* content = new QFrame;
    content->setObjectName("findingCards");
    content->setMinimumHeight(1); // Or it would scroll for the height that its text needs at the narrowest.
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 0, 12, 8);
    layout->setSpacing(8);
    layout->addWidget(m_inspection);
    layout->addWidget(m_conclusion);
    layout->addWidget(m_references);
    layout->addLayout(m_cardColumn);
    layout->addWidget(m_bottleneck);
    layout->addWidget(m_health);
    layout->addWidget(m_hint);
    layout->addStretch();
    setWidget(content);

    connect(m_inspection, &InspectionCard::closeRequested, this, &FindingsPanel::inspectionClosed);
    connect(&m_inspector, &Inspector::changed, this, [this] {
        m_inspection->setInspection(m_inspector.result());
        verticalScrollBar()->setValue(m_inspector.result() ? 0 : verticalScrollBar()->value());
        emit inspectionChanged();
    });
    connect(&workspace, &Workspace::shownChanged, this, &FindingsPanel::refresh);
    refresh();
}

bool FindingsPanel::hasNews() const
{
    const auto& snapshot = m_workspace.shown();
    return snapshot &&
           (!m_workspace.shownPath().isEmpty() || m_inspector.result() || !snapshot->results->findings.ranked.empty());
}

QSize FindingsPanel::sizeHint() const
{
    return {fontMetrics().horizontalAdvance('x') * 46, QScrollArea::sizeHint().height()};
}

void FindingsPanel::refresh()
{
    const auto& snapshot = m_workspace.shown();
    if (snapshot && std::exchange(m_results, snapshot->results) != snapshot->results) {
        showConclusion(m_results->conclusion);
        showFindings(*m_results);
        const auto& import = snapshot->recording.import;
        m_hint->setText(
            import && m_results->cases.empty()
                ? QString::fromStdString(importSummary(*import))
                : tr("In the timeline, click a spike or drag over an interval to compare it with the normal steps."));
    }
}

void FindingsPanel::showConclusion(const std::optional<Conclusion>& conclusion)
{
    m_conclusion->setVisible(conclusion && !conclusion->outcome.empty());
    if (conclusion) {
        m_conclusion->setTitle(capitalised(conclusion->outcome));
        showList(*m_details, conclusion->details);
        showList(*m_leftOpen, conclusion->leftOpen, tr("Not answered:"));
    }
}

void FindingsPanel::showFindings(const Results& results)
{
    const auto& findings = results.findings;
    while (m_cards.size() < std::ssize(findings.ranked)) {
        auto* card = m_cards.emplaceBack(new FindingCard);
        m_cardColumn->addWidget(card);
        connect(card, &FindingCard::intervalRequested, this, &FindingsPanel::intervalRequested);
        connect(card, &FindingCard::testRequested, this,
                [this](const Plan& test) { runTestOnceSeen(m_workspace, test, this); });
    }
    for (qsizetype index = 0; index < m_cards.size(); ++index) {
        m_cards[index]->setVisible(index < std::ssize(findings.ranked));
        if (index < std::ssize(findings.ranked)) {
            m_cards[index]->setFinding(findings.ranked[index], results);
        }
    }

    const auto references = joinNonEmpty(referenceLines(results), "\n\n");
    m_references->setVisible(!references.empty());
    m_references->setTitle(tr("Reference results").toStdString());
    showText(*m_referenceLines, references);

    m_bottleneck->setVisible(!findings.bottlenecks.empty() || !results.rooflines.empty());
    m_bottleneck->setTitle(tr("Bottleneck").toStdString());
    showText(*m_limits, joinNonEmpty({joinNonEmpty(rooflineLines(results), "\n\n"),
                                      joinNonEmpty(bottleneckLines(results), "\n\n")},
                                     "\n\n"));
    showText(*m_module, inferredModuleText(findings));
    std::vector<std::string> unchecked(findings.unchecked.size());
    std::ranges::transform(findings.unchecked, unchecked.begin(), &Unchecked::text);
    const auto title = findings.isHealthy == true ? tr("Healthy") : tr("Health unknown");
    m_health->setVisible(findings.ranked.empty() || !unchecked.empty());
    m_health->setTitle((findings.ranked.empty() ? title : tr("Not checked")).toStdString());
    showText(*m_summary, findings.ranked.empty() ? findings.summary : "");
    showList(*m_unchecked, unchecked, findings.ranked.empty() ? tr("Not checked:") : QString());
}

} // namespace jetbench
