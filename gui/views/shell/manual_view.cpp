#include "gui/views/shell/manual_view.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace jetbench {
namespace {

constexpr QLatin1StringView manualFolder("/docs/");
constexpr int pictureWidth = 760;

/// As GitHub makes it.
QString anchorOf(const QString& heading)
{
    static const QRegularExpression punctuation(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// Qt shows the backslash of an escaped bar in code, and garbles a table that directly follows code.
QString suitedToQt(QString markdown)
{
    static const QRegularExpression tableAfterCode(R"((\n    .*\n\n)\|)");
    return markdown.replace("\\|", "∣").replace(tableAfterCode, "\\1&nbsp;\n\n|");
}

} // namespace

ManualView::ManualView(QWidget* parent) : QTextBrowser(parent)
{
    setObjectName("manual");
    setAccessibleName(tr("Manual"));
    setOpenLinks(false);
    document()->setDocumentMargin(16);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& name) {
        restyle();
        scrollToHeading(name.fragment());
    });
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        link.scheme().startsWith("http") ? static_cast<void>(QDesktopServices::openUrl(link))
                                         : setSource(m_shown.resolved(link));
    });
}

QString ManualView::textOf(const QString& page) const
{
    QFile file(':' + manualFolder + page);
    return m_madePages.value(page, file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString());
}

void ManualView::showPage(const QString& page)
{
    setSource(QUrl("qrc:" + manualFolder + page));
}

QString ManualView::page() const
{
    return m_shown.path().mid(manualFolder.size());
}

QVariant ManualView::loadResource(int type, const QUrl& name)
{
    const auto path = m_shown.resolved(name).path();
    if (type != QTextDocument::ImageResource) {
        m_shown = name; // Its pictures are asked for before `source` has changed.
        return suitedToQt(textOf(path.mid(manualFolder.size())));
    }
    // Qt would scale it without smoothing.
    auto picture = QImage(':' + path);
    if (picture.width() > pictureWidth * devicePixelRatioF()) {
        picture = picture.scaledToWidth(qRound(pictureWidth * devicePixelRatioF()), Qt::SmoothTransformation);
    }
    picture.setDevicePixelRatio(std::max(1.0, static_cast<double>(picture.width()) / pictureWidth));
    return picture;
}

/// Qt's Markdown comes with cramped headings and heavy tables.
void ManualView::restyle()
{
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (auto block = document()->begin(); block.isValid(); block = block.next()) {
        cursor.setPosition(block.position());
        auto format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() > 1 ? 18 : 0);
            format.setBottomMargin(6);
        } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(palette().window());
            format.setNonBreakableLines(false);
        }
        cursor.setBlockFormat(format);
    }
    for (auto* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            auto format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(palette().mid());
            format.setCellPadding(4);
            format.setTopMargin(6);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
    cursor.endEditBlock();
}

void ManualView::scrollToHeading(const QString& anchor)
{
    for (auto block = document()->begin(); block.isValid() && !anchor.isEmpty(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor) {
            setTextCursor(QTextCursor(block));
            verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()) - 8);
            return;
        }
    }
}

} // namespace jetbench
