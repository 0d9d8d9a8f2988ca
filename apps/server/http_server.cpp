#include "apps/server/http_server.hpp"

#include <fmt/format.h>
#include <microhttpd.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "base/sockets.hpp"

namespace slidedb::server {
namespace {

// Each connection has a thread. Beyond kKeptConnections a reply closes its connection, so clients
// that poll take turns at the rest. Beyond kServedConnections the reply is 503, and beyond
// kMostConnections a client waits to be accepted.
constexpr int kKeptConnections = 256;
constexpr int kServedConnections = 900;
constexpr int kMostConnections = 950;  // within the usual limit of 1,024 open files
constexpr unsigned kIdleSeconds = 5;
constexpr std::size_t kAddressBytes = 8192;
constexpr std::size_t kHeadBytes = 32768;  // the library reads no more of a request than this

// The files of the page are compiled into the program. Nothing is served from disk.
struct Asset {
  std::string_view path;
  std::string_view text;
};

constexpr Asset kAssets[] = {
#include "page_files.inc"
};

std::string_view type_of(std::string_view path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".svg")) return "image/svg+xml";
  return "text/html; charset=utf-8";
}

std::optional<Reply> find_asset(std::string_view path) {
  if (path == "/") path = "/index.html";
  for (const Asset& asset : kAssets) {
    if (asset.path == path) return Reply{.body = std::string(asset.text), .type = type_of(path)};
  }
  return std::nullopt;
}

using Headers = std::vector<std::pair<const char*, std::string>>;

Headers standing_headers() {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
           "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Cache-Control", "no-cache"}};
}

// What is known of a request between the library's calls.
enum class Stage { begun, too_long, admitted };

void* as_context(Stage stage) {
  static std::array stages{Stage::begun, Stage::too_long, Stage::admitted};
  return &stages[static_cast<int>(stage)];
}

struct HttpRequest {
  MHD_Connection* connection;
  std::string_view method;
  std::string_view path;

  // Empty if it has none.
  [[nodiscard]] std::string_view header(const char* name) const {
    const char* value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value == nullptr ? "" : value;
  }

  [[nodiscard]] bool has_body() const {
    const bool sized = header("Content-Length").find_first_not_of('0') != std::string_view::npos;
    return sized || !header("Transfer-Encoding").empty() || !header("Content-Encoding").empty();
  }

  // A pair that is repeated exactly counts once.
  [[nodiscard]] Query query() const {
    using Pairs = std::set<std::pair<std::string, std::string>>;
    const auto add = [](void* pairs, MHD_ValueKind, const char* name, std::size_t name_size,
                        const char* value, std::size_t value_size) {
      if (name_size == 0) return MHD_YES;
      static_cast<Pairs*>(pairs)->emplace(std::string_view(name, name_size),
                                          std::string_view(value, value_size));
      return MHD_YES;
    };
    Pairs pairs;
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add, &pairs);
    return {pairs.begin(), pairs.end()};
  }

  // Stopping the library shuts every socket down, so that counts as leaving too.
  [[nodiscard]] HasLeft has_left() const {
    const int socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    return [socket] { return has_hung_up(socket); };
  }
};

Listener listener_for(const HttpOptions& options) {
  if (std::optional<Listener> listener = listen_on(options.host, options.port))
    return std::move(*listener);
  if (errno != EADDRINUSE && errno != EACCES) {
    throw Error(ErrorKind::io, fmt::format("cannot listen on {}; give --host an address of this "
                                           "machine, or leave it out",
                                           options.host));
  }
  throw Error(
      ErrorKind::io,
      fmt::format("port {} {}; choose another with --port, or --port 0 for any free one",
                  options.port, errno == EADDRINUSE ? "is already in use" : "needs privileges"));
}

// The library would drop connections in silence if it could not start their threads.
void require_room_for_threads() {
  constexpr int kThreads = 4 * Api::kSearchesAtOnce;
  try {
    run_workers(kThreads, [](int) {});
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}; raise it, as the server needs {} threads",
                                          error.cause(), kThreads));
  }
}

bool lists(const std::vector<std::string>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

}  // namespace

std::string host_name(std::string_view authority) {
  if (authority.starts_with('[')) return lower_case(authority.substr(1, authority.find(']') - 1));
  return lower_case(authority.substr(0, authority.rfind(':')));
}

class HttpServer::Daemon {
 public:
  Daemon(Api& api, const HttpOptions& options)
      : listener(listener_for(options)), api_(api), options_(options) {
    require_room_for_threads();
    constexpr unsigned kFlags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                                MHD_USE_ITC | MHD_USE_NO_LISTEN_SOCKET;
    daemon_ = MHD_start_daemon(kFlags, 0, nullptr, nullptr, on_request, this,       //
                               MHD_OPTION_CONNECTION_LIMIT, 2U * kMostConnections,  //
                               MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds,         //
                               MHD_OPTION_CONNECTION_MEMORY_LIMIT, kHeadBytes,      //
                               MHD_OPTION_URI_LOG_CALLBACK, on_address, this,       //
                               MHD_OPTION_UNESCAPE_CALLBACK, unescape, this,        //
                               MHD_OPTION_NOTIFY_CONNECTION, on_connection, this, MHD_OPTION_END);
    if (daemon_ == nullptr) {
      throw Error(ErrorKind::io, fmt::format("cannot start the server: {}", std::strerror(errno)));
    }
    acceptor_ = start_thread([this] { accept_connections(); });
  }
  Daemon(const Daemon&) = delete;
  Daemon& operator=(const Daemon&) = delete;
  ~Daemon() {
    stopping_ = true;
    acceptor_.join();
    MHD_stop_daemon(daemon_);
  }

  const Listener listener;

