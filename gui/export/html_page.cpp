#include "gui/export/html_page.h"

#include "gui/plots/figure.h"
#include <QCryptographicHash>
#include <QResource>

namespace jetbench {
namespace {

QString escaped(const std::string& text)
{
    return QString::fromStdString(text).toHtmlEscaped();
}

QString element(const QString& name, const QString& attributes, const QString& content)
{
    return '<' + name + attributes + '>' + content + "</" + name + ">\n";
}

QString tableOf(const Table& table)
{
    const auto classOf = [&](std::size_t column) { return table.columns[column].isText ? "" : R"( class="number")"; };
    QString head;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const auto& column = table.columns[index];
        const auto hint = column.explanation.empty() ? QString() : " title=\"" + escaped(column.explanation) + '"';
        head +=
            element("th", classOf(index) + hint, escaped(column.title) + element("small", {}, escaped(column.unit)));
    }
    QString body;
    for (const auto& row : table.rows) {
        QString cells;
        for (std::size_t column = 0; column < row.size(); ++column) {
            cells += element("td", classOf(column), escaped(row[column]));
        }
        body += element("tr", row.front().empty() ? R"( class="continued")" : "", cells);
    }
    return element("div", R"( class="table")",
                   element("table", {}, element("thead", {}, element("tr", {}, head)) + element("tbody", {}, body)));
}

QString paragraphOf(const Paragraph& paragraph)
{
    static constexpr std::array classes{"", R"( class="lead")", R"( class="aside")"};
    return element("p", classes.at(static_cast<std::size_t>(paragraph.weight)), escaped(paragraph.text));
}

QString listOf(const Bullets& bullets)
{
    QString items;
    for (const auto& item : bullets.items) {
        items += element("li", {}, escaped(item));
    }
    return element("ul", {}, items);
}

QString bodyOf(const Document& document, const QMap<QString, QImage>& plots, bool embedsPlots)
{
    const auto imageOf = [&](const Picture& picture) {
        const auto name = QString::fromStdString(picture.plot);
        if (plots.value(name).isNull()) {
            return QString();
        }
        const QString source =
            embedsPlots ? "data:image/png;base64," + QString::fromLatin1(pngOf(plots[name]).toBase64()) : name;
        const QString image = "<img alt=\"" + escaped(picture.description) + R"(" src=")" + source + "\">\n";
        return embedsPlots ? image : element("p", {}, image);
    };
    const ForEachKind markupOf{
        [](const Heading& heading) { return element('h' + QString::number(heading.level), {}, escaped(heading.text)); },
        [](const Paragraph& paragraph) { return paragraphOf(paragraph); },
        [](const Bullets& bullets) { return listOf(bullets); }, [](const Table& table) { return tableOf(table); },
        imageOf};
    QString body;
    for (const auto& block : document.blocks) {
        body += std::visit(markupOf, block);
    }
    return body;
}

} // namespace

QString richTextOf(const Document& document, const QMap<QString, QImage>& plots)
{
    // Qt knows only a part of CSS.
    return element("h1", {}, escaped(document.title)) +
           bodyOf(document, plots, false)
               .replace("<table>", R"(<table cellspacing="0" cellpadding="4">)")
               .replace(R"( class="number")", R"( align="right")")
               .replace("<small>", "<br><small>");
}

QString htmlOf(const Document& document, const QMap<QString, QImage>& plots, Tables tables)
{
    const auto body = bodyOf(document, plots, true);
    const auto script = QResource(":/sort-table.js").uncompressedData();
    const QString permission =
        "; script-src 'sha256-" + QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64() + '\'';
    const bool sorts = tables == Tables::Sortable;
    return QString::fromUtf8(QResource(":/report.html").uncompressedData())
        .arg(escaped(document.title), body, JETBENCH_VERSION, sorts ? permission : QString(),
             sorts ? element("script", {}, QString::fromUtf8(script)) : QString());
}

} // namespace jetbench
