#include "gui/views/setup/model_dialog.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace jetbench {

ModelDialog::ModelDialog(const WorkloadForm& form, BoardSession& board, QWidget* parent)
    : WorkloadDialog(form, tr("Run your model"), parent),
      m_inspector(board),
      m_rows(new QFormLayout),
      m_model(lineField({&WorkloadForm::subject, "subject", tr("Model"),
                         tr("A file, a folder, net.py:Net, hf:NAME, timm:NAME or ollama:NAME")})),
      m_otherModels(linesField(
          {&WorkloadForm::others, "otherModels", tr("Compare with"), tr("Optional: other models, one per line")})),
      m_runtime(named<QComboBox>(
          "runtime", tr("Runtime"),
          tr("For ONNX Runtime and TensorRT, JetBench exports a PyTorch model to ONNX on the board."))),
      m_card(new QFrame),
      m_summary(paragraphLabel()),
      m_runtimes(paragraphLabel("muted")),
      m_more(button("moreSettings", tr("Checkpoint, project, metric, TensorRT…"), "link")),
      m_language(button("languageSettings", tr("Endpoint, prompts…"), "link"))
{
    m_summary->setObjectName("modelSummary");
    m_runtimes->setObjectName("modelRuntimes");
    emphasise(*m_summary);
    m_card->setProperty("role", "card");
    auto* cardLayout = new QVBoxLayout(m_card);
    cardLayout->addWidget(m_summary);
    cardLayout->addWidget(m_runtimes);
    m_more->setAutoDefault(false);
    m_language->setAutoDefault(false);
    addUsualRows();
    addRareRows();
    addLanguageRows();
    arrange(tr("Only changed files are uploaded. If the file is already on the board, start its path with \"board:\"."),
            m_rows);
    m_showsRareRows =
        !(form.arguments + form.checkpoint + form.project + form.metric + form.calibration + form.plugins).isEmpty();
    m_showsLanguageRows = !(form.prompts + form.server + form.endpoint).isEmpty();
    refresh();

    m_pauseInTyping.setSingleShot(true);
    m_pauseInTyping.setInterval(400);
    connect(this, &WorkloadDialog::edited, &m_pauseInTyping, qOverload<>(&QTimer::start));
    connect(&m_pauseInTyping, &QTimer::timeout, this, [this] { m_inspector.inspect(this->form()); });
    connect(&m_inspector, &ModelInspector::changed, this, &ModelDialog::refresh);
    for (const auto& [link, shows] : {std::pair(m_more, &m_showsRareRows), {m_language, &m_showsLanguageRows}}) {
        connect(link, &QPushButton::clicked, this, [this, shows] {
            *shows = true;
            refresh();
        });
    }
    m_inspector.inspect(form);
    m_model->setFocus();
}

void ModelDialog::takeFiles(const QStringList& paths)
{
    m_reading.drop();
    m_reading.run([paths] { return WorkloadForm::ofFiles(paths); },
                  [this](const WorkloadForm& read) {
                      if (!m_model->text().isEmpty() && m_model->text() != read.subject) { // They were another model's.
                          findChild<QPlainTextEdit*>("inputs")->clear();
                          findChild<QPlainTextEdit*>("arguments")->clear();
                      }
                      m_model->setText(read.subject);
                      if (!read.others.isEmpty()) {
                          m_otherModels->setPlainText(read.others);
                      }
                      m_runtime->setCurrentIndex(0);
                      m_pauseInTyping.stop();
                      m_inspector.inspect(form());
                  },
                  [this](const Problem& problem) { showMessage(QString::fromStdString(problem.text())); });
}

void ModelDialog::addUsualRows()
{
    m_runtime->addItem(tr("Automatic"));
    for (const auto& runtime : runtimeDescriptions()) {
        if (!runtime.models.empty()) {
            m_runtime->addItem(QString::fromStdString(runtime.title), QString::fromStdString(runtime.name));
        }
    }
    m_runtime->setCurrentIndex(std::max(m_runtime->findData(QString::fromStdString(form().runtime.value_or(""))), 0));
    connect(m_runtime, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_isRuntimeSubstitute = false;
        editedForm().runtime =
            index > 0 ? std::optional(m_runtime->currentData().toString().toStdString()) : std::nullopt;
        emit edited();
    });
    connect(m_model, &QLineEdit::textChanged, this, [this] {
        if (m_isRuntimeSubstitute) {
            m_runtime->setCurrentIndex(0);
        }
    });
    addPathRow(m_model, Pick::Either);
    m_rows->addRow(m_card);
    m_firstNetworkRow = m_rows->rowCount();
    m_rows->addRow(m_runtime->accessibleName(), m_runtime);
    auto* inputs = linesField({&WorkloadForm::inputs, "inputs", tr("Inputs"),
                               tr("Default: from the model. One per line, such as 1x3x224x224 or tokens=1x128:int64")});
    m_rows->addRow(inputs->accessibleName(), inputs);
    addPathRow(lineField({&WorkloadForm::data, "data", tr("Data"),
                          tr("Optional, for accuracy: pictures, an .npz or FILE.py:NAME")}),
               Pick::Either);
    m_rows->addRow(m_otherModels->accessibleName(), m_otherModels);
    auto* moreRow = new QHBoxLayout;
    moreRow->addWidget(m_more);
    moreRow->addWidget(m_language);
    moreRow->addStretch();
    m_rows->addRow("", moreRow);
}

