#pragma once

#include "gui/plots/figure.h"
#include "gui/state/background_work.h"

#include <QDialog>
#include <QTimer>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace jetbench {

class FigureForm;

/// Previews a figure of a recording or a comparison as the user shapes it, and saves or copies it.
class SavePlotsDialog : public QDialog {
    Q_OBJECT

public:
    explicit SavePlotsDialog(const Figure& onView, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut();
    QString chosenPath() const;
    void suggestPath();
    void takeFormatFromPath();
    void showPreview();
    /// Nothing, and a message, for a figure that cannot be drawn.
    std::optional<RenderedFigure> draw(const std::function<RenderedFigure(const Figure&)>& render);
    void browse();
    void copy();
    void save();
    void tell(const QString& message, const char* role, bool isOfPreview = false);

    ExportSubject m_subject;
    QLabel* m_preview;
    FigureForm* m_form;
    QComboBox* m_format;
    QLineEdit* m_path;
    QLabel* m_message;
    QPushButton* m_save;
    QTimer m_previewTimer;
    bool m_isMessageOfPreview = true;
    QString m_pathToReplace; ///< The user has agreed to lose this file.
    BackgroundWork m_work;
};

} // namespace jetbench
