#include "gui/export/fleet_export.h"

#include "gui/export/html_page.h"
#include "gui/files/output_file.h"
#include "gui/plots/figure.h"
#include "gui/plots/fleet_plot.h"
#include "shared/report/fleet/fleet_report.h"
#include "shared/report/report_text.h"

#include <QFileInfo>
#include <QXmlStreamWriter>

namespace jetbench {
namespace {

/// A board that was not measured is an error, and one that failed or is an outlier a failure. Empty for the rest.
QString junitOutcomeOf(const FleetBoard& board)
{
    if (board.status != board_status::ok && board.status != board_status::failed) {
        return "error";
    }
    return board.status == board_status::failed || board.isOutlier() ? "failure" : "";
}

QByteArray junitOf(const Fleet& fleet)
{
    // XML has no way to write control characters.
    const auto text = [](const std::string& any) { return QString::fromStdString(safeForTerminal(any)); };
    const auto countOf = [&](const char* outcome) {
        return QString::number(std::ranges::count(fleet.boards, outcome, junitOutcomeOf));
    };
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", text(fleet.title));
    xml.writeAttribute("tests", QString::number(fleet.boards.size()));
    xml.writeAttribute("failures", countOf("failure"));
    xml.writeAttribute("errors", countOf("error"));
    for (const auto& board : fleet.boards) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", text(board.module.empty() ? "Not reached" : board.module));
        xml.writeAttribute("name", text(board.name));
        if (const auto outcome = junitOutcomeOf(board); !outcome.isEmpty()) {
            xml.writeEmptyElement(outcome);
            xml.writeAttribute("type", text(board.status == board_status::ok ? "outlier" : board.status));
            xml.writeAttribute("message", text(fleetNote(board)));
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace

FleetExport::FleetExport(Fleet fleet) : m_fleet(std::move(fleet)), m_plot(FleetPlot::imageOf(m_fleet)) {}

void FleetExport::requireEnding(const QString& path)
{
    if (std::ranges::count(endings, QFileInfo(path).suffix().toLower()) == 0) {
        throw badInput({.what = "The output file's extension is not a known format.",
                        .remedy = "Use .html, .csv, .json, .png, or .xml for JUnit."});
    }
}

void FleetExport::save(const QString& path) const
{
    requireEnding(path);
    const auto ending = QFileInfo(path).suffix().toLower();
    if (ending == "html") {
        saveFile(path, htmlOf(fleetDocument(m_fleet), {{fleetPicture, m_fleet.figures().empty() ? QImage() : m_plot}},
                              Tables::Sortable)
                           .toStdString());
    } else if (ending == "png" || ending == "xml") {
        saveFile(path, (ending == "png" ? pngOf(m_plot) : junitOf(m_fleet)).toStdString());
    } else {
        saveFile(path, ending == "csv" ? fleetCsv(m_fleet) : fleetJson(m_fleet));
    }
}

} // namespace jetbench
