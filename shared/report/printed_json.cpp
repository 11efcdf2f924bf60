#include "shared/report/printed_json.h"

#include "shared/base/text.h"

#include <array>
#include <cmath>

namespace jetbench {

std::string printed(const Json& json)
{
    Json rounded = json;
    std::vector<Json*> pending{&rounded};
    while (!pending.empty()) {
        auto& value = *pending.back();
        pending.pop_back();
        if (value.is_structured()) {
            for (auto& child : value) {
                pending.push_back(&child);
            }
        } else if (value.is_number_float() && std::isfinite(value.get<double>())) {
            std::array<char, 32> digits{};
            std::to_chars(digits.begin(), digits.end() - 1, value.get<double>(), std::chars_format::general, 7);
            value = jsonOf(leadingNumber<double>(digits.data()));
        }
    }
    return jsonText(rounded, 2) + '\n';
}

} // namespace jetbench
