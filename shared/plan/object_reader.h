#pragma once

#include "shared/base/json_fields.h"
#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jetbench {

enum class UnknownFields : std::uint8_t { Refuse, Skip };

/// Takes typed fields out of one JSON object, and words the errors for whoever typed it.
class ObjectReader {
public:
    ObjectReader(const Json& object, std::string place) : m_object(object), m_place(std::move(place))
    {
        if (!object.is_object()) {
            throw badInput({.what = "Expected an object in braces as " + m_place + "."});
        }
    }

    const Json* find(const std::string& name)
    {
        m_known.push_back(name);
        const auto found = m_object.find(name);
        return found == m_object.end() || found->is_null() ? nullptr : &*found;
    }

    std::optional<std::string> text(const std::string& name)
    {
        const auto* value = find(name);
        require(value == nullptr || value->is_string(), name, "text in quotes");
        return value != nullptr ? std::optional(value->get<std::string>()) : std::nullopt;
    }

    std::optional<double> number(const std::string& name)
    {
        const auto* value = find(name);
        require(value == nullptr || value->is_number(), name, "a number without quotes");
        return value != nullptr ? std::optional(value->get<double>()) : std::nullopt;
    }

    bool isTrue(const std::string& name)
    {
        const auto* value = find(name);
        require(value == nullptr || value->is_boolean(), name, "true or false, without quotes");
        return value != nullptr && value->get<bool>();
    }

    std::optional<int> wholeNumber(const std::string& name)
    {
        const auto value = number(name);
        if (!value) {
            return std::nullopt;
        }
        require(*value == std::floor(*value), name, "a whole number");
        return static_cast<int>(std::clamp<double>(*value, -1, std::numeric_limits<int>::max()));
    }

    std::vector<std::string> texts(const std::string& name)
    {
        const auto* value = find(name);
        require(value == nullptr || (value->is_array() && std::ranges::all_of(*value, &Json::is_string)), name,
                "a list of texts in quotes");
        return value != nullptr ? value->get<std::vector<std::string>>() : std::vector<std::string>();
    }

    /// With `asJson` each value is given as its JSON text; otherwise it must be a text itself.
    std::map<std::string, std::string> table(const std::string& name, bool asJson)
    {
        const auto* value = find(name);
        if (value == nullptr) {
            return {};
        }
        require(value->is_object() && (asJson || std::ranges::all_of(*value, &Json::is_string)), name,
                asJson ? "an object in braces" : "an object of texts in quotes");
        std::map<std::string, std::string> entries;
        for (const auto& [key, entry] : value->items()) {
            entries[key] = asJson ? jsonText(entry) : entry.get<std::string>();
        }
        return entries;
    }

    std::optional<std::string> textOrWholeNumber(const std::string& name)
    {
        const auto* value = find(name);
        require(value == nullptr || value->is_string() || value->is_number_integer(), name,
                "text in quotes, or a whole number");
        if (value == nullptr) {
            return std::nullopt;
        }
        return value->is_string() ? value->get<std::string>() : value->dump();
    }

    /// The first of `choices` is the default.
    template <typename Enum>
    Enum choice(const std::string& name, std::initializer_list<Enum> choices)
    {
        return optionalChoice(name, choices).value_or(*choices.begin());
    }

    template <typename Enum>
    std::optional<Enum> optionalChoice(const std::string& name, std::initializer_list<Enum> choices)
    {
        const auto given = text(name);
        if (!given) {
            return std::nullopt;
        }
        std::vector<std::string> names;
        for (const auto candidate : choices) {
            if (lowerCase(trimmed(*given)) == nameOf(candidate)) {
                return candidate;
            }
            names.push_back(inQuotes(nameOf(candidate)));
        }
        throw mustBe(name, listInWords(names, "or"));
    }

    void require(bool holds, const std::string& name, const std::string& expectation) const
    {
        if (!holds) {
            throw mustBe(name, expectation);
        }
    }

    void finish(UnknownFields unknownFields) const
    {
        for (const auto& [name, value] : m_object.items()) {
            if (unknownFields == UnknownFields::Refuse && std::ranges::find(m_known, name) == m_known.end()) {
                throw badInput({.what = "There is an unknown field " + inQuotes(name) + " in " + m_place + ".",
                                .remedy = "The fields are " + listInWords(m_known) + "."});
            }
        }
    }

private:
    Failure mustBe(const std::string& name, const std::string& expectation) const
    {
        return badInput({.what = inQuotes(name) + " in " + m_place + " must be " + expectation + "."});
    }

    const Json& m_object;
    std::string m_place;
    std::vector<std::string> m_known;
};

} // namespace jetbench
