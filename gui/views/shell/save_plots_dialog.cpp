#include "gui/views/shell/save_plots_dialog.h"

#include "gui/library/settings.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/shell/figure_form.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QStandardPaths>

namespace jetbench {
namespace {

constexpr auto folderPreference = "plot_folder";

QDir lastFolder()
{
    for (const auto& path :
         {settings::preference(folderPreference), QStandardPaths::writableLocation(QStandardPaths::PicturesLocation)}) {
        if (QFileInfo(path).isDir()) {
            return path;
        }
    }
    return QDir::home();
}

} // namespace

SavePlotsDialog::SavePlotsDialog(const Figure& onView, QWidget* parent)
    : QDialog(parent),
      m_subject(onView.subject),
      m_preview(named<QLabel>("preview", tr("Preview"))),
      m_form(new FigureForm(onView)),
      m_format(named<QComboBox>("format", tr("Format"))),
      m_path(named<QLineEdit>("path", tr("File"))),
      m_message(paragraphLabel()),
      m_save(button("save", tr("Save"), "primary"))
{
    setWindowTitle(tr("Save plots"));
    m_format->addItems({"PNG", "SVG", "PDF"}); // In ImageFormat's order.
    layOut();

    // Typing and resizing fold into one drawing.
    m_previewTimer.setSingleShot(true);
    m_previewTimer.setInterval(60);
    connect(&m_previewTimer, &QTimer::timeout, this, &SavePlotsDialog::showPreview);
    connect(m_form, &FigureForm::changed, this, [this] {
        m_isMessageOfPreview = true;
        m_previewTimer.start();
    });
    connect(m_form, &FigureForm::changed, this, [this] {
        if (!m_path->isModified()) {
            suggestPath();
        }
    });
    connect(m_format, &QComboBox::activated, this, &SavePlotsDialog::suggestPath);
    connect(m_path, &QLineEdit::textChanged, this, &SavePlotsDialog::takeFormatFromPath);
    suggestPath();
    resize(1160, 640);
}

void SavePlotsDialog::resizeEvent(QResizeEvent* /*event*/)
{
    m_previewTimer.start();
}

void SavePlotsDialog::layOut()
{
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setMinimumSize(420, 300);
    m_message->setObjectName("message");
    auto* browseButton = button("browse", tr("&Browse…"));
    browseButton->setAutoDefault(false);

    auto* upper = new QHBoxLayout;
    upper->setSpacing(14);
    upper->addWidget(m_preview, 1);
    upper->addWidget(m_form);
    auto* fileLabel = new QLabel(tr("&File"));
    fileLabel->setBuddy(m_path);
    auto* fileRow = new QHBoxLayout;
    fileRow->addWidget(fileLabel);
    fileRow->addWidget(m_path, 1);
    fileRow->addWidget(m_format);
    fileRow->addWidget(browseButton);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* copyButton = buttons->addButton(tr("Co&py to clipboard"), QDialogButtonBox::ActionRole);
    copyButton->setObjectName("copy");
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    auto* buttonRow = new QHBoxLayout;
    buttonRow->addWidget(m_message, 1);
    buttonRow->addWidget(buttons);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(upper, 1);
    layout->addLayout(fileRow);
    layout->addLayout(buttonRow);
    m_save->setDefault(true);

    connect(browseButton, &QPushButton::clicked, this, &SavePlotsDialog::browse);
    connect(copyButton, &QPushButton::clicked, this, &SavePlotsDialog::copy);
    connect(buttons, &QDialogButtonBox::accepted, this, &SavePlotsDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QString SavePlotsDialog::chosenPath() const
{
    auto path = m_path->text().trimmed();
    if (path.startsWith("~/")) {
        path.replace(0, 1, QDir::homePath());
    }
    return lastFolder().absoluteFilePath(imageFormatOf(path) ? path : path + '.' + m_format->currentText().toLower());
}

void SavePlotsDialog::suggestPath()
{
    // A name that the user has typed keeps all but its ending.
    const bool isTyped = m_path->isModified();
    auto stem = isTyped ? chosenPath() : lastFolder().filePath(m_subject.fileStem(m_form->plot()));
    if (isTyped) {
        stem.truncate(stem.lastIndexOf('.'));
    }
    m_path->setText(stem + '.' + m_format->currentText().toLower());
    m_path->setModified(isTyped);
}

void SavePlotsDialog::takeFormatFromPath()
{
    if (const auto format = imageFormatOf(m_path->text().trimmed())) {
        m_format->setCurrentIndex(static_cast<int>(*format));
    }
    m_form->setForPixels(m_format->currentIndex() == static_cast<int>(ImageFormat::Png));
    if (!std::exchange(m_pathToReplace, {}).isEmpty()) {
        m_save->setText(tr("Save"));
        tell({}, "");
    }
}

void SavePlotsDialog::showPreview()
{
    const auto room = (m_preview->size() - QSize(20, 20)) * devicePixelRatioF();
    auto rendered = draw([room](const Figure& figure) { return renderPreview(figure, room); });
    m_preview->setEnabled(rendered.has_value());
    if (!rendered) {
        return;
    }
    rendered->image.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(QPixmap::fromImage(rendered->image));
    if (m_isMessageOfPreview) { // What a save or a copy has said stays until the figure changes.
        tell(rendered->note, "muted", true);
    }
}

std::optional<RenderedFigure> SavePlotsDialog::draw(const std::function<RenderedFigure(const Figure&)>& render)
{
    try {
        return render(m_form->figure());
    } catch (const Failure& failure) {
        tell(QString::fromStdString(failure.problem().text()), "error", true);
        return std::nullopt;
    }
}

void SavePlotsDialog::browse()
{
    const auto path = QFileDialog::getSaveFileName(this, windowTitle(), chosenPath(), tr("Images (*.png *.svg *.pdf)"));
    if (!path.isEmpty()) {
        m_path->setText(path);
        m_path->setModified(true);
        m_pathToReplace = path; // The file dialog has asked.
    }
}

void SavePlotsDialog::copy()
{
    const auto pixels = draw([](const Figure& figure) { return renderFigure(figure, ImageFormat::Png); });
    if (!pixels) {
        return;
    }
    auto* content = new QMimeData;
    content->setImageData(pixels->image);
    if (m_format->currentIndex() != static_cast<int>(ImageFormat::Png)) { // For programs that can paste vectors.
        content->setData("image/svg+xml", renderFigure(m_form->figure(), ImageFormat::Svg).document);
    }
    QGuiApplication::clipboard()->setMimeData(content);
    tell(tr("Copied."), "muted");
}

void SavePlotsDialog::save()
{
    const auto path = chosenPath();
    if (QFileInfo(path).isFile() && std::exchange(m_pathToReplace, path) != path) {
        tell(tr("That file exists. Replace it, or change the name."), "error");
        m_save->setText(tr("Replace"));
        return;
    }
    const auto rendered = draw(
        [&](const Figure& figure) { return renderFigure(figure, imageFormatOf(path).value_or(ImageFormat::Png)); });
    if (!rendered) {
        return;
    }
    m_save->setEnabled(false);
    tell(tr("Saving"), "muted");
    const auto finish = [this] {
        settings::setPreference(folderPreference, QFileInfo(chosenPath()).path());
        accept();
    };
    const auto fail = [this](const Problem& problem) {
        m_save->setEnabled(true);
        tell(QString::fromStdString(problem.text()), "error");
    };
    m_work.run([figure = *rendered, path] { figure.save(path); }, finish, fail);
}

void SavePlotsDialog::tell(const QString& message, const char* role, bool isOfPreview)
{
    m_isMessageOfPreview = isOfPreview;
    m_message->setText(message);
    setStyleProperty(*m_message, "role", role);
}

} // namespace jetbench
