"""A connection between the browser and the server that can fail at a chosen point."""

import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from http.client import parse_headers

from tests.browser.server import HOST


class _Carrier(socketserver.StreamRequestHandler):
    """One request a connection, so that Chromium does not send a cut one again by itself."""

    def handle(self):
        line = self.server
        first, headers = self.rfile.readline(), parse_headers(self.rfile)
        body = self.rfile.read(int(headers.get("Content-Length", 0)))
        if line.signal == "hanging":
            # Until the browser gives up.
            self.rfile.read()
        if line.signal != "good":
            return
        share = line.cuts.pop() if first.startswith(b"POST") and line.cuts else None
        del headers["Connection"]
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        head = first + f"{fields}Connection: close\r\n\r\n".encode()
        with suppress(OSError), socket.create_connection(("127.0.0.1", line.site_port)) as site:
            site.sendall(head + body[: int(len(body) * (share or 1))])
            if not first or (share and share < 1):
                # Cut at once, the server would drop what had come before anything could read it.
                time.sleep(1 if first else 0)
                site.shutdown(socket.SHUT_WR)
            answer = site.makefile("rb").read()
            if not share:
                self.wfile.write(answer)


class _Line(socketserver.ThreadingTCPServer):
    # A page asks for all its files at once.
    request_queue_size = 64


@contextmanager
def unreliable_line(server):
    """Append to `cuts` the share of the next POST that gets through. At 1, its answer is lost.

    Set `signal` to "none" or "hanging" for a hall. Unlike Playwright's offline switch, that binds a
    service worker too. `secure_url` is a secure context, as a hosted site is.
    """
    with _Line(("127.0.0.1", 0), _Carrier) as line:
        line.daemon_threads, line.site_port, line.cuts = True, server.port, []
        line.url = f"http://{HOST}:{line.server_address[1]}"
        line.secure_url, line.signal = line.url.replace(HOST, "localhost"), "good"
        threading.Thread(target=line.serve_forever, daemon=True).start()
        yield line
        line.shutdown()
