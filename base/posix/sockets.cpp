#include "base/sockets.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <csignal>
#include <memory>

namespace slidedb {
namespace {

Listener describe(SystemFile socket, const std::string& host) {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
  auto* bound = reinterpret_cast<sockaddr*>(&storage);
  std::array<char, NI_MAXHOST> address{};
  std::array<char, NI_MAXSERV> port{};
  const bool known = getsockname(socket.handle(), bound, &size) == 0 &&
                     getnameinfo(bound, size, address.data(), address.size(), port.data(),
                                 port.size(), NI_NUMERICHOST | NI_NUMERICSERV) == 0;
  const bool six = host.find(':') != std::string::npos;
  return {std::move(socket),
          fmt::format("http://{}:{}/", six ? "[" + host + "]" : host, port.data()),
          !known || is_loopback_address(address.data())};
}

}  // namespace

std::optional<Listener> listen_on(const std::string& host, int port) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &first) != 0)
    first = nullptr;
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(first, freeaddrinfo);
  errno = EADDRNOTAVAIL;
  for (const addrinfo* each = first; each != nullptr && errno != EADDRINUSE; each = each->ai_next) {
    SystemFile socket(::socket(each->ai_family, SOCK_STREAM, 0));
    const int on = 1;
    if (socket && setsockopt(socket.handle(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(socket.handle(), each->ai_addr, each->ai_addrlen) == 0 &&
        listen(socket.handle(), SOMAXCONN) == 0) {
      fcntl(socket.handle(), F_SETFL, O_NONBLOCK);  // a client may leave before it is accepted
      return describe(std::move(socket), host);
    }
  }
  return std::nullopt;
}

std::optional<Client> accept_within(const Listener& listener, int milliseconds) {
  if (!listener.socket.is_readable_within(milliseconds)) return std::nullopt;
  Client client{};
  socklen_t size = client.address.size();
  client.socket =
      accept(listener.socket.handle(), reinterpret_cast<sockaddr*>(client.address.data()), &size);
  client.address_size = size;
  return client.socket >= 0 ? std::optional(client) : std::nullopt;
}

bool has_hung_up(int socket) {
#ifdef POLLRDHUP
  pollfd watched{.fd = socket, .events = POLLRDHUP, .revents = 0};
  return poll(&watched, 1, 0) > 0;
#else
  char next = 0;
  const ssize_t count = recv(socket, &next, 1, MSG_PEEK | MSG_DONTWAIT);
  return count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
#endif
}

bool is_loopback_address(const std::string& text) {
  in_addr four{};
  if (inet_pton(AF_INET, text.c_str(), &four) == 1) {
    return ntohl(four.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  return text == "::1";
}

std::function<void()> hold_interrupts() {
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);  // threads inherit it
  return [endings] {
    int received = 0;
    sigwait(&endings, &received);
  };
}

}  // namespace slidedb
