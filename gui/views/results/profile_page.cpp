#include "gui/views/results/profile_page.h"

#include "gui/views/common/labels.h"
#include "gui/views/results/profile_model.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>

namespace jetbench {
namespace {

/// Draws a time's bar behind its text.
class BarDelegate : public QStyledItemDelegate {
public:
    BarDelegate(const QColor& color, QObject* parent) : QStyledItemDelegate(parent), m_color(withAlpha(color, 0.35F)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QRectF bar = option.rect.adjusted(0, 2, -12, -2);
        bar.setWidth(bar.width() * index.data(ProfileModel::fractionRole).toDouble());
        painter->fillRect(bar, m_color);
        QStyledItemDelegate::paint(painter, option, index);
    }

private:
    QColor m_color;
};

bool haveSameProfiles(const Results& one, const Results& other)
{
    return std::ranges::equal(one.cases, other.cases, {}, &CaseResult::profile, &CaseResult::profile);
}

} // namespace

ProfilePage::ProfilePage(QWidget* parent)
    : QWidget(parent),
      m_cases{named<QComboBox>("firstProfile", tr("First case")), named<QComboBox>("secondProfile", tr("Second case"))},
      m_part(named<QComboBox>("profilePart", tr("Operators or kernels"))),
      m_note(paragraphLabel("muted")),
      m_model(new ProfileModel(this)),
      m_table(named<QTableView>("profileTable", tr("Profile")))
{
    m_part->addItems({tr("Operators or layers"), tr("GPU kernels")});
    m_table->setModel(m_model);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    m_table->horizontalHeader()->setSectionsClickable(false);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);

    auto* choices = new QHBoxLayout;
    for (auto* box : {m_part, m_cases[0], m_cases[1]}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        choices->addWidget(box);
        connect(box, &QComboBox::activated, this, &ProfilePage::refresh);
    }
    choices->addSpacing(8);
    choices->addWidget(m_note, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 0, 14, 4);
    layout->setSpacing(6);
    layout->addLayout(choices);
    layout->addWidget(m_table, 1);
}

void ProfilePage::setResults(const std::shared_ptr<const Results>& results, const Theme& theme)
{
    // Otherwise a live run would undo the user's choice and scrolling.
    if (m_results && haveSameProfiles(*m_results, *results) && theme.isDark == m_theme.isDark) {
        return;
    }
    m_results = results;
    m_theme = theme;
    const auto profiled = profiledCases(results->cases);
    for (auto* box : m_cases) {
        box->clear();
        for (const auto* result : profiled) {
            const auto index = static_cast<int>(result - results->cases.data());
            box->addItem(colorDot(theme.caseColor(index)), QString::fromStdString(result->label), index);
        }
    }
    // The last two are the GPU's in both precisions, where there is one.
    m_cases[0]->setCurrentIndex(std::max(0, m_cases[0]->count() - 2));
    m_cases[1]->setCurrentIndex(m_cases[1]->count() - 1);
    m_cases[1]->setVisible(profiled.size() > 1);
    refresh();
}

void ProfilePage::refresh()
{
    const bool showsKernels = m_part->currentIndex() == 1;
    auto note =
        tr("Profiling slows each step down. Compare these times with each other, not with the measured latency.");
    std::vector<const CaseResult*> chosen;
    for (const auto* box : m_cases) {
        const int index = box->currentData().toInt();
        if (const auto* result = &m_results->cases.at(index);
            result->profile && std::ranges::count(chosen, result) == 0) {
            chosen.push_back(result);
            const auto column = static_cast<int>(chosen.size());
            delete m_table->itemDelegateForColumn(column);
            m_table->setItemDelegateForColumn(column, new BarDelegate(m_theme.caseColor(index), this));
            if (showsKernels && result->profile->kernels.empty()) {
                note = QString::fromStdString(
                    result->profile->problem.value_or(Problem{result->label + " runs no GPU kernel."}).text());
            }
        }
    }
    m_note->setText(note);
    m_model->setCases(chosen, showsKernels ? &ProfileRecord::kernels : &ProfileRecord::operators);
    if (chosen.size() == 2) {
        m_table->horizontalHeader()->setSectionResizeMode(3, QHeaderView::ResizeToContents);
    }
}

} // namespace jetbench
