#include "gui/link/transport.h"

#include "gui/link/ssh_session.h"
#include "shared/base/text.h"

#include <array>

namespace jetbench {
namespace {

class SshProcess final : public BoardProcess {
public:
    SshProcess(ssh_session session, const std::string& script)
        : m_session(session), m_channel(ssh_channel_new(session), ssh_channel_free)
    {
        const auto command = "exec sh -c '" + script + "'";
        if (!m_channel || ssh_channel_open_session(channel()) != SSH_OK ||
            ssh_channel_request_exec(channel(), command.c_str()) != SSH_OK) {
            throw linkLost();
        }
    }

    bool write(std::string_view bytes) override
    {
        while (!bytes.empty()) {
            const int written = ssh_channel_write(channel(), bytes.data(), static_cast<std::uint32_t>(bytes.size()));
            if (written <= 0) {
                return false; // Whether the command or the link ended, the next read tells.
            }
            bytes.remove_prefix(written);
        }
        return true;
    }

    void closeInput() override { ssh_channel_send_eof(channel()); }

    News read(std::chrono::milliseconds timeout) override
    {
        ssh_channel_poll_timeout(channel(), static_cast<int>(timeout.count()), 0);
        // Both streams share one window, so neither may be left to fill up.
        News news{drain(0), drain(1)};
        if (ssh_channel_is_eof(channel()) != 0) {
            news.exitStatus = ssh_channel_get_exit_status(channel());
        } else if (news.output.empty() && (ssh_is_connected(m_session) == 0 || ssh_channel_is_closed(channel()) != 0)) {
            throw linkLost();
        }
        return news;
    }

private:
    ssh_channel channel() const { return m_channel.get(); }

    Failure linkLost() const
    {
        return unreachable({.what = "The link to the board broke.", .because = asSentence(ssh_get_error(m_session))});
    }

    std::string drain(int isErrorStream)
    {
        constexpr std::size_t mostBytesAtOnce = 1U << 20U; // The caller gets its turn even under a flood.
        std::string bytes;
        std::array<char, 32768> chunk{};
        while (bytes.size() < mostBytesAtOnce) {
            const int count = ssh_channel_read_nonblocking(channel(), chunk.data(), chunk.size(), isErrorStream);
            if (count <= 0) {
                break;
            }
            bytes.append(chunk.data(), count);
        }
        return bytes;
    }

    ssh_session m_session;
    std::unique_ptr<ssh_channel_struct, decltype(&ssh_channel_free)> m_channel;
};

class SshTransport final : public Transport {
public:
    explicit SshTransport(SshSession session) : m_session(std::move(session)) {}

    std::unique_ptr<BoardProcess> start(const std::string& script) override
    {
        return std::make_unique<SshProcess>(m_session.get(), script);
    }

private:
    SshSession m_session;
};

} // namespace

std::unique_ptr<Transport> openSshTransport(const Login& login, const ShouldStop& shouldStop)
{
    auto session = connectSsh(login, shouldStop);
    verifyHostKey(session.get(), login);
    throwIfCancelled(shouldStop);
    authenticate(session.get(), login);
    return std::make_unique<SshTransport>(std::move(session));
}

} // namespace jetbench
