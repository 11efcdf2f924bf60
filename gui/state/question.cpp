#include "gui/state/question.h"

#include <algorithm>

namespace jetbench {

RunRequest requestToAnswer(Question question, RunRequest request)
{
    if (question == Question::ProfileProgram) {
        request.options["profile"] = true;
    }
    if (question == Question::CompareModels && request.targets.size() > 1) {
        // On several devices, the models would all be compared with the first one on the CPU.
        const auto onGpu = std::ranges::find(request.targets, Device::Gpu, &Target::device);
        request.targets = {onGpu != request.targets.end() ? *onGpu : request.targets.front()};
    }
    if (question == Question::CompareModels || question == Question::CompareCommands) {
        const auto chosen = request.pairing.value_or(Pairing());
        request.pair({.marginPercent = chosen.marginPercent, .timeLimitS = chosen.timeLimitS});
    }
    return request;
}

} // namespace jetbench
