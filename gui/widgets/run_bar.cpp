#include "gui/widgets/run_bar.h"

#include "gui/widgets/labels.h"
#include "gui/widgets/run_options.h"
#include "gui/widgets/workload_box.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>
#include <QWidgetAction>

namespace jetbench {

RunBar::RunBar(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_model(new WorkloadBox),
      m_mode(named<QComboBox>("mode", tr("Mode"),
                              tr("A training step is a forward pass, a backward pass and an Adam update."))),
      m_batch(named<QSpinBox>("batch", tr("Batch size"), tr("Samples in each step"))),
      m_threads(named<QSpinBox>("threads", tr("Threads"), tr("CPU threads. Auto leaves PyTorch's own count."))),
      m_options(new RunOptions(workspace)),
      m_run(named<QPushButton>("run", {})),
      m_settings(makeSettings())
{
    setObjectName("runBar");
    m_run->setMinimumWidth(m_run->fontMetrics().horizontalAdvance(tr("Run comparison")) + 48);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->addWidget(m_settings);
    layout->addStretch();
    layout->addWidget(m_run);

    connect(m_model, &WorkloadBox::chosen, this, &RunBar::useDefaultBatch);
    connect(m_model, &WorkloadBox::chosen, this, &RunBar::refresh);
    connect(m_mode, &QComboBox::currentIndexChanged, this, &RunBar::useDefaultBatch);
    connect(m_run, &QPushButton::clicked, this, &RunBar::runOrStop);
    connect(&workspace, &Workspace::changed, this, &RunBar::refresh);
    refresh();
}

void RunBar::runOrStop()
{
    if (m_workspace.board().isRunning()) {
        m_workspace.board().stop();
    } else {
        emit runRequested();
        m_workspace.run(comparison());
    }
}

void RunBar::askAboutModelFile(const QString& path)
{
    m_model->askAboutFile(path);
}

QWidget* RunBar::makeSettings()
{
    auto* settings = new QWidget;
    auto* layout = new QHBoxLayout(settings);
    layout->setContentsMargins({});
    layout->setSpacing(4);

    m_mode->addItems({tr("Inference"), tr("Training")});
    layout->addWidget(m_model);
    layout->addWidget(m_mode);
    layout->addSpacing(10);

    const auto defaultTargets = Comparison().targets;
    for (const auto target : allTargets) {
        auto* chip = new QToolButton;
        chip->setObjectName(QString::fromStdString(nameOf(target)));
        chip->setProperty("role", "chip");
        chip->setText(QString::fromStdString(target.label()));
        chip->setToolTip(target.precision == Precision::Fp16
                             ? tr("Half-precision weights; in training, mixed precision")
                             : tr("Full FP32 precision, with TF32 off"));
        chip->setCheckable(true);
        chip->setChecked(std::ranges::count(defaultTargets, target) > 0);
        m_targets.append(chip);
        layout->addWidget(chip);
    }

    m_batch->setRange(1, limits::batch);
    m_threads->setRange(0, limits::threads);
    m_threads->setSpecialValueText(tr("Auto"));
    for (const auto& [text, field] : {std::pair(tr("Batch"), m_batch), {tr("Threads"), m_threads}}) {
        layout->addSpacing(8);
        layout->addWidget(plainLabel(text, "muted"));
        layout->addWidget(field);
    }
    layout->addSpacing(8);
    layout->addWidget(m_options);
    return settings;
}

Comparison RunBar::comparison() const
{
    auto chosen = m_model->comparison();
    chosen.targets.clear();
    chosen.mode = m_mode->currentIndex() == 0 ? Mode::Inference : Mode::Training;
    chosen.batches = {m_batch->value()};
    chosen.threads = m_threads->value() == 0 ? std::nullopt : std::optional(m_threads->value());
    m_options->fillIn(chosen);
    for (qsizetype index = 0; index < m_targets.size(); ++index) {
        if (m_targets[index]->isChecked()) {
            chosen.targets.push_back(allTargets.at(index));
        }
    }
    return chosen;
}

void RunBar::useDefaultBatch()
{
    // A batch that the user has typed stays.
    const int previousDefault = std::exchange(m_defaultBatch, comparison().defaultBatch());
    if (m_batch->value() == previousDefault) {
        m_batch->setValue(m_defaultBatch);
    }
}

void RunBar::refresh()
{
    using State = BoardSession::State;
    const auto& board = m_workspace.board();
    const auto name = boardDisplayName(board.name());
    const bool isCommand = !m_model->comparison().command.words.empty();
    m_settings->setEnabled(!board.isRunning());
    for (QWidget* setting :
         QList<QWidget*>{m_mode, m_batch, m_threads} + QList<QWidget*>(m_targets.begin(), m_targets.end())) {
        setting->setEnabled(!isCommand);
    }
    const auto runText = isCommand ? tr("Run command") : tr("Run comparison");
    m_run->setEnabled(board.state() == State::Ready || board.state() == State::Running);
    m_run->setText(board.isRunning() ? tr("Stop") : runText);
    if (board.isRunning()) {
        m_run->setToolTip(tr("End the run, and keep what was measured"));
    } else {
        m_run->setToolTip(
            plainToolTip(m_run->isEnabled() ? tr("Run on %1").arg(name) : tr("Connect to %1 first").arg(name)));
    }
    setStyleProperty(*m_run, "role", board.isRunning() ? "stop" : "primary");
}

} // namespace jetbench
