#include "gui/views/setup/run_options.h"

#include "gui/library/settings.h"
#include "gui/views/board/root_switch.h"
#include "gui/views/common/labels.h"
#include "gui/views/setup/pairing_form.h"
#include "gui/views/setup/settings_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <QWidgetAction>

#include <QCoreApplication>
#include <QResizeEvent>
#include <ranges>

namespace jetbench {
namespace {

enum ClocksRow : std::uint8_t { ClocksAsTheyAre, ClocksLocked, ClocksBoth };
enum ModeRow : std::uint8_t { ModeAsItIs, EveryMode, FirstMode };

} // namespace

RunOptions::RunOptions(Workspace& workspace, QWidget* parent)
    : QToolButton(parent),
      m_workspace(workspace),
      m_duration(
          named<QDoubleSpinBox>("duration", tr("Measured time"),
                                tr("This does not include start-up and warm-up. A command runs until it ends."))),
      m_repeats(named<QSpinBox>("repeats", tr("Repeats"),
                                tr("Each repeat starts a new process, and the cases alternate. Use five repeats to "
                                   "compare two recordings."))),
      m_rate(named<QSpinBox>("rate", tr("Sample rate"),
                             tr("The rate for clocks and GPU load. Other sensors have their own rates."))),
      m_clocks(named<QComboBox>("clocks", tr("Clocks"),
                                tr("Locked clocks keep the CPU, GPU and memory at the power mode's highest "
                                   "frequencies, as jetson_clocks does."))),
      m_powerMode(named<QComboBox>("powerMode", tr("Power mode"), tr("A mode that needs a reboot is skipped."))),
      m_container(named<QComboBox>("container", tr("Container"), tr("A running container or an image on this board"))),
      m_python(named<QComboBox>("python", tr("Python"),
                                tr("The interpreter on this board, or in its container, that has your packages"))),
      m_secondPython(
          named<QLineEdit>("secondPython", tr("Compare with Python"), tr("Each case also runs in this interpreter"))),
      m_loginShell(named<QCheckBox>(
          "loginShell", tr("Use my login shell's environment"),
          tr("Use the variables that .bashrc, .profile and conda set in your terminal on this board"))),
      m_settings(new SettingsForm)
{
    setObjectName("options");
    setAccessibleName(tr("Options"));
    setPopupMode(QToolButton::InstantPopup);
    setMenu(new QMenu(this));
    auto* action = new QWidgetAction(menu());
    action->setDefaultWidget(makeForm());
    menu()->addAction(action);

    connect(menu(), &QMenu::aboutToShow, this, [this] {
        offerEnvironments();
        m_duration->setFocus();
    });
    connect(menu(), &QMenu::aboutToHide, this, [this] {
        m_workspace.setEnvironment(m_python->currentText(), m_container->currentText(), !m_loginShell->isChecked());
        showCount();
    });
    connect(m_clocks, &QComboBox::currentIndexChanged, this, &RunOptions::showCount);
    connect(m_powerMode, &QComboBox::currentIndexChanged, this, &RunOptions::showCount);
    connect(&workspace, &Workspace::changed, this, &RunOptions::refresh);
    refresh();
    showCount();
}

void RunOptions::fillIn(RunRequest& request) const
{
    request.durationS = request.command.words.empty() ? std::optional(m_duration->value()) : std::nullopt;
    request.options = m_settings->options();
    request.repeats = m_repeats->value();
    request.sampleHz = m_rate->value();
    if (m_clocks->currentIndex() == ClocksBoth) {
        request.clocks.push_back(Clocks::Free);
    }
    if (m_clocks->currentIndex() != ClocksAsTheyAre) {
        request.clocks.push_back(Clocks::Locked);
    }
    for (int index = 0; std::cmp_less(index, m_modes.size()); ++index) {
        if (m_powerMode->currentIndex() == EveryMode || m_powerMode->currentIndex() == FirstMode + index) {
            request.powerModes.push_back(m_modes[index].name);
        }
    }
    if (const auto second = m_secondPython->text().trimmed(); !second.isEmpty()) {
        const auto first = settings::board(m_workspace.board().name()).python;
        request.pythons = {first.isEmpty() ? "python3" : first.toStdString(), second.toStdString()};
    }
    m_pairing->fillIn(request);
}

void RunOptions::showForLanguageModel(bool isOne)
{
    m_settings->showForLanguageModel(isOne);
    QResizeEvent measureAgain(menu()->size(), menu()->size()); // A menu keeps the size of its widget until then.
    QCoreApplication::sendEvent(menu(), &measureAgain);
    showCount();
}

void RunOptions::clearFrameRate()
{
    auto* rate = m_settings->findChild<QDoubleSpinBox*>("fps");
    rate->setValue(rate->minimum());
}

QWidget* RunOptions::makeForm()
{
    m_duration->setRange(0.1, limits::durationS);
    m_duration->setDecimals(1);
    m_duration->setSuffix(tr(" s"));
    m_duration->setValue(Case().durationS);
    m_repeats->setRange(1, limits::repeats);
    m_rate->setRange(1, limits::sampleHz);
    m_rate->setSuffix(tr(" Hz"));
    m_rate->setValue(RunRequest().sampleHz);
    m_clocks->addItems({tr("Unchanged"), tr("Locked"), tr("Compare free with locked")});
    m_powerMode->addItems({tr("Unchanged"), tr("Compare all modes")});
    for (const auto& [field, whenEmpty] : {std::pair(m_container, tr("None")), {m_python, tr("Automatic")}}) {
        field->setEditable(true);
        field->setCompleter(nullptr);
        field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        field->setMinimumWidth(260);
        field->lineEdit()->setPlaceholderText(whenEmpty);
        field->lineEdit()->setClearButtonEnabled(true);
    }
    auto* root = new RootSwitch(m_workspace);
    root->setObjectName("rootOption");

    auto* form = new QWidget;
    auto* layout = new QFormLayout;
    auto* columns = new QHBoxLayout(form);
    columns->addLayout(layout);
    columns->addWidget(m_settings);
    m_settings->layout()->setContentsMargins(12, 0, 0, 0);
    layout->addRow(tr("Measure each case for"), m_duration);
    layout->addRow(tr("Repeats"), m_repeats);
    m_pairing = new PairingForm(*layout);
    layout->addRow(tr("Sample clocks at"), m_rate);
    layout->addRow(tr("Container"), m_container);
    layout->addRow(tr("Python on the board"), m_python);
    m_secondPython->setPlaceholderText(tr("None"));
    layout->addRow(m_secondPython->accessibleName(), m_secondPython);
    m_loginShell->setText(m_loginShell->accessibleName());
    layout->addRow(m_loginShell);
    layout->addRow(root);
    layout->addRow(tr("Clocks"), m_clocks);
    layout->addRow(tr("Power mode"), m_powerMode);
    return form;
}

void RunOptions::offerEnvironments()
{
    const auto offer = [](QComboBox& field, std::initializer_list<std::vector<std::string>> lists,
                          const QString& chosen) {
        field.clear();
        for (const auto& name : std::views::join(lists)) {
            field.addItem(QString::fromStdString(name));
        }
        field.setEditText(chosen);
    };
    const auto& found = m_workspace.board().environments();
    const auto saved = settings::board(m_workspace.board().name());
    offer(*m_container, {found.containers, found.images}, saved.container);
    offer(*m_python, {found.pythons}, saved.python);
    m_loginShell->setChecked(!saved.usesCleanEnvironment);
}

void RunOptions::refresh()
{
    const auto& board = m_workspace.board();
    // Between a run and the live sensors there is a moment without a snapshot; the choices must outlast it.
    const auto& snapshot = board.snapshot();
    if (snapshot && snapshot->recording.board.powerModes != m_modes) {
        m_modes = snapshot->recording.board.powerModes;
        m_powerMode->setCurrentIndex(ModeAsItIs);
        while (m_powerMode->count() > FirstMode) {
            m_powerMode->removeItem(FirstMode);
        }
        for (const auto& mode : m_modes) {
            m_powerMode->addItem(QString::fromStdString(mode.name));
        }
    }
    m_clocks->setEnabled(board.allowsRoot());
    m_powerMode->setEnabled(board.allowsRoot() && !m_modes.empty());
    if (!board.allowsRoot()) {
        m_clocks->setCurrentIndex(ClocksAsTheyAre);
        m_powerMode->setCurrentIndex(ModeAsItIs);
    }
}

/// Settings that change the board or the work must not be hidden in a closed form.
void RunOptions::showCount()
{
    const int count = static_cast<int>(m_settings->options().size()) + (m_clocks->currentIndex() > 0 ? 1 : 0) +
                      (m_powerMode->currentIndex() > 0 ? 1 : 0) + (m_pairing->isUsual() ? 0 : 1) +
                      (m_secondPython->text().isEmpty() ? 0 : 1);
    setText((count > 0 ? tr("Options (%1)").arg(count) : tr("Options")) + ' ');
}

} // namespace jetbench
