#include "gui/views/setup/target_chips.h"

#include "gui/views/common/labels.h"
#include "shared/protocol/plan/run_request.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace jetbench {
namespace {

QString explanationOf(Target target)
{
    if (target.device == Device::Dla) {
        return TargetChips::tr("The deep learning accelerator of Xavier and the larger Orins. It needs TensorRT.");
    }
    switch (target.precision) {
    case Precision::Fp32: return TargetChips::tr("Full FP32 precision, with TF32 off");
    case Precision::Tf32: return TargetChips::tr("FP32 weights, multiplied with a shorter mantissa. Orin and later.");
    case Precision::Int8:
        return TargetChips::tr("8-bit integers. It needs TensorRT, and a calibration cache for correct outputs.");
    default: return TargetChips::tr("16-bit weights; in training, mixed precision");
    }
}

} // namespace

TargetChips::TargetChips(QWidget* parent) : QWidget(parent), m_more(named<QToolButton>("moreTargets", tr("More cases")))
{
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    m_more->setProperty("role", "chip");
    m_more->setCheckable(true);
    m_more->setPopupMode(QToolButton::InstantPopup);
    m_more->setMenu(new QMenu(this));
    m_more->menu()->setToolTipsVisible(true);

    const auto usualTargets = RunRequest().targets;
    for (const auto target : allTargets) {
        auto* action = m_actions.emplaceBack(new QAction(QString::fromStdString(target.label()), this));
        action->setToolTip(explanationOf(target));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, action] { m_clicked.append(action); });
        if (std::ranges::count(usualTargets, target) == 0) {
            m_more->menu()->addAction(action);
            connect(action, &QAction::toggled, this, &TargetChips::showCount);
            continue;
        }
        action->setChecked(true);
        auto* chip = named<QToolButton>(nameOf(target).c_str(), action->text());
        chip->setProperty("role", "chip");
        chip->setDefaultAction(action);
        layout->addWidget(chip);
    }
    layout->addWidget(m_more);
    showCount();
}

std::vector<Target> TargetChips::targets() const
{
    std::vector<Target> chosen;
    for (qsizetype index = 0; index < m_actions.size(); ++index) {
        if (m_actions[index]->isChecked() && !(m_isForLanguageModel && allTargets.at(index).isReduced())) {
            chosen.push_back(allTargets.at(index));
        }
    }
    return chosen;
}

void TargetChips::showForLanguageModel(bool isOne)
{
    m_isForLanguageModel = isOne;
    m_more->setVisible(!isOne);
    findChild<QToolButton*>(nameOf(gpuFp16).c_str())->setVisible(!isOne);
}

void TargetChips::suitBoard(const std::function<std::optional<std::string>(Target)>& obstacleTo)
{
    const auto usual = RunRequest().targets;
    // With nothing selected, Run could not even say why the board cannot run the model.
    const bool canRunAny = !std::ranges::all_of(usual, [&](Target target) { return obstacleTo(target).has_value(); });
    for (qsizetype index = 0; index < m_actions.size(); ++index) {
        const auto target = allTargets.at(index);
        const auto obstacle = obstacleTo(target);
        const auto explanation = m_isForLanguageModel ? tr("In the model's own quantisation") : explanationOf(target);
        m_actions[index]->setToolTip(obstacle ? plainToolTip(QString::fromStdString(*obstacle)) : explanation);
        if (!m_clicked.contains(m_actions[index])) {
            m_actions[index]->setChecked(std::ranges::count(usual, target) > 0 && !(obstacle && canRunAny));
        }
    }
}

void TargetChips::showCount()
{
    const auto count = std::ranges::count_if(m_more->menu()->actions(), &QAction::isChecked);
    m_more->setText(count > 0 ? tr("%1 more").arg(count) : tr("More…"));
    m_more->setChecked(count > 0);
}

} // namespace jetbench
