#!/usr/bin/env python3
"""A small Bullpen client, which a course can hand to its students.

In a program:

    with Client("127.0.0.1", 2894) as server:
        server.ask("NEW digits=4")
        reply = server.ask("GUESS 1234")
        print(reply.word, reply.number("bulls"), reply.number("cows"))
        for row in server.ask("HISTORY").rows:
            print(row["guess"], row["bulls"])

On a machine with no netcat, run it to type commands yourself:

    python3 bullpen_client.py 127.0.0.1 2894
"""

from __future__ import annotations

import argparse
import json
import re
import socket
import ssl
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing_extensions import Self


STATUSES = {"ok": "OK", "err": "ERR", "event": "*"}


@dataclass(frozen=True)
class Message:
    """A reply (status "OK" or "ERR") or an event (status "*").

    A field is text in either mode. So are the cells of a table's rows in text mode, which leaves
    out empty columns. After MODE json they are numbers, booleans, strings or None.
    """

    status: str
    word: str
    fields: dict[str, str]
    prose: str
    rows: list[dict[str, Any]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    @staticmethod
    def parse(line: str, lines: Sequence[str] = ()) -> Message:
        """Reads a line of either mode. `lines` came before it, each after a "| "."""
        if line.startswith("{"):
            return Message._from_json(json.loads(line))
        head, _, prose = line.partition(" -- ")
        status, word, *pairs = head.split(" ")
        fields = dict(pair.split("=", 1) for pair in pairs)
        return Message(status, word, fields, prose, _table(lines), list(lines))

    @staticmethod
    def _from_json(values: dict[str, Any]) -> Message:
        status, word = STATUSES[values.pop("status")], values.pop("word")
        prose = values.pop("message", "")
        rows, lines = values.pop("rows", []), values.pop("lines", [])
        fields = {key: _as_text(value) for key, value in values.items()}
        return Message(status, word, fields, prose, rows, lines)

    @property
    def ok(self) -> bool:
        return self.status == "OK"

    def number(self, key: str) -> int:
        return int(self.fields[key])


def _as_text(value: object) -> str:
    if value is None:
        return "-"
    return value if isinstance(value, str) else json.dumps(value)


def _table(lines: Sequence[str]) -> list[dict[str, Any]]:
    """The rows of these lines, if they are a table: two or more spaces part its columns."""
    header, *rows = [re.split(" {2,}", line) for line in lines] or [[]]
    if all(name.isidentifier() for name in header) and all(len(row) == len(header) for row in rows):
        return [dict(zip(header, row)) for row in rows]
    return []


class Replaced(ConnectionError):
    """Another connection has taken over this one's seat or game."""


class Client:
    """One connection. Events that arrive while a reply is awaited collect in `events`."""

    def __init__(self, host: str = "127.0.0.1", port: int = 2894, tls: bool = False) -> None:
        self._socket = socket.create_connection((host, port))
        if tls:
            context = ssl.create_default_context()
            self._socket = context.wrap_socket(self._socket, server_hostname=host)
        # A file object joins a line that arrives in pieces, and splits lines that arrive together.
        # The few bytes that are not text are the telnet options that follow PLAY.
        self._lines = self._socket.makefile(encoding="utf-8", errors="ignore")
        self.events: list[Message] = []

    def ask(self, command: str) -> Message:
        """Sends one command and returns its reply."""
        if not command.strip() or "\n" in command or "\r" in command:
            raise ValueError("a command is one line that is not blank")
        self._socket.sendall(command.encode() + b"\n")
        while (message := self.read()).status == "*":
            if message.word == "bye":
                is_replaced = message.fields.get("reason") == "replaced"
                raise (Replaced if is_replaced else ConnectionError)(message.prose)
            self.events.append(message)
        return message

    def next_event(self) -> Message:
        """Takes the oldest of `events`, or waits for one."""
        return self.events.pop(0) if self.events else self.read()

    def read(self) -> Message:
        """Waits for the next reply or event."""
        lines: list[str] = []
        for line in self._lines:
            if not line.endswith("\n"):
                break
            if not line.startswith("|"):
                return Message.parse(line.rstrip("\n"), lines)
            lines.append(line[2:].rstrip("\n"))
        raise ConnectionError("The server closed the connection.")

    def relay(self) -> None:
        """Joins the connection to the keyboard and the screen until the server closes it."""
        threading.Thread(target=self._send_typing, daemon=True).start()
        while character := self._lines.read(1):
            print(character, end="", flush=True)

    def _send_typing(self) -> None:
        for line in sys.stdin:
            self._socket.sendall(line.encode(errors="replace"))
        self._socket.shutdown(socket.SHUT_WR)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lines.close()
        self._socket.close()


def arguments(description: str) -> argparse.ArgumentParser:
    """A command line that takes the server's host and port."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("host", nargs="?", default="127.0.0.1")
    parser.add_argument("port", nargs="?", default=2894, type=int)
    return parser


def main() -> None:
    options = arguments("Type commands to a Bullpen server.").parse_args()
    try:
        with Client(options.host, options.port) as server:
            server.relay()
    except OSError as error:
        sys.exit(f"{options.host} port {options.port}: {error}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
