#pragma once

// JSON for every type that lists its members once, in `static void fields(auto& self, auto&& field)`.
// Reading skips fields that it does not know and leaves absent ones at their defaults.

#include <nlohmann/json.hpp>

#include <optional>
#include <string>

namespace jetbench {

using Json = nlohmann::ordered_json;

template <typename T>
concept HasFields = requires(T value) { T::fields(value, [](const char*, auto&) {}); };

template <typename T>
Json jsonOf(const T& value)
{
    return value;
}

template <typename T>
Json jsonOf(const std::optional<T>& value)
{
    return value ? Json(*value) : Json(nullptr);
}

template <typename T>
void assignFromJson(const Json& json, T& value)
{
    json.get_to(value);
}

template <typename T>
void assignFromJson(const Json& json, std::optional<T>& value)
{
    value = json.get<T>();
}

template <HasFields T>
void to_json(Json& json, const T& value) // NOLINT(readability-identifier-naming): the library's name
{
    json = Json::object();
    T::fields(value, [&json](const char* name, const auto& member) { json[name] = jsonOf(member); });
}

template <HasFields T>
void from_json(const Json& json, T& value) // NOLINT(readability-identifier-naming): the library's name
{
    T::fields(value, [&json](const char* name, auto& member) {
        if (const auto found = json.find(name); found != json.end() && !found->is_null()) {
            assignFromJson(*found, member);
        }
    });
}

/// Other programs' output need not be valid UTF-8; bad bytes become U+FFFD.
inline std::string jsonText(const Json& json, int indent = -1)
{
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace jetbench
