#include "gui/views/results/hotspots_page.h"

#include "gui/views/common/labels.h"
#include "gui/views/common/text_table_view.h"
#include "gui/views/results/flame_view.h"
#include "gui/views/results/focus_bar.h"
#include "shared/report/pipeline_report.h"

#include <QBoxLayout>

namespace jetbench {

HotspotsPage::HotspotsPage(PipelineFocus& focus, QWidget* parent)
    : QScrollArea(parent),
      m_focus(focus),
      m_table(new TextTableView(false)),
      m_note(paragraphLabel("muted")),
      m_flame(new FlameView)
{
    setAccessibleName(tr("Hotspots"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    m_table->setObjectName("hotspotTable");
    m_table->setAccessibleName(tr("Python functions"));

    auto* content = new QFrame;
    content->setObjectName("comparisonDetails");
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(14, 0, 14, 8);
    layout->addWidget(new FocusBar(focus, "hotspots"));
    layout->addWidget(m_table);
    layout->addWidget(m_note);
    layout->addWidget(m_flame, 1);
    setWidget(content);

    connect(&focus, &PipelineFocus::changed, this, &HotspotsPage::refresh);
}

void HotspotsPage::setTheme(const Theme& theme)
{
    m_theme = theme;
    refresh();
}

void HotspotsPage::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    refresh();
}

void HotspotsPage::refresh()
{
    constexpr std::size_t mostRows = 6;
    if (!isVisible()) {
        return;
    }
    const auto& profile = m_focus.pipeline().profile;
    m_table->setTable(hotspotTable(profile, mostRows), {});
    m_note->setText(profile.samples == 0 ? tr("There are no Python samples in this interval.")
                                         : QString::fromStdString(hotspotNote(profile)) +
                                               tr(" Your own code is orange. Click a call to zoom in."));
    m_flame->setBoxes(profile.flame, m_theme);
}

} // namespace jetbench
