#pragma once

#include "shared/analysis/results.h"

namespace jetbench {

class StudyRun;

/// One of the ready questions. Its plan is resources/studies/ID.json, or ID.own-model.json.
struct Study {
    std::string_view id;
    std::string_view method;
    std::string_view plot;
    void (*answer)(StudyRun& run);
};

std::span<const Study> studies();

/// Of a study or a test. Nothing for any other recording.
std::optional<Conclusion> conclusionOf(const Recording& recording, const Results& results);

} // namespace jetbench
