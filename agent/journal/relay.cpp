#include "agent/journal/relay.h"

namespace jetbench::agent {

void Relay::pass(Json record)
{
    const auto kind = record.value("k", "");
    if (kind == ChannelsRecord::kind) {
        auto declaration = record.get<ChannelsRecord>();
        m_groupByItsGroup[declaration.group] = m_journal.declare(std::move(declaration.channels));
    } else if (kind == samplesKind) {
        for (const auto& row : record.at("rows")) {
            std::vector<Reading> readings;
            for (std::size_t index = 2; index < row.size(); ++index) {
                readings.push_back(row[index].is_null() ? std::nullopt : Reading(row[index].get<std::int64_t>()));
            }
            m_journal.addSamples(m_groupByItsGroup.at(row[0].get<int>()), row[1].get<std::int64_t>(), readings);
        }
    } else if (kind != aliveKind && record.erase("n") > 0) {
        m_journal.addText(jsonText(record));
    }
}

} // namespace jetbench::agent
