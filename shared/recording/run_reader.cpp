#include "shared/recording/run_reader.h"

#include "shared/protocol/record_json.h"
#include "shared/recording/format1.h"
#include "shared/recording/pairing_reader.h"
#include "shared/recording/pipeline_reader.h"

namespace jetbench {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;

double secondsOfUs(double timeUs)
{
    requireOfRecord(timeUs >= 0, "A time is negative.");
    return timeUs * 1e-6;
}

void requireEqualCounts(std::size_t times, std::size_t durations)
{
    requireOfRecord(times == durations, "Steps have more times than durations, or fewer.");
}

void appendStep(CaseRun& run, bool isCommand, double endS, double durationNs)
{
    auto& steps = run.stepsMs;
    requireOfRecord(durationNs > 0, "A step took no time.");
    if (isCommand) {
        const double gapS = steps.size() == 0 ? missingValue : std::max(endS - steps.timesS.values().back(), 1e-6);
        run.stepGapsMs.append(static_cast<float>(1000 * gapS));
    }
    // Rounding must not put a step before the one that it follows.
    steps.timesS.append(steps.size() == 0 ? endS : std::max(endS, steps.timesS.values().back()));
    steps.trace.append(static_cast<float>(durationNs * 1e-6));
}

void appendValues(CaseRun& run, std::string_view name, array values, std::size_t firstStep)
{
    requireOfRecord(firstStep + values.size() <= run.stepsMs.size(), "There are more named numbers than steps.");
    requireOfRecord(run.stepValues.contains(name) || run.stepValues.size() < RunReader::maximumStepValues,
                    "Steps have more named numbers than the limit of 64.");
    auto& column = run.stepValues[std::string(name)];
    requireOfRecord(column.size() <= firstStep, "Steps have one named number twice.");
    while (column.size() < firstStep) {
        column.append(missingValue);
    }
    for (const element value : values) {
        column.append(value.is_null() ? missingValue : value.get_double().value());
    }
}

void addTurn(CaseRun& run, const TurnRecord& turn)
{
    const auto& steps = run.stepsMs;
    requireOfRecord(turn.steps > 0 && std::cmp_less_equal(turn.steps, steps.size()), "A turn has the wrong steps.");
    const auto first = steps.size() - turn.steps;
    run.turns.push_back({steps.timesS[first] - (steps.trace.values()[first] / 1000.0), steps.timesS.values().back()});
}

void addRequest(CaseRun& run, const RequestRecord& request)
{
    const auto& usage = request.usage;
    requireOfRecord(request.sentUs >= 0 && request.firstTokenUs > request.sentUs &&
                        request.lastTokenUs >= request.firstTokenUs && usage.output > 0 && usage.prompt >= 0 &&
                        usage.cached >= 0,
                    "A request has wrong times or counts.");
    run.requests.append(request);
}

void enterPhase(CaseRun& run, const PhaseRecord& record, double timeS)
{
    if (!run.phases.empty()) {
        timeS = std::max(timeS, run.phases.back().range.startS);
        run.phases.back().range.endS = timeS;
    }
    run.phases.push_back({record.phase, {timeS, timeS}, record.diskReadBytes, run.stepsMs.size()});
}

} // namespace

void refuseRecord(const char* complaint)
{
    throw badInput({.what = complaint});
}

double secondsOf(element timeUs)
{
    return secondsOfUs(static_cast<double>(timeUs.get_int64().value()));
}

void RunReader::takeCapabilities(Case& benchmark) const
{
    const auto& recorded = m_recording.header.capabilities;
    if (const auto found = recorded.find(benchmark.runtime.name); found != recorded.end()) {
        const RuntimeInfo then{found->first, found->second};
        // Or a plan that is shown for approval could hide the model or the command that it would run.
        requireOfRecord(then.can(capability::command) == benchmark.isCommand(), "A runtime's capabilities are wrong.");
        benchmark.runtime = then;
    }
}

double RunReader::readSteps(element record)
{
    auto& run = runOf(record);
    const auto firstStep = run.stepsMs.size();
    const array gapsUs = record["dt"];
    const array durationsNs = record["ns"];
    requireEqualCounts(gapsUs.size(), durationsNs.size());

    double endS = secondsOf(record["t"]);
    auto gap = gapsUs.begin();
    const bool isCommand = m_recording.plan().cases[run.caseIndex].isCommand();
    for (const element duration : durationsNs) {
        endS += secondsOf(*gap);
        ++gap;
        appendStep(run, isCommand, endS, static_cast<double>(duration.get_int64().value()));
    }
    if (simdjson::dom::object named; record["values"].get(named) == simdjson::SUCCESS) {
        for (const auto [name, values] : named) {
            appendValues(run, name, values, firstStep);
        }
    } else if (array copiesNs; record[copyValue].get(copiesNs) == simdjson::SUCCESS) { // Format 1 has only this one.
        appendValues(run, copyValue, copiesNs, firstStep);
    }
    return endS;
}