void ModelDialog::addRareRows()
{
    m_firstRareRow = m_rows->rowCount();
    auto* arguments = linesField({&WorkloadForm::arguments, "arguments", tr("Arguments"),
                                  tr("For a Python class or function, one per line, such as num_classes=10")});
    m_rows->addRow(arguments->accessibleName(), arguments);
    addPathRow(lineField({&WorkloadForm::checkpoint, "checkpoint", tr("Checkpoint"), tr("Weights for a Python model")}),
               Pick::File);
    addPathRow(lineField({&WorkloadForm::project, "project", tr("Project"),
                          tr("The folder of the code it imports (default: automatic)")}),
               Pick::Folder);
    addPathRow(lineField({&WorkloadForm::metric, "metric", tr("Metric"),
                          tr("FILE.py:NAME, a function of outputs and labels")}),
               Pick::File);
    addPathRow(lineField({&WorkloadForm::calibration, "calibration", tr("Calibration"),
                          tr("TensorRT's calibration cache, for INT8")}),
               Pick::File);
    auto* plugins =
        linesField({&WorkloadForm::plugins, "plugins", tr("Plug-ins"), tr("Libraries for TensorRT, one per line")});
    m_rows->addRow(plugins->accessibleName(), plugins);
}

void ModelDialog::addLanguageRows()
{
    m_firstLanguageRow = m_rows->rowCount();
    addPathRow(lineField({&WorkloadForm::prompts, "prompts", tr("Prompts"),
                          tr("Optional: a file with one prompt per line, or JSON Lines")}),
               Pick::File);
    auto* key = lineField({&WorkloadForm::apiKey, "apiKey", tr("API key"), tr("For the endpoint. It is not saved")});
    key->setEchoMode(QLineEdit::Password);
    for (auto* field : {lineField({&WorkloadForm::server, "server", tr("Server"),
                                   tr("Path of llama-server on the board, if it is not in PATH")}),
                        lineField({&WorkloadForm::endpoint, "endpoint", tr("Endpoint"),
                                   tr("A running server, such as http://localhost:8000")}),
                        key}) {
        m_rows->addRow(field->accessibleName(), field);
    }
}

void ModelDialog::addPathRow(QLineEdit* field, Pick pick)
{
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    for (const bool isFolder : {false, true}) {
        if (pick == (isFolder ? Pick::File : Pick::Folder)) {
            continue;
        }
        auto* browse = new QPushButton(isFolder ? tr("Folder…") : tr("File…"));
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this, [this, field, isFolder] {
            const auto filter =
                field == m_model ? tr("Models (%1);;All files (*)").arg(WorkloadForm::modelFilePatterns()) : QString();
            const auto path = isFolder ? QFileDialog::getExistingDirectory(this, field->accessibleName())
                                       : QFileDialog::getOpenFileName(this, field->accessibleName(), {}, filter);
            if (!path.isEmpty()) {
                field == m_model ? takeFiles({path}) : field->setText(path);
            }
        });
        row->addWidget(browse);
    }
    m_rows->addRow(field->accessibleName(), row);
}

/// While a model is being looked into, the rows stay as they are.
void ModelDialog::showRows()
{
    m_isLanguageModel = m_inspector.summary().isEmpty() ? m_isLanguageModel : m_inspector.isLanguageModel();
    const bool showsLanguageRows = m_showsLanguageRows || m_isLanguageModel;
    const bool offersMore = !m_showsRareRows && !m_isLanguageModel;
    for (const int row : {m_firstNetworkRow, m_firstNetworkRow + 1, m_firstNetworkRow + 2}) {
        m_rows->setRowVisible(row, !m_isLanguageModel);
    }
    m_rows->setRowVisible(m_firstRareRow - 1, offersMore || !showsLanguageRows);
    m_more->setVisible(offersMore);
    m_language->setVisible(!showsLanguageRows);
    for (int row = m_firstRareRow; row < m_rows->rowCount(); ++row) {
        m_rows->setRowVisible(row, row < m_firstLanguageRow ? m_showsRareRows : showsLanguageRows);
    }
}

void ModelDialog::refresh()
{
    showRows();
    m_summary->setText(m_inspector.summary());
    m_runtimes->setText(m_inspector.runtimes());
    m_rows->setRowVisible(m_card, !m_summary->text().isEmpty());
    if (const auto substitute = m_inspector.substituteRuntime()) {
        m_runtime->setCurrentIndex(m_runtime->findData(QString::fromStdString(*substitute)));
        m_isRuntimeSubstitute = true;
    }
    showMessage(m_inspector.obstacle());
}

} // namespace jetbench
