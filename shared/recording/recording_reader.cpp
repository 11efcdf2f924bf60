#include "shared/recording/recording_reader.h"

#include "shared/base/text.h"
#include "shared/records/record_json.h"

#include <algorithm>
#include <simdjson.h>

namespace jetbench {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;

constexpr double secondsPerUs = 1e-6;
constexpr double msPerNs = 1e-6;
constexpr std::size_t maximumDepth = 16;

void require(bool holds, const char* complaint)
{
    if (!holds) {
        throw badInput({.what = complaint});
    }
}

bool isWorkstationsKind(std::string_view kind)
{
    return kind == WorkstationRecord::kind || kind == LabelRecord::kind || kind == LinkLostRecord::kind ||
           kind == InterruptionRecord::kind;
}

double secondsOf(element timeUs)
{
    const double seconds = static_cast<double>(timeUs.get_int64().value()) * secondsPerUs;
    require(seconds >= 0, "A time is negative.");
    return seconds;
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
    Parser() { require(m_json.allocate(1U << 16U, maximumDepth) == simdjson::SUCCESS, "Memory ran out."); }

    void readLine(std::string_view line)
    {
        const element record = m_json.parse(line.data(), line.size());
        const std::string_view kind = record["k"];
        if (!hasHeader) {
            readHeader(kind, line);
            return;
        }
        require(record["n"].error() != simdjson::SUCCESS || !isWorkstationsKind(kind),
                "The board sent a record that is the workstation's to write.");
        if (kind == samplesKind) {
            readSamples(record["rows"]);
        } else if (kind == stepsKind) {
            readSteps(record);
        } else {
            element time;
            const double timeS = record["t"].get(time) == simdjson::SUCCESS ? secondsOf(time) : recording.durationS;
            extendTo(timeS);
            kind == ProcessesRecord::kind ? readProcesses(record) : readOther(kind, timeS, line);
        }
    }

    Recording recording;
    bool hasHeader = false;

private:
    void readHeader(std::string_view kind, std::string_view line)
    {
        const auto json = Json::parse(line);
        require(kind == HeaderRecord::kind && json.value("format", "") == recordingFormatName,
                "It does not begin with a JetBench header.");
        if (const int version = json.at("version"); version > recordingFormatVersion) {
            throw badInput({.what = "Its format version is " + std::to_string(version) +
                                    ", and this JetBench reads up to " + std::to_string(recordingFormatVersion) + ".",
                            .remedy = "Update JetBench."});
        }
        json.get_to(recording.header);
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
            require(m_row.size() >= 2 && m_row[0] >= 0 && m_row[0] < static_cast<double>(recording.groups.size()),
                    "Samples belong to channels that were never declared.");
            auto& group = recording.groups[static_cast<std::size_t>(m_row[0])];
            const double timeS = m_row[1] * secondsPerUs;
            require(timeS >= 0, "A time is negative.");
            require(group.timesS.empty() || timeS >= group.timesS.values().back(), "Samples go back in time.");
            require(m_row.size() == group.channelIndices.size() + 2, "A row of samples has the wrong length.");
            group.timesS.append(timeS);
            for (std::size_t position = 0; position < group.channelIndices.size(); ++position) {
                auto& channel = recording.channels[group.channelIndices[position]];
                channel.trace.append(
                    static_cast<float>(m_row[position + 2] / static_cast<double>(channel.declaration.countsPerUnit)));
            }
            extendTo(timeS);
        }
    }

    void readSteps(element record)
    {
        auto& steps = openRun().stepsMs;
        const array gapsUs = record["dt"];
        const array durationsNs = record["ns"];
        require(gapsUs.size() == durationsNs.size(), "Steps have more times than durations, or fewer.");
        double endS = secondsOf(record["t"]);
        auto gap = gapsUs.begin();
        for (const element duration : durationsNs) {
            endS += secondsOf(*gap);
            ++gap;
            const std::int64_t durationNs = duration;
            require(durationNs > 0, "A step took no time.");
            // Rounding must not put a step before the one that it follows.
            steps.timesS.append(steps.size() == 0 ? endS : std::max(endS, steps.timesS.values().back()));
            steps.trace.append(static_cast<float>(static_cast<double>(durationNs) * msPerNs));
        }
        if (array copiesNs; record["copy_ns"].get(copiesNs) == simdjson::SUCCESS) {
            for (const element copyNs : copiesNs) {
                openRun().copiesMs.append(
                    static_cast<float>(static_cast<double>(copyNs.get_int64().value()) * msPerNs));
            }
        }
        extendTo(endS);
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
        } else if (kind == CaseRecord::kind) {
            beginRun(json().get<CaseRecord>(), timeS);
        } else if (kind == PhaseRecord::kind) {
            enterPhase(json().get<PhaseRecord>(), timeS);
        } else if (kind == FactsRecord::kind) {
            json().get_to(openRun().facts);
        } else if (kind == CaseEndRecord::kind) {
            openRun().end = json().get<CaseEndRecord>();
        } else if (kind == ProfileRecord::kind) {
            recording.profiles.push_back(std::make_shared<const ProfileRecord>(json().get<ProfileRecord>()));
        } else if (kind == DifferenceRecord::kind) {
            recording.differences.push_back(json().get<DifferenceRecord>());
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

    void declare(const ChannelsRecord& record)
    {
        require(std::cmp_equal(record.group, recording.groups.size()), "Channel groups are out of order.");
        require(recording.channels.size() + record.channels.size() <= maximumChannels &&
                    recording.groups.size() < maximumChannels,
                "There are more channels than the limit of 4096.");
        require(std::ranges::all_of(record.channels, [](const auto& channel) { return channel.countsPerUnit > 0; }),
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

    void beginRun(const CaseRecord& record, double timeS)
    {
        const auto& cases = recording.plan().cases;
        const auto found = std::ranges::find(cases, record.caseId, &Case::id);
        require(found != cases.end(), "A case is not in the plan.");
        closeStage(timeS);
        recording.runs.push_back({.caseIndex = static_cast<std::size_t>(found - cases.begin()),
                                  .repeat = record.repeat,
                                  .range = {timeS, timeS}});
    }

    void enterPhase(const PhaseRecord& record, double timeS)
    {
        auto& run = openRun();
        if (!run.phases.empty()) {
            timeS = std::max(timeS, run.phases.back().range.startS);
            run.phases.back().range.endS = timeS;
        }
        run.phases.push_back({record.phase, {timeS, timeS}, record.diskReadBytes, run.stepsMs.size()});
    }

    bool isInRun() const { return !recording.runs.empty() && !recording.runs.back().end; }

    CaseRun& openRun()
    {
        require(isInRun(), "A record that belongs to a case stands outside of one.");
        return recording.runs.back();
    }

    /// Whatever is still open lasts until the latest time seen.
    void extendTo(double timeS)
    {
        recording.durationS = std::max(recording.durationS, timeS);
        if (m_isInStage) {
            recording.stages.back().range.endS = recording.durationS;
        }
        if (isInRun()) {
            auto& run = recording.runs.back();
            run.range.endS = recording.durationS;
            if (!run.phases.empty()) {
                run.phases.back().range.endS = recording.durationS;
            }
        }
    }

    simdjson::dom::parser m_json;
    std::vector<double> m_row;
    bool m_isInStage = false;
};

RecordingReader::RecordingReader() : m_parser(std::make_unique<Parser>()) {}

RecordingReader::~RecordingReader() = default;

void RecordingReader::readLine(std::string_view line)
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
