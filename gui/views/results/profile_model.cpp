#include "gui/views/results/profile_model.h"

#include "gui/views/common/labels.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

constexpr int differenceColumn = 3;

double millisecondsOf(const std::optional<ProfileEntry>& entry)
{
    return entry ? entry->stepMs : 0;
}

} // namespace

void ProfileModel::setCases(const std::vector<const CaseResult*>& cases, ProfilePart part)
{
    beginResetModel();
    m_rows = profileRows(cases, part);
    m_totalsMs.assign(cases.size(), 0);
    m_headings = {part == &ProfileRecord::kernels ? tr("GPU kernel") : tr("Operator or layer")};
    for (std::size_t column = 0; column < cases.size(); ++column) {
        for (const auto& row : m_rows) {
            m_totalsMs[column] += millisecondsOf(row.entries[column]);
        }
        m_headings.append(
            QString::fromStdString(cases[column]->label + ": " + formatNumber(m_totalsMs[column]) + " ms per step"));
    }
    if (cases.size() == 2) {
        m_headings.append(tr("Change, ms"));
    }
    endResetModel();
}

int ProfileModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int ProfileModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
}

QVariant ProfileModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const auto& row = m_rows.at(index.row());
    const bool isTime = index.column() > 0 && index.column() < differenceColumn;
    const auto entry = isTime ? row.entries.at(index.column() - 1) : std::nullopt;
    switch (role) {
    case Qt::DisplayRole: return text(row, index.column());
    case Qt::ToolTipRole:
        return entry && entry->stepCalls ? tr("%1 calls per step").arg(*entry->stepCalls)
                                         : plainToolTip(QString::fromStdString(row.name));
    case Qt::TextAlignmentRole:
        return QVariant::fromValue((index.column() == differenceColumn ? Qt::AlignRight : Qt::AlignLeft) |
                                   Qt::AlignVCenter);
    case fractionRole: return millisecondsOf(entry) > 0 ? millisecondsOf(entry) / m_rows.front().largestMs() : 0;
    default: return {};
    }
}

QVariant ProfileModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::TextAlignmentRole) {
        return QVariant::fromValue((section == differenceColumn ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section) : QVariant();
}

QString ProfileModel::text(const ProfileRow& row, int column) const
{
    if (column == 0) {
        return QString::fromStdString(row.name);
    }
    if (column == differenceColumn) {
        const double changeMs = millisecondsOf(row.entries[1]) - millisecondsOf(row.entries[0]);
        return row.entries[0] && row.entries[1]
                   ? (changeMs < 0 ? "−" : "+") + QString::fromStdString(formatNumber(std::abs(changeMs)))
                   : "–";
    }
    const auto& entry = row.entries[column - 1];
    const double totalMs = m_totalsMs[column - 1];
    return entry && totalMs > 0 ? QString::fromStdString(formatNumber(entry->stepMs) + " ms (" +
                                                         formatFixed(100 * entry->stepMs / totalMs, 0) + "%)")
                                : "–";
}

} // namespace jetbench
