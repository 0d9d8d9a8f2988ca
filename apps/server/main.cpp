// slidedb-serve, the program that `slidedb serve` hands over to.

#include "apps/cli/program.hpp"
#include "apps/server/http_server.hpp"
#include "base/sockets.hpp"

namespace slidedb::server {
namespace {

// `name`, `name:80` or `[::1]`, and nothing of an address beyond that.
bool is_authority(std::string_view text) {
  return !text.empty() && text.find_first_of("/*,?#@ \t") == std::string_view::npos;
}

std::vector<std::string> allowed_hosts(const Options& options) {
  std::vector<std::string> names;
  for (const std::string& given : options.texts("allow_host")) {
    if (!is_authority(given)) {
      throw Error(ErrorKind::bad_input,
                  quote(given) + " is not a host; give --allow-host a name such as example.org");
    }
    names.push_back(host_name(given));
  }
  return names;
}

std::vector<std::string> allowed_origins(const Options& options) {
  std::vector<std::string> origins;
  for (std::string given : options.texts("allow_origin")) {
    if (given.ends_with('/')) given.pop_back();
    const std::size_t slashes = given.find("://");
    const bool sound = slashes != std::string::npos && is_authority(given.substr(slashes + 3));
    if (!sound && given != "*") {
      throw Error(ErrorKind::bad_input, quote(given) +
                                            " is not an origin; give --allow-origin one such as "
                                            "https://example.org, with no path, or * for all");
    }
    origins.push_back(lower_case(given));
  }
  return origins;
}

HttpOptions http_options(const Options& options) {
  if (options.text("host") == "")
    throw options.refusal("{host} is empty; give an address, or leave it out");
  return {.host = std::string(options.text("host").value()),
          .port = static_cast<int>(options.whole("port").value()),
          .allowed_hosts = allowed_hosts(options),
          .allowed_origins = allowed_origins(options)};
}

Status serve(const Invocation& run) {
  const auto wait_for_interrupt = hold_interrupts();
  Api api(run.request.solver.options());
  const HttpServer server(api, http_options(run.request.options));
  run.out.write("Serving on " + server.url() + " until Ctrl-C\n");
  run.out.flush();
  if (!server.on_loopback()) run.out.note("anyone who can reach this address can use it");
  wait_for_interrupt();
  return Status::answered;
}

}  // namespace
}  // namespace slidedb::server

int main(int argc, char** argv) {
  slidedb::cli::Command command = slidedb::cli::serve_command();
  command.name = "slidedb";
  command.run = slidedb::server::serve;
  return slidedb::cli::run_program(command, argc, argv);
}
