#include "gui/views/results/inspection_card.h"

#include "gui/views/common/labels.h"
#include "shared/report/findings_text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace jetbench {
namespace {

QString rowHtml(const Inspection::Row& row)
{
    const auto cell = [](const std::string& text) { return QString::fromStdString(text).toHtmlEscaped(); };
    return QString("<tr style='font-weight: %1'><td>%2</td><td align=right><nobr>%3</nobr></td>"
                   "<td align=right style='padding-left: 8px'><nobr>%4</nobr></td></tr>")
        .arg(row.differs ? "600" : "400", cell(row.sensor), cell(row.here), cell(row.normal));
}

} // namespace

InspectionCard::InspectionCard(QWidget* parent)
    : TextCard("inspection", parent),
      m_summary(addParagraph("Summary")),
      m_cause(addParagraph("Cause", "remedy")),
      m_table(addParagraph("Table"))
{
    auto* close = named<QPushButton>("closeInspection", tr("Close"), tr("Clear the selection (Esc)"));
    close->setText(tr("Close"));
    close->setProperty("role", "link");
    titleRow().addWidget(close, 0, Qt::AlignTop);
    m_table->setTextFormat(Qt::RichText);
    m_table->setToolTip(tr("Bold rows differ from the normal steps. In the rows \"CPU for …\", 100% is one core."));
    connect(close, &QPushButton::clicked, this, &InspectionCard::closeRequested);
    hide();
}

void InspectionCard::setInspection(const std::optional<Inspection>& inspection)
{
    setVisible(inspection.has_value());
    if (!inspection) {
        return;
    }
    const auto& cause = inspection->likelyCause;
    setTitle(rangeText(inspection->range));
    showText(*m_summary, inspection->summary);
    showText(*m_cause, cause ? likelyCauseText(*cause) : "");
    auto html = rowHtml({"", tr("Here").toStdString(), tr("Normal").toStdString()});
    for (const auto& row : inspection->rows) {
        html += rowHtml(row);
    }
    m_table->setText("<table width=100% cellspacing=0 cellpadding=1>" + html + "</table>");
    m_table->setHidden(inspection->rows.empty());
}

} // namespace jetbench
