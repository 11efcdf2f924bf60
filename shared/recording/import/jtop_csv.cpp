#include "shared/recording/import/jtop_csv.h"

#include "shared/base/text.h"
#include "shared/parsers/thermal_zones.h"
#include "shared/recording/import/csv_cells.h"

#include <cmath>

namespace jetbench {
namespace {

/// For a cell that jtop wrote as a whole number, and a spreadsheet as "4,100", "4.100" or "4 100".
std::string withoutGrouping(std::string cell)
{
    const auto isOther = [](char character) { return character < '0' || character > '9'; };
    if (const auto last = cell.find_last_not_of("0123456789");
        last != std::string::npos && last + 4 == cell.size() && !isOther(cell[0]) && cell[0] != '0') {
        std::erase_if(cell, isOther);
    }
    return cell;
}

/// 0 for "CPU1".
std::optional<int> coreOf(std::string_view title)
{
    const auto number = title.starts_with("CPU") ? leadingNumber<int>(title.substr(3)) : std::nullopt;
    return number > 0 ? std::optional(number.value_or(1) - 1) : std::nullopt;
}

} // namespace

void JtopCsv::takeLine(std::string_view line)
{
    if (const auto at = line.find("CPU1");
        at != std::string_view::npos && contains(line, "CPU2") && contains(line, "RAM")) {
        m_separator = line.at(std::min(line.find_first_not_of("\" ", at + 4), line.size() - 1));
        m_titles = contains(",;\t", {&m_separator, 1}) ? cellsOf(line, m_separator) : std::vector<std::string>();
        m_statesShares = contains(line, "Power ") || contains(line, "Fan ");
    } else if (hasHeader() && !trimmed(line).empty()) {
        const auto cells = cellsOf(line, m_separator);
        const auto timeColumn = static_cast<std::size_t>(std::ranges::find(m_titles, "time") - m_titles.begin());
        // A row that was cut would give its last number too small. One without a time is a total or a heading.
        if (cells.size() == m_titles.size() && (timeColumn == cells.size() || contains(cells[timeColumn], ":"))) {
            takeRow(cells);
        } else {
            ++m_log.skippedLines;
        }
    }
}

SensorLog JtopCsv::finish()
{
    if (m_log.loggedS.empty()) {
        throw badInput({.what = "It has the header of jtop's CSV, but no row with the same number of cells."});
    }
    return std::move(m_log);
}

void JtopCsv::takeRow(const std::vector<std::string>& cells)
{
    m_log.table.addRow();
    std::optional<LogTime> time;
    double loadSum = 0;
    int onlineCount = 0;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const auto load = numberInCell(cells[column]);
        if (m_titles[column] == "time") {
            time = logTimeAtEndOf(cells[column]);
        } else if (const auto core = coreOf(m_titles[column]); core && (load || cells[column] == "OFF")) {
            m_log.table.set("cpu" + std::to_string(*core) + ".online", "", load ? 1 : 0);
            if (load) {
                m_log.table.set("cpu" + std::to_string(*core) + ".load", "%", *load);
                loadSum += *load;
                ++onlineCount;
            }
        } else {
            takeCell(m_titles[column], cells[column]);
        }
    }
    if (onlineCount > 0) {
        m_log.table.set("cpu.load", "%", loadSum / onlineCount);
    }
    m_log.addTime(time);
}

void JtopCsv::takeCell(const std::string& title, std::string cell)
{
    if (title == "nvp model" && !cell.empty()) {
        m_log.board.powerMode = PowerMode{.id = -1, .name = cell};
    } else if (title == "jetson_clocks" && (cell == "ON" || cell == "OFF")) {
        m_log.board.areClocksLocked = cell == "ON";
    }
    const auto lower = lowerCase(title);
    const bool isWhole = lower.starts_with("power ") || (contains("RAM SWAP EMC", title) && !m_statesShares);
    if (const auto number = numberInCell(isWhole ? withoutGrouping(std::move(cell)) : std::move(cell))) {
        takeNumber(title, *number);
    }
}

void JtopCsv::takeNumber(const std::string& title, double number)
{
    const auto lower = lowerCase(title);
    const auto set = [&](const std::string& channel, std::string_view unit, double factor = 1) {
        m_log.table.set(channel, unit, number * factor);
    };
    if (title == "GPU" || title == "GPU1") {
        set("gpu.load", "%");
    } else if (title == "RAM") {
        m_statesShares = m_statesShares || number <= 1;
        m_statesShares ? set("ram.use", "%", 100) : set("ram.used", "MiB", 1.0 / 1024);
    } else if (title == "SWAP") {
        m_statesShares ? set("swap.use", "%", 100) : set("swap.used", "MiB");
    } else if (title == "EMC" && number > 0 &&
               number <= 100) { // jtop 3 repeats the RAM here, and 0 stands for unknown.
        set("emc.load", "%");
    } else if (lower == "fan" || lower.starts_with("fan ")) {
        set("fan.drive", "%");
    } else if (lower == "power cur" || lower == "power tot") {
        set("power.total", "mW");
    } else if (title.starts_with("Power ")) {
        set("power." + title.substr(title.find(' ') + 1), "mW");
    } else if (title.starts_with("Temp ") && isRealTemperature(number)) {
        if (const auto channel = temperatureChannel(title.substr(title.find(' ') + 1))) {
            set(*channel, "C");
        }
    }
}

} // namespace jetbench
