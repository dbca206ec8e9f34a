"""A local MJPEG server, small videos, and patience."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from hardware.photos import encode_jpeg


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def numbered(number, size=(160, 120)):
    return np.full((size[1], size[0], 3), 8 * (number % 32), np.uint8)


def write_video(path, images, fps=20, codec="MJPG"):
    writer = None
    for image in images:
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, image.shape[1::-1])
        writer.write(image)
    writer.release()
    return path


class MjpegServer(ThreadingHTTPServer):
    """`mode` is live, frozen (one picture over and over), silent (connected but mute) or off.

    `opening` and `closing` are the boundaries around each picture.
    """

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.mode = "live"
        self.authorization = None
        self.opening, self.closing = b"--frame\r\n", b""
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}/video"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.mode = "off"
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if self.path == "/snapshot":
            self._begin(200, "image/jpeg")
            return self.wfile.write(encode_jpeg(numbered(1)))
        if self.path == "/busy":
            return self._begin(503, "text/html")
        if server.mode == "off" or not self.path.startswith("/video"):
            return self._begin(200 if self.path == "/" else 404, "text/html")
        if server.authorization not in (None, self.headers["Authorization"]):
            return self._begin(401, "text/html")
        self._begin(200, "multipart/x-mixed-replace; boundary=frame")
        number = 0
        while server.mode != "off":
            time.sleep(0.02)
            number += server.mode == "live"
            if server.mode != "silent":
                jpeg = encode_jpeg(numbered(number))
                head = f"Content-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                try:
                    self.wfile.write(server.opening + head.encode() + jpeg + b"\r\n" + server.closing)
                except OSError:
                    break
        return None

    def _begin(self, status, kind):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("WWW-Authenticate", 'Basic realm="camera"')
        self.end_headers()
        if kind == "text/html":
            self.wfile.write(b"<!doctype html><title>Camera</title><img src=/video>")

    def log_message(self, *_):
        pass
