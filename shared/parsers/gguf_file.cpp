#include "shared/parsers/gguf_file.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <cstring>
#include <map>

namespace jetbench {
namespace {

Failure damagedGguf()
{
    return failed({.what = "It is truncated or damaged.", .remedy = "Copy or download it again."});
}

class GgufReader {
public:
    explicit GgufReader(std::string_view bytes) : m_rest(bytes) {}

    std::size_t restBytes() const { return m_rest.size(); }

    std::string_view take(std::uint64_t count)
    {
        if (count > m_rest.size()) {
            throw damagedGguf();
        }
        return std::exchange(m_rest, m_rest.substr(count)).substr(0, count);
    }

    std::uint64_t number(std::size_t bytes)
    {
        std::uint64_t value = 0;
        std::memcpy(&value, take(bytes).data(), bytes); // The format and both architectures are little-endian.
        return value;
    }

    std::string_view text() { return take(number(8)); }

    /// Only texts and whole numbers matter here. A list of numbers, one for each layer, gives its mean.
    Json value()
    {
        constexpr std::uint64_t listType = 9;
        const auto type = number(4);
        if (type != listType) {
            return single(type);
        }
        const auto entryType = number(4);
        const auto count = number(8);
        double sum = 0;
        for (std::uint64_t index = 0; index < count; ++index) {
            if (entryType == textType) {
                text();
            } else if (const auto entry = single(entryType); entry.is_number()) {
                sum += entry.get<double>();
            }
        }
        return count > 0 && entryType != textType ? Json(sum / static_cast<double>(count)) : Json();
    }

private:
    static constexpr std::uint64_t textType = 8;

    Json single(std::uint64_t type)
    {
        constexpr std::size_t longestText = 100;
        constexpr std::array<std::size_t, 13> bytesByType{1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8};
        if (type == textType) {
            return text().substr(0, longestText);
        }
        if (type >= bytesByType.size() || bytesByType.at(type) == 0) {
            throw damagedGguf();
        }
        const auto bits = number(bytesByType.at(type));
        return type == 6 || type == 12 ? Json() : Json(bits); // Those two are floats.
    }

    std::string_view m_rest;
};

std::optional<double> countIn(const Json& metadata, const std::string& key)
{
    constexpr double largest = 1 << 24;
    const auto architecture = metadata.find("general.architecture");
    const auto found = architecture != metadata.end() && architecture->is_string()
                           ? metadata.find(architecture->get<std::string>() + '.' + key)
                           : metadata.end();
    const double count = found != metadata.end() && found->is_number() ? found->get<double>() : 0;
    return count > 0 && count <= largest ? std::optional(count) : std::nullopt;
}

/// A tensor reaches to the next one, so no table of the many quantisations is needed.
void measureTensors(GgufReader& reader, std::uint64_t count, std::size_t fileBytes, std::uint64_t alignment,
                    LanguageModel& model)
{
    std::map<std::uint64_t, std::string_view> namesByOffset;
    double parameters = 0;
    double leastEnd = 0;
    for (; count > 0; --count) {
        const auto name = reader.text();
        double values = 1;
        for (auto axes = reader.number(4); axes > 0; --axes) {
            values = std::min(values * static_cast<double>(reader.number(8)), 1e15);
        }
        reader.number(4);
        const auto offset = reader.number(8);
        namesByOffset[offset] = name;
        parameters += values;
        leastEnd =
            std::max(leastEnd, static_cast<double>(offset) + (values / 8)); // No type has less than a bit a value.
    }
    const auto start = (fileBytes - reader.restBytes() + alignment - 1) / alignment * alignment;
    if (namesByOffset.empty()) {
        return;
    }
    if (start > fileBytes || leastEnd > static_cast<double>(fileBytes - start)) {
        throw damagedGguf();
    }
    const auto allBytes = fileBytes - start;
    const auto bytesOf = [&](std::string_view name) -> std::uint64_t {
        const auto found = std::ranges::find(namesByOffset, name, [](const auto& entry) { return entry.second; });
        if (found == namesByOffset.end()) {
            return 0;
        }
        return (std::next(found) == namesByOffset.end() ? allBytes : std::next(found)->first) - found->first;
    };
    model.parameters = std::llround(std::min(parameters, 1e15));
    model.weightBytes = allBytes;
    // A token reads one row of the embeddings, unless they serve as the output layer too.
    model.bytesPerToken = allBytes - (bytesOf("output.weight") > 0 ? bytesOf("token_embd.weight") : 0);
}

} // namespace

GgufFile readGguf(std::string_view bytes)
{
    constexpr std::uint64_t mostKeys = 2000;
    constexpr std::uint64_t mostTensors = 100'000;
    GgufReader reader(bytes);
    reader.take(4);
    if (const auto version = reader.number(4); version != 2 && version != 3) {
        throw failed({.what = "It is big-endian, or has a GGUF version that JetBench cannot read.",
                      .remedy = "Convert the model again, with the board's llama.cpp."});
    }
    const auto tensors = reader.number(8);
    const auto keys = reader.number(8);
    if (keys > mostKeys || tensors > mostTensors) {
        throw damagedGguf();
    }
    Json metadata = Json::object();
    for (std::uint64_t index = 0; index < keys; ++index) {
        const std::string key(reader.text().substr(0, 200));
        metadata[key] = reader.value();
    }
    const auto wholeAt = [&](const char* key, std::uint64_t usual) {
        return metadata[key].is_number_unsigned() ? metadata[key].get<std::uint64_t>() : usual;
    };
    if (metadata["general.architecture"] == "clip" || metadata["general.type"] == "adapter") {
        throw failed({.what = "It is an image encoder or a LoRA adapter, not a complete language model.",
                      .remedy = "Give the model that it belongs to."});
    }
    if (wholeAt("split.no", 0) > 0) {
        throw failed(
            {.what = "It is not the first part of a split model.", .remedy = "Give the part with 00001 in its name."});
    }
    GgufFile file{languageModelOf(metadata),
                  static_cast<int>(std::clamp<std::uint64_t>(wholeAt("split.count", 1), 1, 9999))};
    measureTensors(reader, tensors, bytes.size(),
                   std::clamp<std::uint64_t>(wholeAt("general.alignment", 32), 1, 1 << 20), file.model);
    if (hasExperts(metadata)) {
        file.model.bytesPerToken.reset();
    }
    return file;
}

LanguageModel languageModelOf(const Json& metadata)
{
    constexpr double bytesPerValue = 2;
    LanguageModel model{.layers = countIn(metadata, "block_count"),
                        .contextTokens = countIn(metadata, "context_length")};
    if (const auto name = metadata.find("general.architecture"); name != metadata.end() && name->is_string()) {
        model.architecture = *name;
    }
    const auto heads = countIn(metadata, "attention.head_count");
    const auto width = countIn(metadata, "embedding_length");
    if (heads && width && model.layers) {
        const double values = countIn(metadata, "attention.key_length").value_or(*width / *heads) +
                              countIn(metadata, "attention.value_length").value_or(*width / *heads);
        const double keyHeads = countIn(metadata, "attention.head_count_kv").value_or(*heads);
        model.cacheBytesPerToken = std::llround(std::min(bytesPerValue * *model.layers * keyHeads * values, 1e12));
    }
    return model;
}

bool hasExperts(const Json& metadata)
{
    return countIn(metadata, "expert_count") > 1.0;
}

} // namespace jetbench
