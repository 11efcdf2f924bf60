#include "gui/views/setup/run_bar.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/setup/run_options.h"
#include "gui/views/setup/search_dialog.h"
#include "gui/views/setup/study_dialog.h"
#include "gui/views/setup/target_chips.h"
#include "gui/views/setup/workload_box.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace jetbench {

RunBar::RunBar(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_model(new WorkloadBox(workspace)),
      m_mode(named<QComboBox>("mode", tr("Mode"),
                              tr("A training step is a forward pass, a backward pass and an Adam update."))),
      m_targets(new TargetChips),
      m_batch(named<QComboBox>("batch", {})),
      m_batchLabel(plainLabel({}, "muted")),
      m_threads(
          named<QComboBox>("threads", tr("Threads"),
                           tr("CPU threads. Enter a list to try several values. Auto uses the runtime's default."))),
      m_options(new RunOptions(workspace)),
      m_tune(button("tune", tr("Tune…"))),
      m_run(named<QPushButton>("run", {})),
      m_settings(makeSettings())
{
    setObjectName("runBar");
    m_tune->setAccessibleName(tr("Find the best settings"));
    m_tune->setToolTip(m_tune->accessibleName());
    m_run->setMinimumWidth(m_run->fontMetrics().horizontalAdvance(tr("Run comparison")) + 48);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->addWidget(m_settings);
    layout->addStretch();
    layout->addWidget(m_tune);
    layout->addWidget(m_run);

    connect(m_model, &WorkloadBox::chosen, this, &RunBar::suitWorkload);
    connect(m_model, &WorkloadBox::chosen, this, &RunBar::useDefaultBatch);
    connect(m_model, &WorkloadBox::chosen, this, &RunBar::refresh);
    connect(m_model, &WorkloadBox::runRequested, this, &RunBar::runToAnswer);
    connect(m_mode, &QComboBox::currentIndexChanged, this, &RunBar::useDefaultBatch);
    connect(m_tune, &QPushButton::clicked, this, &RunBar::askForGoal);
    connect(m_run, &QPushButton::clicked, this, &RunBar::runOrStop);
    connect(&workspace, &Workspace::changed, this, &RunBar::refresh);
    suitWorkload();
    refresh();
}

void RunBar::runOrStop()
{
    if (m_workspace.isRunUnderWay()) {
        m_workspace.stopRun();
    } else {
        emit runRequested();
        m_workspace.run([this] { return plan(); });
    }
}

void RunBar::askForGoal()
{
    auto* dialog = new SearchDialog(m_search, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_search = dialog->search();
        emit runRequested();
        m_workspace.run([this] { return searchPlan(); });
    });
    openOnce(dialog);
}

void RunBar::askAboutModelFiles(const QStringList& paths)
{
    m_model->askAboutFiles(paths);
}

void RunBar::ask(Question question)
{
    m_model->askFor(question);
}

void RunBar::offerStudy(std::string_view id)
{
    auto* dialog = new StudyDialog(id, m_model->request(), m_workspace, window());
    connect(dialog, &QDialog::accepted, this, &RunBar::runRequested);
    openOnce(dialog);
}

void RunBar::runToAnswer(std::optional<Question> question)
{
    if (question == Question::BestSettings) {
        askForGoal();
    } else if (!m_workspace.isRunUnderWay()) {
        emit runRequested();
        m_workspace.run(
            [this, question] { return requestToAnswer(question.value_or(Question::TimeModel), request()).plan(); });
    }
}

QWidget* RunBar::makeSettings()
{
    auto* settings = new QWidget;
    auto* layout = new QHBoxLayout(settings);
    layout->setContentsMargins({});
    layout->setSpacing(4);

    m_mode->addItems({tr("Inference"), tr("Training")});
    m_model->setMinimumWidth(90); // These fields give way on a narrow screen.
    layout->addWidget(m_model);
    layout->addWidget(m_mode);
    layout->addSpacing(10);

    layout->addWidget(m_targets);

    m_batch->addItems({m_defaultBatch, "8", "1, 2, 4, 8, 16, 32", "max"});
    m_threads->addItems({"Auto", "1", "1, 2, 4"});
    for (const auto& [label, field] :
         {std::pair(m_batchLabel, m_batch), {plainLabel(tr("Threads"), "muted"), m_threads}}) {
        field->setEditable(true);
        field->setCompleter(nullptr); // It would turn a typed 1 into a list.
        field->setInsertPolicy(QComboBox::NoInsert);
        field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        field->setMinimumContentsLength(4);
        field->setMinimumWidth(58);
        field->view()->setMinimumWidth(160);
        const auto showStart = [edit = field->lineEdit()] { edit->home(false); };
        connect(field, &QComboBox::activated, field, showStart);
        connect(field->lineEdit(), &QLineEdit::editingFinished, field, showStart);
        layout->addSpacing(8);
        layout->addWidget(label);
        layout->addWidget(field);
    }
    layout->addSpacing(8);
    layout->addWidget(m_options);
    return settings;
}

