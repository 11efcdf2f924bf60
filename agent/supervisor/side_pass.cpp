#include "agent/supervisor/side_pass.h"

#include "agent/sensors/sensor_file.h"
#include "agent/supervisor/diagnosis.h"
#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

bool isMemoryScarce()
{
    constexpr std::int64_t leastKib = 150 << 10;
    const auto meminfo = readFile("/proc/meminfo").value_or("");
    const auto reserveKib = std::max(leastKib, numberAfterKey(meminfo, "MemTotal:").value_or(0) / 25);
    return numberAfterKey(meminfo, "MemAvailable:").value_or(reserveKib) < reserveKib;
}

std::string lastLinesOf(std::string_view text)
{
    const auto lines = split(text, "\n");
    return joinNonEmpty({lines.end() - std::min<std::ptrdiff_t>(std::ssize(lines), linesQuoted), lines.end()}, "\n");
}

} // namespace

void PassResult::throwOnMishap() const
{
    if (mishap) {
        throw CaseEnded(*mishap);
    }
}

FactsRecord PassResult::facts() const
{
    FactsRecord facts;
    for (const auto& record : records) {
        if (record.value("k", "") == FactsRecord::kind) {
            record.get_to(facts);
        }
    }
    return facts;
}

PassResult SidePass::run(const RunContext& context) const
{
    int shownS = -1;
    bool ranOutOfMemory = false;
    const auto result = runCommand(command, [&](Seconds elapsed) {
        if (const auto elapsedS = static_cast<int>(elapsed.count()); std::exchange(shownS, elapsedS) != elapsedS) {
            context.journal.add(StageRecord{stage.stage, stage.text + ", " + std::to_string(elapsedS) + " s"});
        }
        ranOutOfMemory = sparesMemory && isMemoryScarce();
        return !ranOutOfMemory && elapsed < patience && !context.stop.isRequested();
    });

    PassResult pass{.log = result.errors + result.output};
    Mishap mishap{result.exit.value_or(Exit()), ranOutOfMemory ? "The board is almost out of memory" : "",
                  lastLinesOf(result.errors), pass.log};
    for (const auto line : split(result.output, "\n")) {
        if (auto record = Json::parse(line, nullptr, false); record.is_object()) {
            mishap.error = record.value("k", "") == "error" ? record.value("text", "") : mishap.error;
            pass.records.push_back(std::move(record));
        }
    }
    if (result.succeeded()) {
        return pass;
    }
    if (result.exit || ranOutOfMemory) {
        pass.mishap = diagnose(mishap, context.board);
    } else if (context.stop.isRequested()) {
        pass.mishap = stoppedEnd();
    } else {
        pass.mishap = {std::string(status::failed), noProgressProblem(patience, mishap.lastLogLines)};
    }
    return pass;
}

} // namespace jetbench::agent
