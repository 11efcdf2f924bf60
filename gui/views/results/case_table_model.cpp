#include "gui/views/results/case_table_model.h"

#include "gui/views/common/labels.h"

#include <QIcon>

namespace jetbench {
namespace {

QVariant alignment(bool isText)
{
    return QVariant::fromValue((isText ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
}

QString statusLabel(const CaseResult& result)
{
    auto label = QString::fromStdString(result.status);
    label.replace(0, 1, label.left(1).toUpper());
    return result.problem ? label + ". " + QString::fromStdString(result.problem->what) : label;
}

} // namespace

void CaseTableModel::setResults(std::shared_ptr<const Results> results, const Theme& theme)
{
    m_theme = theme;
    auto columns = resultColumns(results->cases);
    if (results->cases.size() != m_results->cases.size() ||
        !std::ranges::equal(columns, m_columns, {}, &ResultColumn::title, &ResultColumn::title)) {
        beginResetModel();
        m_columns = std::move(columns);
        m_results = std::move(results);
        endResetModel();
    } else if (m_results = std::move(results); rowCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

bool CaseTableModel::hasFigures(int row) const
{
    const auto& result = m_results->cases.at(row);
    return result.firstStepMs || result.latencyMs.p50 || (result.status == status::ok && result.peakRssMib) ||
           (result.status == status::cancelled && result.wallS);
}

int CaseTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_results->cases.size());
}

int CaseTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : 1 + static_cast<int>(m_columns.size());
}

QVariant CaseTableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const auto& result = m_results->cases.at(index.row());
    const bool isLabel = index.column() == 0;
    switch (role) {
    case Qt::DisplayRole: return text(index);
    case Qt::DecorationRole: return isLabel ? QVariant(colorDot(m_theme.caseColor(index.row()))) : QVariant();
    case Qt::TextAlignmentRole: return alignment(isLabel || !hasFigures(index.row()));
    case Qt::ForegroundRole: return hasFigures(index.row()) ? m_theme.text : m_theme.mutedText;
    case Qt::ToolTipRole:
        return plainToolTip(QString::fromStdString(result.problem ? result.problem->text() : result.settings.id));
    default: return {};
    }
}

QVariant CaseTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return alignment(section == 0);
    }
    if (section == 0) {
        return role == Qt::DisplayRole ? tr("Case\n") : QVariant();
    }
    const auto& column = m_columns[section - 1];
    switch (role) {
    case Qt::DisplayRole: return QString::fromUtf8(column.title) + '\n' + QString::fromUtf8(column.unit);
    case Qt::ToolTipRole: return plainToolTip(QString::fromStdString(column.explanation));
    default: return {};
    }
}

QString CaseTableModel::text(const QModelIndex& index) const
{
    const auto& result = m_results->cases.at(index.row());
    if (index.column() == 0) {
        const bool isCutShort =
            hasFigures(index.row()) && (result.status == status::failed || result.status == status::cancelled);
        return QString::fromStdString(result.label + (isCutShort ? " (" + result.status + ")" : ""));
    }
    if (hasFigures(index.row())) {
        return QString::fromStdString(m_columns[index.column() - 1].cell(result));
    }
    return index.column() == 1 ? statusLabel(result) : QString();
}

} // namespace jetbench