RunRequest RunBar::workload() const
{
    auto chosen = m_model->request();
    chosen.mode = m_mode->currentIndex() == 0 ? Mode::Inference : Mode::Training;
    return chosen;
}

RunRequest RunBar::request() const
{
    auto chosen = workload();
    chosen.targets = m_targets->targets();
    chosen.setBatches(m_batch->currentText().toStdString());
    chosen.setThreads(chosen.firstCase().choosesDevice() ? m_threads->currentText().toStdString() : "");
    m_options->fillIn(chosen);
    return chosen;
}

Plan RunBar::plan() const
{
    return request().plan();
}

Plan RunBar::searchPlan() const
{
    auto chosen = request();
    if (m_batch->currentText() == m_defaultBatch) { // Only what the user has typed narrows the search.
        chosen.batches.clear();
    }
    return chosen.searchPlan(m_search);
}

void RunBar::suitWorkload()
{
    const auto first = m_model->request().firstCase();
    if (std::exchange(m_wasCommand, first.isCommand()) && !first.isCommand()) {
        m_options->clearFrameRate(); // A command's deadline would hold a model back.
    }
    const bool isLanguageModel = first.isLanguageModel();
    m_mode->setCurrentIndex(isLanguageModel ? 0 : m_mode->currentIndex());
    m_mode->setVisible(!isLanguageModel);
    m_batchLabel->setText(isLanguageModel ? tr("Concurrency") : tr("Batch"));
    m_batch->setAccessibleName(isLanguageModel ? tr("Concurrent requests") : tr("Batch size"));
    m_batch->setToolTip(
        isLanguageModel
            ? tr("Requests at the same time. Enter a list to try several values.")
            : tr("Samples in each step. Enter a list to try several values, or max to find the largest that fits."));
    m_targets->showForLanguageModel(isLanguageModel);
    m_options->showForLanguageModel(isLanguageModel);
}

void RunBar::suitBoard()
{
    // Between a run and the live sensors, the board is not known for a moment.
    if (m_workspace.isRunUnderWay() || m_workspace.isIdentifyingTarget()) {
        return;
    }
    auto benchmark = workload().firstCase();
    m_targets->suitBoard([&](Target target) {
        benchmark.target = target;
        return m_workspace.obstacleTo(benchmark);
    });
}

void RunBar::useDefaultBatch()
{
    // A batch that the user has typed stays.
    const auto previousDefault = std::exchange(m_defaultBatch, QString::number(workload().defaultBatch()));
    if (m_batch->currentText() == previousDefault) {
        m_batch->setCurrentText(m_defaultBatch);
    }
}

void RunBar::refresh()
{
    const auto& board = m_workspace.board();
    const auto ticked = m_workspace.boards().ticked();
    const bool isUnderWay = m_workspace.isRunUnderWay();
    const bool isCommand = !m_model->request().command.words.empty();
    const bool isOneCommand = isCommand && m_model->request().otherCommands.empty();
    if (isUnderWay && m_settings->isAncestorOf(window()->focusWidget())) {
        m_run->setFocus(); // The keyboard would otherwise lose its place.
    }
    m_settings->setEnabled(!isUnderWay);
    suitBoard();
    const bool choosesDevice = m_model->request().firstCase().choosesDevice();
    m_batch->setEnabled(!isCommand);
    for (QWidget* setting : QList<QWidget*>{m_mode, m_targets, m_threads}) {
        setting->setEnabled(choosesDevice);
    }
    const bool isGroup = m_workspace.targetsGroup();
    const bool hasTarget = isGroup || !ticked.isEmpty() || board.state() == BoardSession::State::Ready;
    m_tune->setEnabled(!isUnderWay && !isCommand && hasTarget);
    setStyleProperty(*m_run, "role", isUnderWay ? "stop" : "primary");
    if (isUnderWay) {
        m_run->setEnabled(hasTarget || board.state() != BoardSession::State::Stopping);
        m_run->setText(isGroup || ticked.size() > 1 ? tr("Stop all") : tr("Stop"));
        m_run->setToolTip(tr("End the run, and keep what was measured"));
        return;
    }
    QStringList names;
    for (const auto* session : ticked) {
        names.append(boardDisplayName(session->name()));
    }
    const auto where = ticked.isEmpty() ? boardDisplayName(board.name()) : names.join(", ");
    const auto onOneBoard = isOneCommand ? tr("Run command") : tr("Run comparison");
    m_run->setEnabled(hasTarget);
    if (isGroup) {
        m_run->setText(tr("Run on the group"));
        m_run->setToolTip(plainToolTip(tr("Run on the hosts of %1").arg(m_workspace.fleet().group())));
        return;
    }
    m_run->setText(ticked.size() > 1 ? tr("Run on %1 boards").arg(ticked.size()) : onOneBoard);
    m_run->setToolTip(
        plainToolTip(m_run->isEnabled() ? tr("Run on %1").arg(where) : tr("Connect to %1 first").arg(where)));
}

} // namespace jetbench