 private:
  // The library would accept connections beyond its limit, and close them without a reply.
  void accept_connections() {
    while (!stopping_) {
      constexpr int kMilliseconds = 50;  // that stopping may wait
      const std::optional<Client> client =
          connections_ < kMostConnections ? accept_within(listener, kMilliseconds) : std::nullopt;
      if (!client) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      } else if (MHD_add_connection(daemon_, client->socket,
                                    reinterpret_cast<const sockaddr*>(&client->address),
                                    client->address_size) == MHD_YES) {
        ++connections_;
      }
    }
  }

  static void on_connection(void* self, MHD_Connection*, void**,
                            MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) --static_cast<Daemon*>(self)->connections_;
  }

  static void* on_address(void*, const char* address, MHD_Connection*) {
    const bool too_long = address != nullptr && std::strlen(address) > kAddressBytes;
    return as_context(too_long ? Stage::too_long : Stage::begun);
  }

  // From version 1, the default empties a value with a stray `%`, and it would count as absent.
  static std::size_t unescape(void*, MHD_Connection*, char* text) {
    return MHD_http_unescape(text);
  }

  // Called when the head has been read, and again at the end of the request. A reply to the first
  // call closes the connection, so nothing of a refused request is taken for the next one.
  static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path,
                               const char* method, const char*, const char*, std::size_t*,
                               void** context) {
    const auto& daemon = *static_cast<const Daemon*>(self);
    const HttpRequest request{connection, method, path};
    const Stage stage = *static_cast<Stage*>(std::exchange(*context, as_context(Stage::admitted)));
    try {
      if (stage == Stage::admitted) return daemon.send(request, daemon.answer(request));
      std::optional<Reply> refused = daemon.refusal(request, stage);
      return refused ? daemon.send(request, *std::move(refused)) : MHD_YES;
    } catch (const std::exception&) {
      return daemon.send(request, error_reply(500, "the server failed unexpectedly"));
    }
  }

  // A site can point a name of its own at 127.0.0.1, but the browser then sends that name.
  [[nodiscard]] bool allows_host(const HttpRequest& request) const {
    if (!listener.on_loopback && options_.allowed_hosts.empty()) return true;
    const std::string name = host_name(request.header("Host"));
    return name == "localhost" || name == lower_case(options_.host) || is_loopback_address(name) ||
           lists(options_.allowed_hosts, name);
  }

  [[nodiscard]] bool allows_origin(const HttpRequest& request) const {
    const std::string_view origin = request.header("Origin");
    const std::vector<std::string>& allowed = options_.allowed_origins;
    return !origin.empty() && (lists(allowed, "*") || lists(allowed, lower_case(origin)));
  }

  // A browser asks this before a script of another site sends headers of its own.
  [[nodiscard]] bool is_preflight(const HttpRequest& request) const {
    return request.method == "OPTIONS" && allows_origin(request);
  }

  [[nodiscard]] std::optional<Reply> refusal(const HttpRequest& request, Stage stage) const {
    if (stage == Stage::too_long) {
      return error_reply(414, fmt::format("the address is over {} bytes; send one board at a time",
                                          kAddressBytes));
    }
    if (!allows_host(request)) {
      return error_reply(403, fmt::format("the Host header is not this server's; use {}, or start "
                                          "it with --allow-host and that name",
                                          listener.url));
    }
    if (request.method != "GET" && request.method != "HEAD" && !is_preflight(request)) {
      return error_reply(405, "this server only answers questions; use GET");
    }
    if (request.has_body()) {
      return error_reply(413, "a request may not have a body; put the parameters in the address");
    }
    if (connections_ > kServedConnections) {
      return error_reply(
          503, fmt::format("over {} connections are open; try again shortly", kServedConnections));
    }
    return std::nullopt;
  }

  [[nodiscard]] Reply answer(const HttpRequest& request) const {
    if (is_preflight(request)) return {.status = 204};
    if (std::optional<Reply> asset = find_asset(request.path)) return *std::move(asset);
    return api_.answer(request.path, request.query(), request.has_left());
  }

  [[nodiscard]] Headers headers_for(const HttpRequest& request, const Reply& reply) const {
    Headers headers = standing_headers();
    headers.emplace_back("Content-Type", reply.type);
    if (reply.status == 405) headers.emplace_back("Allow", "GET, HEAD");
    if (connections_ > kKeptConnections) headers.emplace_back("Connection", "close");
    if (!options_.allowed_origins.empty()) headers.emplace_back("Vary", "Origin");
    if (allows_origin(request)) {
      headers.emplace_back("Access-Control-Allow-Origin", request.header("Origin"));
    }
    if (is_preflight(request)) headers.emplace_back("Access-Control-Allow-Headers", "*");
    return headers;
  }

  [[nodiscard]] MHD_Result send(const HttpRequest& request, Reply reply) const {
    const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
        MHD_create_response_from_buffer(reply.body.size(), reply.body.data(),
                                        MHD_RESPMEM_MUST_COPY),
        MHD_destroy_response);
    if (!response) return MHD_NO;
    for (const auto& [name, value] : headers_for(request, reply)) {
      MHD_add_response_header(response.get(), name, value.c_str());
    }
    return MHD_queue_response(request.connection, reply.status, response.get());
  }

  Api& api_;
  const HttpOptions options_;
  std::atomic<int> connections_ = 0;
  std::atomic<bool> stopping_ = false;
  MHD_Daemon* daemon_ = nullptr;
  std::thread acceptor_;
};

HttpServer::HttpServer(Api& api, const HttpOptions& options)
    : daemon_(std::make_unique<Daemon>(api, options)) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const { return daemon_->listener.url; }

bool HttpServer::on_loopback() const { return daemon_->listener.on_loopback; }

}  // namespace slidedb::server
