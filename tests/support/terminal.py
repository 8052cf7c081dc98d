"""A program in a real pseudo-terminal, and the screen that it draws."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

from tests.support.program import SCUFFLE

PATIENCE = 60  # seconds; only ever reached by a failing test


class Terminal:
    def __init__(self, *arguments, program=SCUFFLE, size=(80, 24), env=None):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.fd, child_end = pty.openpty()
        fcntl.ioctl(child_end, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "COLORTERM")
        }
        self.process = subprocess.Popen(
            [*map(str, program), *map(str, arguments)],
            stdin=child_end,
            stdout=child_end,
            stderr=child_end,
            env={**inherited, "TERM": "xterm-256color", "LANG": "C.UTF-8", **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.hang_up()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        """In one write."""
        os.write(self.fd, keys.encode())

    def read_bytes(self, timeout):
        if not select.select([self.fd], [], [], timeout)[0]:
            return b""
        try:
            return os.read(self.fd, 1 << 20)
        except OSError:  # the program has closed its end
            time.sleep(min(timeout, 0.05))
            return b""

    def show(self, data):
        self.raw += data
        self._stream.feed(data)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting, at:\n{self.text}"
            self.show(self.read_bytes(0.05))

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def kill(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None
