#include "gui/views/setup/search_dialog.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "shared/protocol/plan/plan.h"

#include <QtWidgets>

namespace jetbench {

SearchDialog::SearchDialog(const Search& last, QWidget* parent)
    : QDialog(parent),
      m_goal(named<QComboBox>("goal", tr("Goal"))),
      m_timeLimit(named<QDoubleSpinBox>("searchTime", tr("Time limit"), tr("This includes the time to build engines")))
{
    setWindowTitle(tr("Find the best settings"));
    auto* hint = paragraphLabel("muted");
    hint->setText(tr("JetBench tries the model's runtimes on the selected devices, with several batch sizes and thread "
                     "counts. With root, it also tries power modes and locked clocks, and then restores the board's "
                     "settings. To narrow the search, enter lists of values in the run bar and under Options."));
    m_goal->addItems({tr("Highest throughput"), tr("Lowest latency"), tr("Lowest energy per sample")});
    m_goal->setCurrentIndex(static_cast<int>(std::ranges::find(goal::all, last.goal) - goal::all.begin()));
    m_timeLimit->setRange(1, limits::durationS);
    m_timeLimit->setDecimals(0);
    m_timeLimit->setSuffix(tr(" s"));
    m_timeLimit->setValue(last.timeLimitS);

    auto* rows = new QFormLayout;
    rows->addRow(m_goal->accessibleName(), m_goal);
    for (const auto& type : limitTypes) {
        auto* limit = m_limits.emplaceBack(named<QDoubleSpinBox>(
            type.field, (type.isUpper ? tr("Maximum %1") : tr("Minimum %1")).arg(type.label),
            type.isUpper ? QString() : tr("This is measured on your data. Choose the data under Your model.")));
        limit->setRange(0, type.isUpper ? 1e6 : 100);
        limit->setSuffix(type.unit);
        limit->setSpecialValueText(tr("No limit"));
        limit->setValue((last.limits.*type.value).value_or(0));
        rows->addRow(limit->accessibleName(), limit);
    }
    rows->addRow(m_timeLimit->accessibleName(), m_timeLimit);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(hint);
    layout->addLayout(rows);
    layout->addWidget(dialogButtons(*this, button("startSearch", tr("Search"), "primary")));
    resize(460, sizeHint().height());
}

Search SearchDialog::search() const
{
    Search chosen{.goal = std::string(goal::all.at(m_goal->currentIndex())), .timeLimitS = m_timeLimit->value()};
    for (qsizetype index = 0; index < m_limits.size(); ++index) {
        if (const double limit = m_limits[index]->value(); limit > 0) {
            chosen.limits.*limitTypes.at(index).value = limit;
        }
    }
    return chosen;
}

} // namespace jetbench
