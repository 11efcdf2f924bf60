#include "shared/recording/recording_reader.h"

#include "shared/base/text.h"
#include "shared/protocol/record_json.h"
#include "shared/recording/format1.h"
#include "shared/recording/run_reader.h"

#include <simdjson.h>

namespace jetbench {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;

constexpr double secondsPerUs = 1e-6;
constexpr std::size_t maximumDepth = 16;
constexpr auto lacksHeader = "It does not begin with a JetBench header.";

bool isWorkstationsKind(std::string_view kind)
{
    return kind == WorkstationRecord::kind || kind == LabelRecord::kind || kind == LinkLostRecord::kind ||
           kind == InterruptionRecord::kind;
}

template <typename Value>
void take(element found, Value& value)
{
    if constexpr (std::is_same_v<Value, std::string>) {
        value = found.get_string().value();
    } else if constexpr (std::is_arithmetic_v<Value>) {
        value = found.get<Value>().value();
    } else {
        take(found, value.emplace());
    }
}

} // namespace

class RecordingReader::Parser {
public:
    Parser() { requireOfRecord(m_json.allocate(1U << 16U, maximumDepth) == simdjson::SUCCESS, "Memory ran out."); }

    void readLine(std::string_view line)
    {
        const element record = m_json.parse(line.data(), line.size());
        const std::string_view kind = record["k"];
        if (!hasHeader) {
            readHeader(kind, line);
            return;
        }
        requireOfRecord(record["n"].error() != simdjson::SUCCESS || !isWorkstationsKind(kind),
                        "The board sent a record that is the workstation's to write.");
        if (kind == samplesKind) {
            readSamples(record["rows"]);
        } else if (kind == stepsKind) {
            extendTo(m_runs.readSteps(record));
        } else {
            element time;
            const double timeS = record["t"].get(time) == simdjson::SUCCESS ? secondsOf(time) : recording.durationS;
            extendTo(timeS);
            if (kind == ProcessesRecord::kind) {
                readProcesses(record);
            } else if (!m_runs.read(kind, timeS, record, line)) {
                readOther(kind, timeS, line);
            } else if (kind == CaseRecord::kind) {
                closeStage(timeS);
            }
        }
    }

    void readNumbers(const ScannedLines& lines, const ScannedLines::Line& line)
    {
        requireOfRecord(hasHeader, lacksHeader);
        if (line.kind == ScannedLines::Kind::Steps) {
            extendTo(m_runs.readSteps(line.run, line.timeUs, lines.list(line.begin), lines.list(line.begin + 1)));
            return;
        }
        for (auto index = line.begin; index < line.end; ++index) {
            addRow(lines.list(index));
        }
    }

    void expectGrowth(double factor)
    {
        for (auto& group : recording.groups) {
            const auto count = static_cast<std::size_t>(factor * static_cast<double>(group.timesS.size()));
            group.timesS.expect(count);
            for (const auto index : group.channelIndices) {
                recording.channels[index].trace.expect(count);
            }
        }
        m_runs.expectGrowth(factor);
    }

    Recording recording;
    bool hasHeader = false;

private:
    void readHeader(std::string_view kind, std::string_view line)
    {
        const auto json = Json::parse(line);
        requireOfRecord(kind == HeaderRecord::kind && json.value("format", "") == recordingFormatName, lacksHeader);
        if (const int version = json.at("version"); version > recordingFormatVersion) {
            throw badInput({.what = "Its format version is " + std::to_string(version) +
                                    ", and this JetBench reads up to " + std::to_string(recordingFormatVersion) + ".",
                            .remedy = "Update JetBench."});
        }
        json.get_to(recording.header);
        if (recording.header.version == 1) {
            recording.header.capabilities = format1::capabilities();
        }
        for (auto& benchmark : recording.header.plan.cases) {
            m_runs.takeCapabilities(benchmark);
        }
        hasHeader = true;
    }

    void readSamples(array rows)
    {
        for (const array row : rows) {
            // Check the whole row first, so that a bad one leaves the columns equally long.
            m_row.clear();
            for (const element cell : row) {
                m_row.push_back(cell.is_null() ? missingValue : static_cast<double>(cell.get_int64().value()));
            }
            addRow(m_row);
        }
    }

