#include "gui/views/compare/fleet_page.h"

#include "gui/export/fleet_export.h"
#include "gui/plots/fleet_plot.h"
#include "gui/views/common/confirmations.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/compare/fleet_model.h"
#include "shared/protocol/plan/purpose.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QSortFilterProxyModel>
#include <QTableView>

namespace jetbench {

class FleetPage::PlotView : public QWidget {
public:
    void setFleet(const Fleet& fleet, const Theme& theme)
    {
        m_plot = FleetPlot(fleet);
        m_theme = theme;
        setFixedHeight(m_plot.height(font()));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), m_theme.surface);
        m_plot.paint(painter, rect(), m_theme);
    }

private:
    FleetPlot m_plot;
    Theme m_theme;
};

FleetPage::FleetPage(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_title(new ElidedLabel),
      m_limit(
          named<QLineEdit>("fleetLimit", tr("Limit"), tr("One of Ansible's host patterns, such as orins:!orin-07"))),
      m_root(named<QCheckBox>("fleetRoot", tr("Allow root"),
                              tr("Use sudo for root-only sensors, clocks and power modes"))),
      m_study(button("studyFleet", tr("Are they normal?"))),
      m_check(button("checkFleet", tr("Check all"))),
      m_trust(button("trustFleet", tr("Trust new keys…"))),
      m_export(button("exportFleet", tr("Export…"))),
      m_verdict(paragraphLabel()),
      m_plot(new PlotView),
      m_plotScroller(new QScrollArea),
      m_model(new FleetModel(this)),
      m_table(named<QTableView>("fleetTable", tr("Boards of the fleet"))),
      m_note(paragraphLabel("muted"))
{
    setObjectName("fleetPage");
    m_verdict->setObjectName("fleetVerdict");
    m_note->setObjectName("fleetNote");
    emphasise(*m_verdict, 1.12);
    m_plot->setAccessibleName(tr("Each board compared with others of the same module"));
    m_plotScroller->setWidget(m_plot);
    m_plotScroller->setWidgetResizable(true);
    m_plotScroller->setFrameShape(QFrame::NoFrame);

    auto* sorted = new QSortFilterProxyModel(this);
    sorted->setSourceModel(m_model);
    sorted->setSortRole(FleetModel::SortRole);
    m_table->setModel(sorted);
    styleAsPlainTable(*m_table);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setFocusPolicy(Qt::StrongFocus);
    m_table->setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->sortByColumn(-1, Qt::AscendingOrder);
    m_table->setSortingEnabled(true);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->addLayout(makeHeading());
    layout->addWidget(m_verdict);
    layout->addWidget(m_plotScroller, 1);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_note);

    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &FleetPage::showNote);
    connect(m_table, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (const auto path = index.data(FleetModel::RecordingRole).toString(); !path.isEmpty()) {
            m_workspace.open(path);
        }
    });
    connect(&workspace.fleet(), &FleetSession::changed, this, &FleetPage::refresh);
}

void FleetPage::setTheme(const Theme& theme)
{
    m_theme = theme;
    refresh();
}

QLayout* FleetPage::makeHeading()
{
    emphasise(*m_title, 1.2);
    m_limit->setPlaceholderText(tr("Limit: all hosts"));
    m_limit->setMaximumWidth(220);
    m_root->setText(m_root->accessibleName());
    m_check->setToolTip(tr("Show what each board is, what it can run, and which board is set up differently"));
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_title, 1);
    for (auto* control : QList<QWidget*>{m_limit, m_root, m_study, m_check, m_trust, m_export}) {
        heading->addWidget(control);
    }
    auto& session = m_workspace.fleet();
    connect(m_limit, &QLineEdit::editingFinished, this, [this, &session] { session.setLimit(m_limit->text()); });
    connect(m_root, &QCheckBox::toggled, &session, &FleetSession::setAllowsRoot);
    connect(m_study, &QPushButton::clicked, this, [this] { m_workspace.runStudy(study::isItNormal); });
    connect(m_check, &QPushButton::clicked, &m_workspace, &Workspace::checkBoard);
    connect(m_trust, &QPushButton::clicked, this, [this, &session] { askToTrustHostKeys(session, this); });
    connect(m_export, &QPushButton::clicked, this, &FleetPage::chooseExport);
    return heading;
}

void FleetPage::refresh()
{
    const auto& session = m_workspace.fleet();
    const auto& fleet = session.fleet();
    if (std::exchange(m_shownGroup, session.group()) != session.group()) {
        m_limit->clear();
    }
    m_title->setText(QString::fromStdString(fleet.title));
    const auto waiting = session.isReading() ? tr("Reading…") : QString();
    m_verdict->setText(fleet.boards.empty() ? waiting : QString::fromStdString(fleet.verdict()));
    for (auto* control : QList<QWidget*>{m_limit, m_root, m_study, m_check}) {
        control->setVisible(!session.group().isEmpty());
        control->setEnabled(!session.isRunning());
    }
    m_trust->setVisible(!session.isRunning() && !session.newHostKeys().isEmpty());
    m_export->setEnabled(!session.isRunning() && !fleet.boards.empty());
    m_plot->setFleet(fleet, m_theme);
    m_plotScroller->setMaximumHeight(m_plot->height());
    if (m_model->setFleet(fleet, m_theme) || !session.isRunning()) {
        for (int column = 0; column + 1 < m_model->columnCount({}); ++column) {
            m_table->resizeColumnToContents(column);
            m_table->setColumnWidth(column, std::min(m_table->columnWidth(column) + 8, 220));
        }
    }
    showNote();
}

void FleetPage::showNote()
{
    const auto& boards = m_workspace.fleet().fleet().boards;
    const auto outlier = std::ranges::find_if(boards, &FleetBoard::isOutlier);
    auto shown = m_table->selectionModel()->selectedRows().value(0);
    if (!shown.isValid() && outlier != boards.end()) {
        shown = m_model->index(static_cast<int>(outlier - boards.begin()), 0);
    }
    m_note->setText(shown.isValid() ? shown.data(FleetModel::NoteRole).toString()
                                    : tr("Click a board to read its note, and double-click it to open its recording."));
}

void FleetPage::chooseExport()
{
    auto* chooser = new QFileDialog(this, tr("Export the summary"), QDir::homePath());
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->setNameFilters(
        {tr("HTML (*.html)"), tr("CSV (*.csv)"), tr("JSON (*.json)"), tr("JUnit XML (*.xml)"), tr("The plot (*.png)")});
    chooser->selectFile("fleet.html");
    connect(chooser, &QFileDialog::fileSelected, this, [this](const QString& path) {
        m_saving.run([summary = FleetExport(m_workspace.fleet().fleet()), path] { summary.save(path); },
                     [this, path] { m_note->setText(tr("Saved as %1").arg(path)); },
                     [this](const Problem& problem) { m_note->setText(QString::fromStdString(problem.text())); });
    });
    openOnce(chooser);
}

} // namespace jetbench
