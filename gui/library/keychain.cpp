#include "gui/library/keychain.h"

#include "gui/library/settings.h"
#include "shared/base/text.h"

#include <qt6keychain/keychain.h>

namespace jetbench {
namespace {

/// It deletes itself. Jobs wait in one queue, which a job that was deleted early would hold up.
template <typename Job>
Job* newJob(const QString& name)
{
    auto* job = new Job("JetBench");
    job->setKey(name);
    job->setInsecureFallback(false); // That would be a plain file.
    return job;
}

} // namespace

bool Keychain::recall(const LoginQuestion& question)
{
    const auto name = QString::fromStdString(question.subject());
    if (!question.canBeRemembered() || m_tried.contains(name) ||
        !settings::board(m_board).keychainNames.contains(name)) {
        return false;
    }
    m_tried.insert(name);
    auto* job = newJob<QKeychain::ReadPasswordJob>(name);
    connect(job, &QKeychain::Job::finished, this, [this, job, name] {
        if (m_tried.contains(name)) { // Or the login has been given up.
            emit recalled(job->textData());
        }
    });
    job->start();
    return true;
}

void Keychain::noteAnswer(const LoginQuestion& question, const QString& secret, bool isToBeKept)
{
    const auto name = QString::fromStdString(question.subject());
    m_toKeep.remove(name);
    if (isToBeKept && question.canBeRemembered() && !secret.isEmpty()) {
        m_toKeep[name] = secret;
    }
}

void Keychain::keepAnswers()
{
    for (auto answer = m_toKeep.cbegin(); answer != m_toKeep.cend(); ++answer) {
        auto* job = newJob<QKeychain::WritePasswordJob>(answer.key());
        job->setTextData(answer.value());
        connect(job, &QKeychain::Job::finished, this, [this, job] {
            if (job->error() == QKeychain::NoError) {
                setListed(job->key(), true);
                return;
            }
            emit failed({.what = "The system's keychain could not store the password.",
                         .because = asSentence(job->errorString().toStdString()),
                         .remedy = "JetBench keeps the password in memory only, and will ask for it again."});
        });
        job->start();
    }
    reset();
}

void Keychain::reset()
{
    m_tried.clear();
    m_toKeep.clear();
}

bool Keychain::holdsAny() const
{
    return !settings::board(m_board).keychainNames.isEmpty();
}

void Keychain::forgetAll()
{
    for (const auto& name : settings::board(m_board).keychainNames) {
        setListed(name, false);
        auto* job = newJob<QKeychain::DeletePasswordJob>(name);
        connect(job, &QKeychain::Job::finished, this, [this, job] {
            if (job->error() != QKeychain::NoError && job->error() != QKeychain::EntryNotFound) {
                emit failed({.what = "The password is still in the system's keychain.",
                             .because = asSentence(job->errorString().toStdString()),
                             .remedy = "Remove JetBench's entry there yourself."});
            }
        });
        job->start();
    }
}

void Keychain::setListed(const QString& name, bool isListed) const
{
    auto saved = settings::board(m_board);
    saved.keychainNames.removeAll(name);
    if (isListed) {
        saved.keychainNames.append(name);
    }
    settings::saveBoard(saved);
}

} // namespace jetbench
