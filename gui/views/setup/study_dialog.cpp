#include "gui/views/setup/study_dialog.h"

#include "gui/library/plan_file.h"
#include "gui/state/workspace.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/setup/model_dialog.h"
#include "shared/analysis/studies/studies.h"
#include "shared/base/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

namespace jetbench {
namespace {

QString usualModelsOf(std::string_view id)
{
    std::vector<std::string> names;
    for (const auto& benchmark : studyPlan(id).cases) {
        if (benchmark.source().kind == ModelSource::Kind::Builtin && std::ranges::count(names, benchmark.model) == 0) {
            names.push_back(benchmark.model);
        }
    }
    return QString::fromStdString(listInWords(names));
}

} // namespace

StudyDialog::StudyDialog(std::string_view id, const RunRequest& inRunBar, Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      m_id(id),
      m_workspace(workspace),
      m_model(named<QComboBox>("studyModel", tr("Model"))),
      m_forecast(paragraphLabel("remedy")),
      m_start(button("startStudy", tr("Run"), "primary"))
{
    setWindowTitle(QString::fromStdString(questionOf(id)));
    auto* heading = plainLabel(windowTitle());
    emphasise(*heading, 1.12);
    auto* method = paragraphLabel();
    method->setText(QString::fromUtf8(std::ranges::find(studies(), id, &Study::id)->method));
    m_forecast->setObjectName("forecast");

    auto* modelRow = new QWidget;
    auto* choose = button("chooseStudyModel", tr("Use my model…"));
    choose->setAutoDefault(false);
    auto* row = new QHBoxLayout(modelRow);
    row->setContentsMargins({});
    row->addWidget(plainLabel(m_model->accessibleName()));
    row->addWidget(m_model, 1);
    row->addWidget(choose);

    auto* layout = new QVBoxLayout(this);
    for (auto* part : QList<QWidget*>{heading, method, modelRow, m_forecast}) {
        layout->addWidget(part);
    }
    layout->addStretch();
    layout->addWidget(dialogButtons(*this, m_start));
    modelRow->setVisible(studyTakesModel(id));
    setMinimumWidth(560);

    m_model->addItem(tr("Built-in: %1").arg(usualModelsOf(id)));
    if (const auto first = inRunBar.firstCase(); studyTakesModel(id) &&
                                                 first.source().kind != ModelSource::Kind::Builtin &&
                                                 !first.isCommand() && !first.isLanguageModel()) {
        takeModel(inRunBar);
    }
    connect(choose, &QPushButton::clicked, this, &StudyDialog::askForModel);
    connect(m_model, &QComboBox::currentIndexChanged, this, &StudyDialog::refresh);
    connect(&workspace, &Workspace::changed, this, &StudyDialog::refresh);
    refresh();
    m_start->setFocus();
}

void StudyDialog::accept()
{
    QDialog::accept();
    m_workspace.runStudy(m_id, model());
}

std::optional<RunRequest> StudyDialog::model() const
{
    return m_model->currentIndex() > 0 ? m_ownModel : std::nullopt;
}

void StudyDialog::askForModel()
{
    auto* dialog = new ModelDialog({}, m_workspace.board(), this);
    dialog->dedicate(tr("Choose the study's model"), tr("Use"));
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        takeModel(dialog->request());
        refresh();
    });
    openOnce(dialog);
}

void StudyDialog::takeModel(const RunRequest& request)
{
    m_ownModel = request;
    m_model->removeItem(1);
    m_model->addItem(QString::fromStdString(request.firstCase().subject()));
    m_model->setCurrentIndex(1);
}

void StudyDialog::refresh()
{
    const bool isReady = m_workspace.targetsGroup() || m_workspace.board().state() == BoardSession::State::Ready;
    try {
        const auto forecast = QString::fromStdString(m_workspace.forecastOf(studyPlan(m_id, model())).text());
        m_forecast->setText(isReady ? forecast : tr("Connect a board first, or wait for its run to end."));
        m_start->setEnabled(isReady);
    } catch (const Failure& failure) {
        m_forecast->setText(QString::fromStdString(failure.problem().text()));
        m_start->setEnabled(false);
    }
    setMinimumHeight(layout()->totalHeightForWidth(std::max(width(), minimumWidth())));
}

} // namespace jetbench
