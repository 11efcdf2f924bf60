#include "gui/views/board/board_page.h"

#include "gui/views/board/root_switch.h"
#include "gui/views/common/fact_card.h"
#include "gui/views/common/labels.h"
#include "shared/analysis/readiness/board_problems.h"
#include "shared/analysis/readiness/latest_readings.h"

#include <QBoxLayout>
#include <QPushButton>

namespace jetbench {

BoardPage::BoardPage(Workspace& workspace, QWidget* parent)
    : QScrollArea(parent),
      m_workspace(workspace),
      m_check(named<QPushButton>("check", tr("Check"), tr("Briefly runs a small network on the CPU and the GPU"))),
      m_hint(new ElidedLabel("muted")),
      m_problems(paragraphLabel()),
      m_columnRow(new QHBoxLayout)
{
    setObjectName("boardPage");
    setAccessibleName(tr("Board"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_check->setText(tr("Check what it can run"));
    m_problems->setObjectName("boardProblems");
    m_problems->setTextFormat(Qt::RichText);
    m_problems->setMargin(10);
    auto* root = new RootSwitch(workspace);
    root->setObjectName("root");

    auto* actions = new QHBoxLayout;
    actions->setSpacing(14);
    actions->addWidget(m_check);
    actions->addWidget(root);
    actions->addWidget(m_hint, 1);
    for (int column = 0; column < 4; ++column) {
        m_columns.append(new QVBoxLayout);
        m_columns.last()->addStretch();
        m_columnRow->addLayout(m_columns.last());
    }
    auto* content = new QFrame;
    content->setObjectName("boardFacts");
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(14, 4, 14, 10);
    layout->setSpacing(10);
    layout->addLayout(actions);
    layout->addWidget(m_problems);
    layout->addLayout(m_columnRow, 1);
    setWidget(content);

    connect(m_check, &QPushButton::clicked, &workspace, &Workspace::checkBoard);
    connect(&workspace, &Workspace::shownChanged, this, &BoardPage::refresh);
    connect(&workspace, &Workspace::changed, this,
            [this] { m_check->setEnabled(m_workspace.board().state() == BoardSession::State::Ready); });
}

void BoardPage::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    refresh();
}

void BoardPage::refresh()
{
    // Results are renewed a few times a second, which is as often as anyone can read numbers.
    const auto& snapshot = m_workspace.shown();
    if (!isVisible() || !snapshot || std::exchange(m_shownResults, snapshot->results) == snapshot->results) {
        return;
    }
    const auto& recording = snapshot->recording;
    m_hint->setText(recording.isLive ? QString() : tr("This is the board as it was when the recording was made."));
    showProblems(boardProblems(recording, *snapshot->results));

    qsizetype cardCount = 0;
    int firstColumn = 0;
    for (const auto& sections : {boardFacts(recording, *snapshot->results), latestReadings(recording)}) {
        for (std::size_t index = 0; index < sections.size(); ++index) {
            if (cardCount == m_cards.size()) {
                auto* column = m_columns[firstColumn + (index < sections.size() / 2 ? 0 : 1)];
                column->insertWidget(column->count() - 1, m_cards.emplaceBack(new FactCard));
            }
            m_cards[cardCount++]->setSection(sections[index]);
        }
        firstColumn += 2;
    }
    for (auto* column : m_columns) {
        m_columnRow->setStretchFactor(column, column->isEmpty() ? 0 : 1);
    }
}

void BoardPage::showProblems(const std::vector<Problem>& problems)
{
    const auto escaped = [](const std::string& text) { return QString::fromStdString(text).toHtmlEscaped(); };
    QString html;
    for (const auto& problem : problems) {
        html +=
            "<p style='margin: 2px'><b>" + escaped(problem.what) + "</b> " + escaped(problem.explanation()) + "</p>";
    }
    m_problems->setText(html);
    m_problems->setHidden(problems.empty());
}

} // namespace jetbench
