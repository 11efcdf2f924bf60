#include "shared/protocol/plan/expected_speed.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <map>

namespace jetbench {

ExpectedSpeed ExpectedSpeed::parse(std::string_view text)
{
    static const std::map<std::string, ExpectedSpeed> units{{"us", {1e-3}},
                                                            {"µs", {1e-3}},
                                                            {"ms", {1}},
                                                            {"s", {1e3}},
                                                            {"fps", {1, true}},
                                                            {"images/s", {1, true}},
                                                            {"tokens/s", {1, true}},
                                                            {"samples/s", {1, true}}};
    text = trimmed(text);
    double number = 0;
    const auto* rest = std::from_chars(text.begin(), text.end(), number).ptr;
    const auto unit = units.find(lowerCase(trimmed({rest, text.end()})));
    if (unit == units.end() || !(number >= 1e-6 && number <= 1e9)) {
        throw badInput({.what = inQuotes(text) + " is not a valid expected speed.",
                        .remedy = "Write a number above 0 with its unit, such as 4.5ms, 220fps or 19tokens/s."});
    }
    return {number * unit->second.value, unit->second.isRate};
}

} // namespace jetbench
