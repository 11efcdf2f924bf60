#include "gui/state/model_inspector.h"

#include "gui/files/users_file.h"
#include "gui/library/recording_library.h"
#include "gui/link/model_inspection.h"
#include "shared/report/inspection_text.h"

namespace jetbench {

ModelInspector::ModelInspector(BoardSession& board, QObject* parent) : QObject(parent), m_board(&board)
{
    connect(&board, &BoardSession::inspected, this, &ModelInspector::takeAnswer);
    connect(&board, &BoardSession::connected, this, &ModelInspector::askBoard);
    connect(&board, &BoardSession::runEnded, this, &ModelInspector::askBoard);
}

void ModelInspector::inspect(const WorkloadForm& form)
{
    m_reading.drop();
    m_found = {};
    m_problem.reset();
    m_hasAsked = false;
    m_choosesRuntime = !form.runtime;
    if (form.subject.trimmed().isEmpty()) {
        emit changed();
        return;
    }
    m_reading.run(
        [form] {
            Findings found{form.request().plan()};
            for (const auto& benchmark : found.plan.cases) {
                if (std::ranges::count(found.inspections, benchmark.model, &InspectionRecord::model) == 0) {
                    found.inspections.push_back(inspectLocally(benchmark));
                }
            }
            return found;
        },
        [this](const Findings& found) {
            m_found = found;
            askBoard();
            emit changed();
        },
        [this](const Problem& problem) {
            m_problem = problem;
            emit changed();
        });
}

QString ModelInspector::summary() const
{
    QStringList lines;
    for (const auto& inspection : m_found.inspections) {
        const auto name =
            m_found.inspections.size() > 1 ? ModelSource(inspection.model, inspection.format).label() + ": " : "";
        if (!inspection.problem) {
            lines.append(QString::fromStdString(name + describeModel(inspection)));
        }
    }
    return lines.join('\n');
}

bool ModelInspector::isLanguageModel() const
{
    return std::ranges::any_of(m_found.plan.cases, &Case::isLanguageModel);
}

QString ModelInspector::runtimes() const
{
    if (summary().isEmpty() || m_board.isNull() || m_problem) {
        return {};
    }
    const auto board = boardDisplayName(m_board->name());
    const auto& offers = m_found.inspections.front().runtimes;
    if (offers.empty()) {
        return (m_hasAsked ? tr("Looking for runtimes on %1…")
                           : tr("Connect to %1 to see its runtimes. The board must be idle."))
            .arg(board);
    }
    QStringList lines{tr("Runtimes on %1:").arg(board)};
    for (const auto& offer : offers) {
        lines.append((offer.problem ? "✗  " : "✓  ") + QString::fromStdString(describeOffer(offer)));
    }
    return lines.join('\n');
}

QString ModelInspector::obstacle() const
{
    const auto ofBoard = substituteRuntime() ? std::nullopt : obstacleToFirstCase();
    return QString::fromStdString((m_problem ? m_problem : ofBoard).value_or(Problem()).text());
}

std::optional<std::string> ModelInspector::substituteRuntime() const
{
    const auto* usable = m_choosesRuntime && m_found.inspections.size() == 1 && obstacleToFirstCase()
                             ? m_found.inspections.front().firstUsable()
                             : nullptr;
    return usable != nullptr ? std::optional(usable->runtime) : std::nullopt;
}

void ModelInspector::askBoard()
{
    m_hasAsked = !m_board.isNull() && m_board->state() == BoardSession::State::Ready && !m_found.plan.cases.empty();
    if (m_hasAsked) {
        m_board->inspect(m_found.plan);
    }
}

void ModelInspector::takeAnswer(const std::vector<InspectionRecord>& inspections)
{
    if (!m_hasAsked || inspections.empty()) {
        return;
    }
    if (inspections.front().model.empty()) {
        m_problem = inspections.front().problem;
    } else {
        m_problem.reset();
        m_found.inspections = inspections;
    }
    emit changed();
}

std::optional<Problem> ModelInspector::obstacleToFirstCase() const
{
    return m_found.inspections.empty() ? std::nullopt
                                       : obstacleTo(m_found.plan.cases.front(), m_found.inspections.front());
}

} // namespace jetbench