double RunReader::readSteps(std::optional<std::size_t> runNumber, double timeUs, std::span<const double> gapsUs,
                            std::span<const double> durationsNs)
{
    auto& run = openRun(runNumber);
    requireEqualCounts(gapsUs.size(), durationsNs.size());
    double endS = secondsOfUs(timeUs);
    const bool isCommand = m_recording.plan().cases[run.caseIndex].isCommand();
    for (std::size_t index = 0; index < gapsUs.size(); ++index) {
        endS += secondsOfUs(gapsUs[index]);
        appendStep(run, isCommand, endS, durationsNs[index]);
    }
    return endS;
}

void RunReader::expectGrowth(double factor)
{
    for (const auto index : m_openRuns) {
        auto& steps = m_recording.runs[index].stepsMs;
        const auto count = static_cast<std::size_t>(factor * static_cast<double>(steps.size()));
        steps.timesS.expect(count);
        steps.trace.expect(count);
    }
}

bool RunReader::read(std::string_view kind, double timeS, element record, std::string_view line)
{
    const auto json = [line] { return Json::parse(line); };
    if (kind == CaseAddedRecord::kind) {
        addCase(json().at("case").get<Case>());
    } else if (kind == CasesSettledRecord::kind) {
        requireOfRecord(m_recording.runs.empty(), "The cases change after the first has begun.");
        const auto settled = json().get<CasesSettledRecord>().cases;
        m_recording.header.plan.cases.clear();
        for (const auto& benchmark : settled) {
            addCase(benchmark);
        }
    } else if (kind == CaseRecord::kind) {
        beginRun(json().get<CaseRecord>(), record, timeS);
    } else if (kind == PhaseRecord::kind) {
        enterPhase(runOf(record), json().get<PhaseRecord>(), timeS);
    } else if (kind == FactsRecord::kind) {
        json().get_to(runOf(record).facts);
    } else if (kind == CaseEndRecord::kind) {
        auto& run = runOf(record);
        auto& end = run.end.emplace(json().get<CaseEndRecord>());
        if (m_recording.header.version == 1) {
            format1::addFailureCode(end);
        }
        std::erase(m_openRuns, &run - m_recording.runs.data());
    } else if (kind == rangesKind) {
        addRanges(runOf(record), record["rows"]);
    } else if (kind == PipelineStageRecord::kind) {
        addPipelineStage(runOf(record), json().get<PipelineStageRecord>());
    } else if (kind == StacksRecord::kind) {
        addStacks(runOf(record), json().get<StacksRecord>());
    } else if (kind == RequestRecord::kind) {
        addRequest(runOf(record), json().get<RequestRecord>());
    } else if (kind == TurnRecord::kind) {
        addTurn(runOf(record), json().get<TurnRecord>());
    } else {
        return readPairingRecord(m_recording, kind, line);
    }
    return true;
}

void RunReader::extendOpenRuns()
{
    for (const auto index : m_openRuns) {
        auto& run = m_recording.runs[index];
        run.range.endS = m_recording.durationS;
        if (!run.phases.empty()) {
            run.phases.back().range.endS = m_recording.durationS;
        }
    }
}

void RunReader::addCase(Case benchmark)
{
    auto& cases = m_recording.header.plan.cases;
    requireOfRecord(std::ranges::count(cases, benchmark.id, &Case::id) == 0, "A case is added twice.");
    requireOfRecord(cases.size() < limits::cases, "There are more cases than the limit of 256.");
    takeCapabilities(benchmark);
    cases.push_back(std::move(benchmark));
}

void RunReader::beginRun(const CaseRecord& begun, element record, double timeS)
{
    const auto& cases = m_recording.plan().cases;
    const auto found = std::ranges::find(cases, begun.caseId, &Case::id);
    requireOfRecord(found != cases.end(), "A case is not in the plan.");
    if (element number; record["run"].get(number) == simdjson::SUCCESS) {
        requireOfRecord(number.get_uint64().value() == m_recording.runs.size(), "Runs are out of order.");
    } else {
        m_openRuns.clear(); // Without numbers, nothing can refer to an earlier run again.
    }
    requireOfRecord(m_openRuns.size() < maximumOpenRuns, "More runs are open than the limit of 64.");
    m_openRuns.push_back(m_recording.runs.size());
    m_recording.runs.push_back({.caseIndex = static_cast<std::size_t>(found - cases.begin()),
                                .repeat = begun.repeat,
                                .range = {timeS, timeS}});
}

CaseRun& RunReader::runOf(element record)
{
    element number;
    const bool hasNumber = record["run"].get(number) == simdjson::SUCCESS;
    return openRun(hasNumber ? std::optional(number.get_uint64().value()) : std::nullopt);
}

CaseRun& RunReader::openRun(std::optional<std::size_t> number)
{
    const auto index = number.value_or(m_recording.runs.size() - 1);
    requireOfRecord(std::ranges::count(m_openRuns, index) > 0,
                    "A record that belongs to a case stands outside of one.");
    return m_recording.runs[index];
}

} // namespace jetbench
