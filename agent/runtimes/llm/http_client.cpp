#include "agent/runtimes/llm/http_client.h"

#include "agent/os/process.h"
#include "agent/os/stop_request.h"
#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/parsers/token_stream.h"
#include "shared/protocol/failure_codes.h"
#include "shared/protocol/job.h"

#include <arpa/inet.h>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <poll.h>

namespace jetbench::agent {
namespace {

namespace http = boost::beast::http;

sockaddr* asAddress(sockaddr_in6& storage)
{
    return reinterpret_cast<sockaddr*>(&storage);
}

std::optional<sockaddr_in6> addressOf(const std::string& number, int port)
{
    sockaddr_in6 address{.sin6_family = AF_INET6, .sin6_port = htons(port)};
    sockaddr_in old{.sin_family = AF_INET, .sin_port = htons(port)};
    if (inet_pton(AF_INET, number.c_str(), &old.sin_addr) == 1) {
        std::memcpy(&address, &old, sizeof old);
        return address;
    }
    return inet_pton(AF_INET6, number.c_str(), &address.sin6_addr) == 1 ? std::optional(address) : std::nullopt;
}

/// A static program cannot load the system's modules for names, so the system's own tool looks them up.
std::vector<sockaddr_in6> addressesOf(const Endpoint& endpoint, const std::function<void()>& keepWatch)
{
    auto numbers = endpoint.host == "localhost" ? "127.0.0.1\n::1" : endpoint.host;
    if (numbers == endpoint.host && !addressOf(numbers, 0)) {
        numbers = runCommand({{"getent", "ahosts", endpoint.host}}, [&](Seconds elapsed) {
                      keepWatch();
                      return elapsed < Seconds(30);
                  }).output;
    }
    std::vector<sockaddr_in6> addresses;
    for (const auto line : split(numbers, "\n")) {
        const auto address = addressOf(std::string(line.substr(0, line.find(' '))), endpoint.port);
        if (address && !contains(line, "DGRAM") && !contains(line, "RAW")) {
            addresses.push_back(*address);
        }
    }
    return !addresses.empty()
               ? addresses
               : throw failed({.what = "The board cannot resolve the host name " + inQuotes(endpoint.host) + '.',
                               .code = failure_code::server});
}

} // namespace

struct HttpExchange::Parser : http::response_parser<http::string_body> {};

HttpExchange::HttpExchange(FileDescriptor socket) : m_socket(std::move(socket)), m_parser(std::make_unique<Parser>())
{
    constexpr std::uint64_t mostBodyBytes = 1U << 28U;
    m_parser->body_limit(mostBodyBytes);
}

HttpExchange::~HttpExchange() = default;

std::string HttpExchange::read()
{
    constexpr std::size_t mostUnparsedBytes = 1U << 20U;
    std::array<char, 1U << 16U> bytes; // NOLINT(*-member-init): it is read for every token.
    const auto count = recv(m_socket.get(), bytes.data(), bytes.size(), 0);
    m_isOver = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
    m_unparsed.append(bytes.data(), std::max<ssize_t>(count, 0));
    boost::beast::error_code error;
    std::size_t parsed = 0;
    while (parsed < m_unparsed.size() && !error && !m_parser->is_done()) {
        parsed += m_parser->put(boost::asio::buffer(m_unparsed) + parsed, error);
    }
    m_unparsed.erase(0, parsed);
    if ((error && error != http::error::need_more) || m_unparsed.size() > mostUnparsedBytes) {
        throw failed({.what = "The server's answer is not plain HTTP.",
                      .because = asSentence(capitalised(error.message())),
                      .code = failure_code::server});
    }
    m_isOver = m_isOver || m_parser->is_done();
    return std::exchange(m_parser->get().body(), {});
}

int HttpExchange::status() const
{
    return m_parser->is_header_done() ? static_cast<int>(m_parser->get().result_int()) : 0;
}

Json HttpAnswer::json() const
{
    auto parsed = serverJsonOf(body);
    return parsed.is_object() ? parsed : Json::object();
}

HttpClient::HttpClient(Endpoint endpoint, std::function<void()> keepWatch)
    : m_endpoint(std::move(endpoint)), m_keepWatch(std::move(keepWatch))
{
}

std::unique_ptr<HttpExchange> HttpClient::send(const std::string& path, const Json& body)
{
    const auto content = body.is_null() ? "" : jsonText(body);
    const auto request =
        (body.is_null() ? "GET " : "POST ") + path + " HTTP/1.1\r\nHost: " + m_endpoint.authority() +
        "\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: " + std::to_string(content.size()) +
        (apiKey ? "\r\nAuthorization: Bearer " + *apiKey : "") + "\r\n\r\n" + content;
    auto socket = connectToServer();
    const auto deadline = Clock::now() + std::chrono::seconds(30);
    // A server may refuse before it has read everything, and its answer then says why.
    for (std::string_view rest = request; !rest.empty() && await(socket.get(), POLLOUT, deadline);) {
        const auto count = ::send(socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
        rest.remove_prefix(count < 0 && errno != EAGAIN ? rest.size() : std::max<ssize_t>(count, 0));
    }
    return std::make_unique<HttpExchange>(std::move(socket));
}

HttpAnswer HttpClient::ask(const std::string& path, const Json& body, Seconds timeout)
{
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout);
    const auto exchange = send(path, body);
    HttpAnswer answer;
    while (!exchange->isOver()) {
        if (!await(exchange->descriptor(), POLLIN, deadline)) {
            throw failed({.what = "The server did not answer within " + formatShort(timeout.count()) + " s.",
                          .code = failure_code::timeout});
        }
        answer.body += exchange->read();
    }
    answer.status = exchange->status();
    return answer;
}

bool HttpClient::isLocal()
{
    const auto socket = connectToServer();
    std::array<sockaddr_in6, 2> ends{};
    socklen_t bytes = sizeof(sockaddr_in6);
    getsockname(socket.get(), asAddress(ends[0]), &bytes);
    getpeername(socket.get(), asAddress(ends[1]), &bytes);
    ends[0].sin6_port = ends[1].sin6_port;
    constexpr std::uint32_t loopbackNet = 127;
    const bool isLoopback = ends[0].sin6_family == AF_INET && ntohl(ends[0].sin6_flowinfo) >> 24U == loopbackNet;
    return isLoopback || std::memcmp(ends.data(), &ends[1], bytes) == 0;
}

FileDescriptor HttpClient::connectToServer()
{
    m_addresses = m_addresses.empty() ? addressesOf(m_endpoint, m_keepWatch) : m_addresses;
    int firstError = 0;
    for (auto& address : m_addresses) {
        FileDescriptor socket(::socket(address.sin6_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        int error = connect(socket.get(), asAddress(address), sizeof address) == 0 ? 0 : errno;
        if (error == EINPROGRESS) {
            socklen_t bytes = sizeof error;
            const bool isAnswered = await(socket.get(), POLLOUT, Clock::now() + std::chrono::seconds(10));
            getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &error, &bytes);
            error = isAnswered ? error : ETIMEDOUT;
        }
        if (error == 0) {
            std::swap(address, m_addresses.front());
            return socket;
        }
        firstError = firstError != 0 ? firstError : error;
    }
    throw failed({.what = "No server answers at " + m_endpoint.authority() + ", as seen from the board.",
                  .because = systemErrorSentence(firstError),
                  .code = failure_code::server});
}

bool HttpClient::await(int descriptor, short events, Clock::time_point deadline) const
{
    for (pollfd watched{descriptor, events, 0}; Clock::now() < deadline;) {
        const bool isReady = poll(&watched, 1, static_cast<int>(stopPollPeriod.count())) > 0;
        m_keepWatch();
        if (isReady) {
            return true;
        }
    }
    return false;
}

Failure refusal(const HttpAnswer& answer)
{
    const bool wantsKey = answer.status == 401 || answer.status == 403;
    const auto error = serverErrorIn(answer.body);
    const auto* otherRemedy = contains(error, "context size") ? raiseTheContext : "";
    return failed({answer.status == 0
                       ? "The server closed the connection without an answer."
                       : "The server refused the request, with HTTP " + std::to_string(answer.status) + '.',
                   asSentence(error),
                   wantsKey ? "Give its key in " + std::string(apiKeyVariable) + ", or under API key in the window."
                            : otherRemedy,
                   failure_code::server});
}

int freeLoopbackPort()
{
    const FileDescriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    auto address = addressOf("127.0.0.1", 0).value_or(sockaddr_in6());
    socklen_t bytes = sizeof address;
    if (bind(socket.get(), asAddress(address), bytes) != 0 ||
        getsockname(socket.get(), asAddress(address), &bytes) != 0) {
        throw failed({.what = "There is no free port for the server.", .because = systemErrorSentence(errno)});
    }
    return ntohs(address.sin6_port);
}

} // namespace jetbench::agent
