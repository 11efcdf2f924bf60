#include "agent/board/jetson_names.h"

#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

using Names = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// The name of the first key that occurs in `text`.
std::optional<std::string> lookUp(std::string_view text, Names names)
{
    for (const auto& [key, name] : names) {
        if (contains(text, key)) {
            return std::string(name);
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> jetsonModule(std::string_view compatible)
{
    return lookUp(compatible, {{"-2180", "TX1"},
                               {"p3448-0003", "Nano 2GB"},
                               {"p3448", "Nano"},
                               {"p3489-0888", "TX2 4GB"},
                               {"p3489", "TX2i"},
                               {"p3310", "TX2"},
                               {"p3636", "TX2 NX"},
                               {"p2888-0001", "AGX Xavier 16GB"},
                               {"p2888-0004", "AGX Xavier 32GB"},
                               {"p2888-0005", "AGX Xavier 64GB"},
                               {"p2888-0008", "AGX Xavier Industrial"},
                               {"p2888", "AGX Xavier"},
                               {"p3668-0003", "Xavier NX 16GB"},
                               {"p3668", "Xavier NX"},
                               {"p3701-0004", "AGX Orin 32GB"},
                               {"p3701-0005", "AGX Orin 64GB"},
                               {"p3701", "AGX Orin"},
                               {"p3767-0000", "Orin NX 16GB"},
                               {"p3767-0001", "Orin NX 8GB"},
                               {"p3767-0003", "Orin Nano 8GB"},
                               {"p3767-0004", "Orin Nano 4GB"},
                               {"p3767-0005", "Orin Nano 8GB"},
                               {"p3834-0008", "Thor T5000"},
                               {"p3834-0000", "Thor T4000"}});
}

std::optional<std::string> jetsonGpu(std::string_view compatible)
{
    return lookUp(compatible, {{"tegra210", "Maxwell, compute capability 5.3"},
                               {"tegra186", "Pascal, compute capability 6.2"},
                               {"tegra194", "Volta, compute capability 7.2"},
                               {"tegra234", "Ampere, compute capability 8.7"},
                               {"tegra264", "Blackwell, compute capability 11.0"}});
}

std::optional<std::string> jetpackOf(std::string_view l4t)
{
    return lookUp(
        'R' + std::string(l4t) + '.',
        {{"R24.2.", "2.3"},     {"R28.1.", "3.1"},           {"R28.", "3.x"},           {"R31.", "4.x"},
         {"R32.1.", "4.2"},     {"R32.2.0.", "4.2.1"},       {"R32.2.1.", "4.2.2"},     {"R32.2.3.", "4.2.3"},
         {"R32.3.1.", "4.3"},   {"R32.4.2.", "4.4 preview"}, {"R32.4.3.", "4.4"},       {"R32.4.4.", "4.4.1"},
         {"R32.5.0.", "4.5"},   {"R32.5.", "4.5.1"},         {"R32.6.", "4.6"},         {"R32.7.1.", "4.6.1"},
         {"R32.7.2.", "4.6.2"}, {"R32.7.3.", "4.6.3"},       {"R32.7.4.", "4.6.4"},     {"R32.7.5.", "4.6.5"},
         {"R32.7.6.", "4.6.6"}, {"R32.7.", "4.6.x"},         {"R32.", "4.x"},           {"R34.", "5.0 preview"},
         {"R35.1.", "5.0.2"},   {"R35.2.", "5.1"},           {"R35.3.", "5.1.1"},       {"R35.4.", "5.1.2"},
         {"R35.5.", "5.1.3"},   {"R35.6.0.", "5.1.4"},       {"R35.6.1.", "5.1.5"},     {"R35.6.2.", "5.1.5"},
         {"R35.6.4.", "5.1.6"}, {"R35.", "5.1.x"},           {"R36.2.", "6.0 preview"}, {"R36.3.", "6.0"},
         {"R36.4.0.", "6.1"},   {"R36.4.2.", "6.1 rev. 1"},  {"R36.4.3.", "6.2"},       {"R36.4.4.", "6.2.1"},
         {"R36.4.7.", "6.2.1"}, {"R36.5.0.", "6.2.2"},       {"R36.", "6.x"},           {"R38.2.", "7.0"},
         {"R38.4.", "7.1"},     {"R39.2.", "7.2"},           {"R38.", "7.x"},           {"R39.", "7.x"}});
}

} // namespace jetbench::agent