    void addRow(std::span<const double> row)
    {
        requireOfRecord(row.size() >= 2 && row[0] >= 0 && row[0] < static_cast<double>(recording.groups.size()),
                        "Samples belong to channels that were never declared.");
        auto& group = recording.groups[static_cast<std::size_t>(row[0])];
        const double timeS = row[1] * secondsPerUs;
        requireOfRecord(timeS >= 0, "A time is negative.");
        requireOfRecord(group.timesS.empty() || timeS >= group.timesS.values().back(), "Samples go back in time.");
        requireOfRecord(row.size() == group.channelIndices.size() + 2, "A row of samples has the wrong length.");
        group.timesS.append(timeS);
        const auto* count = row.data() + 2;
        for (const auto index : group.channelIndices) {
            auto& channel = recording.channels[index];
            channel.trace.append(static_cast<float>(*count++ / static_cast<double>(channel.declaration.countsPerUnit)));
        }
        extendTo(timeS);
    }

    void readProcesses(element record)
    {
        ProcessesRecord read;
        if (array listed; record["processes"].get(listed) == simdjson::SUCCESS) {
            read.processes.reserve(listed.size());
            for (const simdjson::dom::object fields : listed) {
                ProcessUse::fields(read.processes.emplace_back(), [&](const char* name, auto& value) {
                    if (element found; fields[name].get(found) == simdjson::SUCCESS && !found.is_null()) {
                        take(found, value);
                    }
                });
            }
        }
        recording.processSamples.append(
            {recording.durationS, std::make_shared<const ProcessesRecord>(std::move(read))});
    }

    void readOther(std::string_view kind, double timeS, std::string_view line)
    {
        const auto json = [line] { return Json::parse(line); };
        if (kind == WorkstationRecord::kind) {
            json().get_to(recording.workstation);
        } else if (kind == LabelRecord::kind) {
            recording.label = json().get<LabelRecord>();
        } else if (kind == BoardRecord::kind) {
            recording.board = json().get<BoardRecord>();
        } else if (kind == PyTorchRecord::kind) {
            recording.pytorch = json().get<PyTorchRecord>();
        } else if (kind == ChannelsRecord::kind) {
            declare(json().get<ChannelsRecord>());
        } else if (kind == MissingRecord::kind) {
            recording.missing.push_back(json().get<MissingRecord>());
        } else if (kind == LogRecord::kind) {
            recording.log.append(std::make_shared<const std::string>(json().get<LogRecord>().text));
        } else if (kind == NoticeRecord::kind) {
            const auto problem = json().get<NoticeRecord>().problem;
            if (std::ranges::count(recording.notices, problem) == 0) {
                recording.notices.push_back(problem);
            }
        } else if (kind == ImportRecord::kind) {
            recording.import = json().get<ImportRecord>();
        } else if (kind == EnvironmentsRecord::kind) {
            recording.environments = std::make_shared<const EnvironmentsRecord>(json().get<EnvironmentsRecord>());
        } else if (kind == LoginShellRecord::kind) {
            recording.loginShell = json().get<LoginShellRecord>();
        } else if (kind == ReferenceRecord::kind) {
            recording.references.append(
                {timeS, std::make_shared<const ReferenceRecord>(json().get<ReferenceRecord>())});
        } else if (kind == BoardFileRecord::kind) {
            recording.boardFiles.append(std::make_shared<const BoardFileRecord>(json().get<BoardFileRecord>()));
        } else {
            readProgress(kind, timeS, line);
        }
    }

    void readProgress(std::string_view kind, double timeS, std::string_view line)
    {
        const auto json = [line] { return Json::parse(line); };
        if (kind == StageRecord::kind) {
            enterStage(json().get<StageRecord>(), timeS);
        } else if (kind == SpanRecord::kind || kind == MarkerRecord::kind) {
            addEvent(kind == SpanRecord::kind ? recording.spans : recording.markers, json().get<SpanRecord>(), timeS);
        } else if (kind == ModelFilesRecord::kind) {
            recording.modelFiles.push_back(json().get<ModelFilesRecord>());
        } else if (kind == ProfileRecord::kind) {
            recording.profiles.push_back(std::make_shared<const ProfileRecord>(json().get<ProfileRecord>()));
        } else if (kind == DifferenceRecord::kind) {
            recording.differences.push_back(json().get<DifferenceRecord>());
        } else if (kind == AccuracyRecord::kind) {
            recording.accuracies.push_back(json().get<AccuracyRecord>());
        } else if (kind == RooflineRecord::kind) {
            recording.rooflines.push_back(json().get<RooflineRecord>());
        } else if (kind == InspectionRecord::kind) {
            recording.inspections.push_back(json().get<InspectionRecord>());
        } else if (kind == LinkLostRecord::kind) {
            ++recording.lostLinks;
        } else if (kind == InterruptionRecord::kind) {
            const auto interruption = json().get<InterruptionRecord>();
            recording.interruptionCause = interruption.cause;
            recording.damage = interruption.problem;
        } else if (kind == EndRecord::kind) {
            recording.end = json().get<EndRecord>();
        }
    }

