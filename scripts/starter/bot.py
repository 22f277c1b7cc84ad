#!/usr/bin/env python3
"""A starter bot for Bullpen. It plays badly until you rewrite next_guess.

python3 bot.py HOST PORT                     plays one game by itself
python3 bot.py HOST PORT join ROOM NAME      plays in a room until you press Ctrl-C
python3 bot.py HOST PORT join ROOM NAME 17   shows your game in round 17
python3 bot.py HOST PORT login TOKEN         plays one attempt at an assignment

Add --tls if the server uses TLS.
"""

from __future__ import annotations

import functools
import random
import secrets
import socket
import ssl
import sys
import time
from pathlib import Path


def next_guess(digits: int, clues: list[tuple[str, int, int]]) -> str:
    """Returns a guess, such as "0427". Each clue is an earlier guess, its bulls and its cows."""
    return random_code(digits)


def solve_sudoku(grid: str) -> str:
    """Only for Sudoku. The grid is 81 characters, row by row. Replace each "." with its digit."""
    return grid.replace(".", "1")


# You need not change anything below this line.

say = functools.partial(print, flush=True)


def random_code(digits: int) -> str:
    return "".join(random.sample("0123456789", digits))


class Message:
    """A line such as "OK scored bulls=1 cows=2 -- prose", and the table's rows before it."""

    def __init__(self, line: str, rows: list[list[str]]) -> None:
        head, _, self.prose = line.partition(" -- ")
        self.status, self.word, *pairs = head.split()
        self.fields = dict(pair.split("=", 1) for pair in pairs)
        self.rows = rows


class Server:
    def __init__(self, host: str, port: int, tls: bool) -> None:
        self.socket = socket.create_connection((host, port), timeout=10)
        if tls:
            context = ssl.create_default_context()
            self.socket = context.wrap_socket(self.socket, server_hostname=host)
        self.lines = self.socket.makefile(encoding="utf-8")
        self.events: list[Message] = []
        if not self.lines.readline().startswith("* hello"):
            raise ConnectionError("that is not Bullpen's port for programs")
        self.socket.settimeout(None)

    def read(self) -> Message:
        rows = []
        while (line := self.lines.readline()).startswith("|"):
            rows.append(line.split()[1:])
        if not line.endswith("\n"):
            raise ConnectionError("the server closed the connection")
        message = Message(line.strip(), rows)
        if message.word in ("kicked", "closed") or message.fields.get("reason") == "replaced":
            sys.exit(message.prose)
        return message

    def ask(self, command: str) -> Message:
        """Sends a command and returns its reply. Events that come first are kept for later."""
        self.socket.sendall(command.replace("\n", " ").encode() + b"\n")
        while (message := self.read()).status == "*":
            self.events.append(message)
        return message

    def require(self, command: str) -> Message:
        reply = self.ask(command)
        if reply.status != "OK":
            sys.exit(f"The server refused: {reply.prose}")
        return reply


def play(server: Server, game: dict[str, str], label: str) -> None:
    """Plays a game from wherever it has got to."""
    # With IN, a move that comes too late for its round cannot count in the next.
    prefix = f"IN {game['round']} " if "round" in game else ""
    move = "SHOW" if game["game"] == "sudoku" else "HISTORY"
    reply = server.ask(prefix + move)
    if reply.word == "board":
        givens = reply.fields["givens"]
        for cell, digit in enumerate(solve_sudoku(givens)[:81]):
            if givens[cell] == "." and reply.word in ("board", "placed"):
                move = f"PUT {cell // 9 + 1}{cell % 9 + 1}{digit}"
                reply = server.ask(prefix + move)
    elif reply.word == "history":
        clues = [(guess, int(bulls), int(cows)) for _, guess, bulls, cows in reply.rows[1:]]
        while reply.word in ("history", "scored") and len(clues) < int(game.get("limit", 20)):
            move = f"GUESS {next_guess(int(game['digits']), list(clues))}"
            reply = server.ask(prefix + move)
            if "bulls" in (clue := reply.fields):
                clues.append((clue["guess"], int(clue["bulls"]), int(clue["cows"])))
                if label == "Game":
                    say(f"{clue['guess']}: bulls {clue['bulls']}, cows {clue['cows']}")
    if reply.word in ("paused", "no-game", "past-due", "store-failed"):
        say(f"{label}: {reply.prose}")
        return
    if reply.status == "ERR":
        say(f"{label}: the server refused {move}. {reply.prose}")
    if reply.word not in ("won", "lost"):
        reply = server.ask(prefix + "GIVEUP")
    if "tries" in reply.fields:
        say(f"{label}: {reply.word} after {reply.fields['tries']} tries")


def play_in_room(server: Server, room: str, name: str, past_round: str = "") -> None:
    # The same key always gets the same seat, so the bot can be run again after a crash.
    key = Path(f"bullpen-{name}.key")
    if not key.exists():
        key.write_text(secrets.token_hex(16))
    seat = server.require(f"ONCE {key.read_text().strip()} JOIN {room} {name}")
    if past_round:
        past = server.require(f"HISTORY round={past_round}")
        say(*("\t".join(row) for row in past.rows), past.prose, sep="\n")
        return
    say(f"{seat.word.capitalize()} as {seat.fields['name']}. {seat.prose}")
    game = seat.fields
    if game.get("outcome") == "playing":
        play(server, game, f"Round {game['round']}")
    while True:
        event = server.events.pop(0) if server.events else server.read()
        if event.word == "start":
            game = event.fields
        if event.word in ("start", "continued") and "game" in game:
            play(server, game, f"Round {game['round']}")
        elif event.word == "choose":
            server.ask(f"SECRET {random_code(int(event.fields['digits']))}")
        elif event.word in ("timeout", "match"):
            say(event.prose)


def play_games(server: Server) -> None:
    """Plays one game, or every game that an assignment or a grader deals."""
    while (started := server.ask("NEW")).status == "OK":
        if "dealt" not in started.fields:
            play(server, started.fields, "Game")
            return
        play(server, started.fields, f"Game {started.fields['dealt']}")
    say(started.prose)


def main() -> None:
    words = [word for word in sys.argv[1:] if word != "--tls"]
    mode = words[2] if len(words) > 2 else "solo"
    if (mode, len(words)) not in (("solo", 2), ("join", 5), ("join", 6), ("login", 4)):
        sys.exit(__doc__)
    # The first connection must work at once. One that drops is tried again for two minutes.
    retries = 0
    has_attempt = False
    while True:
        try:
            server = Server(words[0], int(words[1]), "--tls" in sys.argv)
            retries = 120
            if mode == "join":
                return play_in_room(server, *words[3:])
            if mode == "login":
                welcome = server.require(f"LOGIN {words[3]}").fields
                if not has_attempt:
                    server.require("ATTEMPT")
                    has_attempt = True
                if "game" in welcome:
                    play(server, welcome, f"Game {welcome['dealt']}")
            return play_games(server)
        except OSError as error:
            if error.filename:  # The fault is in a file, and not in the network.
                raise
            if retries == 0:
                sys.exit(f"Cannot reach {words[0]} port {words[1]}: {error}")
            if retries == 120:
                say("The connection dropped. Trying again.")
            retries -= 1
            time.sleep(1)


if __name__ == "__main__":
    main()
