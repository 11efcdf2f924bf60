#pragma once

#include "shared/base/json_fields.h"
#include "shared/plan/plan_json.h"
#include "shared/records/records.h"

namespace jetbench {

/// A record as one line of JSON, without its number and line end. The workstation's records have no time.
std::string recordText(std::string_view kind, std::optional<std::int64_t> timeUs, const Json& fields);

template <HasFields Record>
std::string recordText(const Record& record, std::optional<std::int64_t> timeUs = std::nullopt)
{
    return recordText(Record::kind, timeUs, Json(record));
}

/// The agent puts the number first, so that a follower can resume without parsing whole records.
std::string numberedLine(std::int64_t number, std::string_view record);
std::optional<std::int64_t> numberOfLine(std::string_view line);

} // namespace jetbench