    void addEvent(Column<TrackEvent>& events, SpanRecord record, double timeS)
    {
        requireOfRecord(record.durationNs >= 0, "A span ends before it begins.");
        const TimeRange range{timeS, timeS + (static_cast<double>(record.durationNs) * 1e-9)};
        events.append({range, std::make_shared<const SpanRecord>(std::move(record))});
        extendTo(range.endS);
    }

    void declare(const ChannelsRecord& record)
    {
        requireOfRecord(std::cmp_equal(record.group, recording.groups.size()), "Channel groups are out of order.");
        requireOfRecord(recording.channels.size() + record.channels.size() <= maximumChannels &&
                            recording.groups.size() < maximumChannels,
                        "There are more channels than the limit of 4096.");
        requireOfRecord(
            std::ranges::all_of(record.channels, [](const auto& channel) { return channel.countsPerUnit > 0; }),
            "A channel's scale is not positive.");
        auto& group = recording.groups.emplace_back();
        for (const auto& declaration : record.channels) {
            std::erase_if(recording.missing,
                          [&](const MissingRecord& entry) { return entry.channel == declaration.name; });
            group.channelIndices.push_back(recording.channels.size());
            recording.channels.push_back({.declaration = declaration, .group = recording.groups.size() - 1});
        }
    }

    void enterStage(const StageRecord& record, double timeS)
    {
        if (m_isInStage && recording.stages.back().record.stage == record.stage) {
            recording.stages.back().record = record;
            return;
        }
        closeStage(timeS);
        recording.stages.push_back({record, {timeS, recording.durationS}});
        m_isInStage = true;
    }

    void closeStage(double timeS)
    {
        if (std::exchange(m_isInStage, false)) {
            recording.stages.back().range.endS = timeS;
        }
    }

    /// Whatever is still open lasts until the latest time seen.
    void extendTo(double timeS)
    {
        recording.durationS = std::max(recording.durationS, timeS);
        if (m_isInStage) {
            recording.stages.back().range.endS = recording.durationS;
        }
        m_runs.extendOpenRuns();
    }

    RunReader m_runs{recording};
    simdjson::dom::parser m_json;
    std::vector<double> m_row;
    bool m_isInStage = false;
};

RecordingReader::RecordingReader() : m_parser(std::make_unique<Parser>()) {}

RecordingReader::~RecordingReader() = default;

void RecordingReader::readLine(std::string_view line)
{
    m_oneLine.clear();
    m_oneLine.add(line);
    readLine(m_oneLine, m_oneLine.lines().front());
}

void RecordingReader::readLine(const ScannedLines& lines, const ScannedLines::Line& line)
{
    if (line.kind == ScannedLines::Kind::Text) {
        readText(lines.textOf(line));
    } else {
        m_parser->readNumbers(lines, line);
    }
}

void RecordingReader::expectGrowth(double factor)
{
    m_parser->expectGrowth(factor);
}

void RecordingReader::readText(std::string_view line)
{
    if (line.starts_with("\xEF\xBB\xBF")) {
        line.remove_prefix(3); // Editors put a byte order mark there.
    }
    if (trimmed(line).empty()) {
        return;
    }
    try {
        m_parser->readLine(line);
    } catch (const simdjson::simdjson_error& error) {
        throw badInput({.what = error.error() == simdjson::DEPTH_ERROR
                                    ? "A line is nested deeper than the limit of 16 levels."
                                    : "A line is not a JetBench record."});
    } catch (const Json::exception&) {
        throw badInput({.what = "A record has a field of the wrong type."});
    }
}

bool RecordingReader::hasHeader() const
{
    return m_parser->hasHeader;
}

const Recording& RecordingReader::recording() const
{
    return m_parser->recording;
}

} // namespace jetbench
