#include "shared/base/problem.h"

#include "shared/base/text.h"

#include <system_error>
#include <utility>

namespace jetbench {

std::string Problem::explanation() const
{
    return joinNonEmpty({because, remedy}, " ");
}

std::string Problem::text() const
{
    return joinNonEmpty({what, because, remedy}, " ");
}

Failure::Failure(Kind kind, Problem problem)
    : std::runtime_error(problem.text()), m_kind(kind), m_problem(std::move(problem))
{
}

Failure failed(Problem problem)
{
    return {Failure::Kind::Failed, std::move(problem)};
}

Failure badInput(Problem problem)
{
    return {Failure::Kind::BadInput, std::move(problem)};
}

Failure unreachable(Problem problem)
{
    return {Failure::Kind::Unreachable, std::move(problem)};
}

Problem problemOf(const std::exception& error)
{
    if (const auto* failure = dynamic_cast<const Failure*>(&error)) {
        return failure->problem();
    }
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
        return {.what = "JetBench has run out of memory."};
    }
    return {.what = "JetBench met an unexpected error.", .because = asSentence(error.what())};
}

std::string systemErrorSentence(int errorNumber)
{
    return asSentence(std::generic_category().message(errorNumber));
}

} // namespace jetbench
