#pragma once

#include <span>
#include <string>
#include <string_view>

namespace jetbench {

struct Term {
    std::string_view name;
    std::string_view explanation;
};

/// The words that the window and the reports use and a newcomer may not know, in alphabetical order.
std::span<const Term> glossary();
/// Of the term with exactly that name; empty if there is none.
std::string explanationOf(std::string_view name);
/// A line for each term that stands in the text as a word.
std::string explainTermsIn(std::string_view text);

} // namespace jetbench
