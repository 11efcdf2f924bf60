#include "shared/protocol/plan/study_model.h"

#include <algorithm>
#include <utility>

namespace jetbench {
namespace {

Case caseLike(const Case& pattern, RunRequest request)
{
    request.mode = pattern.mode;
    request.targets = {pattern.target};
    request.batches = pattern.batch == 1 ? std::vector<int>() : std::vector{pattern.batch * request.defaultBatch()};
    request.findsLargestBatch = pattern.findsLargestBatch;
    request.clocks = pattern.clocks ? std::vector{*pattern.clocks} : std::vector<Clocks>();
    request.durationS = pattern.durationS;
    request.repeats = pattern.repeats;
    if (pattern.runtime.name != usualRuntimeOf(pattern).name) {
        request.runtime = pattern.runtime.name;
    }
    auto plain = request.plan().cases.front();
    request.options = pattern.options;
    request.options["profile"] = pattern.isProfiled;
    try {
        return request.plan().cases.front();
    } catch (const Failure&) { // Not every runtime has the pattern's options, and the timing is worth having without.
        return plain;
    }
}

} // namespace

Plan withModel(Plan pattern, const RunRequest& model)
{
    if (const auto first = model.firstCase();
        first.isCommand() || first.isLanguageModel() || !model.otherModels.empty()) {
        throw badInput({.what = "A study takes one model, which is neither a language model nor a command."});
    }
    std::optional<Problem> refusal;
    for (const auto& each : std::exchange(pattern.cases, {})) {
        try {
            if (auto own = caseLike(each, model); std::ranges::count(pattern.cases, own.id, &Case::id) == 0) {
                pattern.cases.push_back(std::move(own));
            }
        } catch (const Failure& failure) {
            refusal = failure.problem();
        }
    }
    if (refusal && pattern.cases.empty()) {
        throw badInput(*refusal);
    }
    if (pattern.cases.size() < 2) {
        pattern.pairing.reset();
    }
    pattern.validate();
    return pattern;
}

} // namespace jetbench
