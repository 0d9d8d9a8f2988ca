"""A reverse proxy on loopback, which can hold requests back as a busy machine would."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Proxy:
    """Serves `server` under /puzzle/, and tells it that it is called `host`."""

    def __init__(self, server, host="localhost"):
        proxy = self
        self.held = ()  # a request waits while its address has all of these words
        self.unless = None
        self.changed = threading.Condition()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with proxy.changed:
                    proxy.changed.wait_for(lambda: not proxy.holds(self.path))
                try:
                    path = self.path.removeprefix("/puzzle")
                    answer = server.request(path, headers={"Host": host})
                    self.send_response(answer.status)
                    for name in ("Content-Type", "Content-Security-Policy"):
                        self.send_header(name, answer.getheader(name))
                    self.end_headers()
                    self.wfile.write(answer.body)
                except ConnectionError:
                    pass  # the page or the server has gone

            def log_message(self, *_):
                pass

        self.listener = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.listener.server_port}/puzzle/"
        threading.Thread(target=self.listener.serve_forever, args=(0.02,)).start()

    def holds(self, address):
        spared = self.unless is not None and self.unless in address
        return bool(self.held) and all(word in address for word in self.held) and not spared

    def hold(self, *words, unless=None):
        """With no words, lets everything through."""
        with self.changed:
            self.held, self.unless = words, unless
            self.changed.notify_all()

    def stop(self):
        self.hold()
        self.listener.shutdown()
        self.listener.server_close()
