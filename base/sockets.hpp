// What the server needs of the system. Windows has no server, and none of this.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "base/file.hpp"

namespace slidedb {

struct Listener {
  SystemFile socket;
  std::string url;
  bool on_loopback;
};

// Port 0 picks a free one. Empty, with errno set, if it cannot listen there.
[[nodiscard]] std::optional<Listener> listen_on(const std::string& host, int port);

struct Client {
  int socket;  // the caller's to close
  unsigned address_size;
  alignas(8) std::array<std::byte, 128> address;  // a sockaddr
};
// Empty if none has come in that time.
[[nodiscard]] std::optional<Client> accept_within(const Listener& listener, int milliseconds);
// Whether the client has closed the connection, or this process has shut it down.
[[nodiscard]] bool has_hung_up(int socket);

// Whether `text` is a numeric address of this machine alone.
[[nodiscard]] bool is_loopback_address(const std::string& text);

// Gives a function that waits for Ctrl-C or SIGTERM, which until then end no thread. Call it before
// starting any.
[[nodiscard]] std::function<void()> hold_interrupts();

}  // namespace slidedb
