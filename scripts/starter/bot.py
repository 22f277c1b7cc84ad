#!/usr/bin/env python3
"""A starter bot for Bullpen. It plays badly until you rewrite next_guess.

python3 bot.py HOST PORT                     plays one game by itself
python3 bot.py HOST PORT sudoku [LEVEL]      tries one Sudoku, and shows what is wrong
python3 bot.py HOST PORT join ROOM NAME      plays in a room until you press Ctrl-C
python3 bot.py HOST PORT join ROOM NAME 17   shows your game in round 17
python3 bot.py HOST PORT login TOKEN         plays one attempt at an assignment

Add --tls if the server uses TLS, and --keep-going to give up a graded game that goes wrong.
"""

from __future__ import annotations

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

log: Path | None = None  # In a room, every game is written to this file.
stops_at_fault = False  # In an assignment, a bug must not use up the attempt.


def note(label: str, text: str, show: bool = True) -> None:
    """Writes a line to the log. Outside a solo game, it is printed only if `show` is true."""
    if show or label == "Game":
        print(f"{label}: {text}" if show else text, flush=True)
    if log:
        with log.open("a", encoding="utf-8") as file:
            file.write(f"{label}: {text}\n")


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
        if message.fields.get("cause") == "resumed":
            sys.exit("Another copy of this bot has taken its seat. Give each copy its own name.")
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
        if reply.word == "bad-token":
            sys.exit("That token is wrong. Use the latest one that your course gave you.")
        if reply.status != "OK":
            sys.exit(f"The server refused: {reply.prose}")
        return reply


def play(server: Server, game: dict[str, str], label: str) -> bool:
    """Plays a game from wherever it has got to. Returns False if a pause has left it unfinished."""
    # With IN, a move that comes too late for its round cannot count in the next.
    prefix = f"IN {game['round']} " if "round" in game else ""
    move = "SHOW" if game["game"] == "sudoku" else "HISTORY"
    reply = server.ask(prefix + move)
    if reply.word == "board":
        givens, grid = reply.fields["givens"], reply.fields["grid"]
        note(label, f"puzzle   {givens}", show=False)
        answer = solve_sudoku(givens)
        if not isinstance(answer, str) or len(answer) != 81:
            note(label, f"solve_sudoku must return a string of 81 digits, not {answer!r}.")
            answer = grid
        note(label, f"answer   {answer}", show=False)
        for i in range(81):
            if givens[i] == "." and answer[i] != grid[i] and reply.word in ("board", "placed"):
                move = f"PUT {i // 9 + 1}{i % 9 + 1}{answer[i]}"
                reply = server.ask(prefix + move)
    elif reply.word == "history":
        clues = [(guess, int(bulls), int(cows)) for _, guess, bulls, cows in reply.rows[1:]]
        while reply.word in ("history", "scored") and len(clues) < int(game.get("limit", 20)):
            guess = next_guess(int(game["digits"]), list(clues))
            if not isinstance(guess, (str, int)):
                note(label, f'next_guess must return a string such as "0427", not {guess!r}.')
                break
            move = f"GUESS {guess}"
            reply = server.ask(prefix + move)
            if "bulls" in (clue := reply.fields):
                clues.append((clue["guess"], int(clue["bulls"]), int(clue["cows"])))
                note(label, "{guess}: bulls {bulls}, cows {cows}".format(**clue), show=False)
    if reply.word in ("paused", "no-game", "past-due", "store-failed"):
        note(label, reply.prose)
        return reply.word == "no-game"
    if reply.status == "ERR":
        # In a contest, the server names the round and the move before it gives the reason.
        note(label, f"the server refused {move}. {reply.prose.split(' was refused. ')[-1]}")
    elif reply.word in ("board", "placed"):
        note(label, "the answer is not the solution.")
    if reply.word not in ("won", "lost"):
        if stops_at_fault:
            sys.exit("Your attempt is still open. Fix the bot, and run it again.")
        reply = server.ask(prefix + "GIVEUP")
    if solution := reply.fields.get("solution"):
        note(label, f"solution {solution}", show=False)
        marks = "".join(" " if a == b else "^" for a, b in zip(answer, solution))
        note(label, f"wrong    {marks}", show=False)
    if reply.status == "OK":
        tries = reply.fields["tries"]
        after = " after 1 try" if tries == "1" else f" after {tries} tries"
        note(label, reply.word + ("" if game["game"] == "sudoku" else after))
    return reply.word not in ("paused", "store-failed")


def play_in_room(server: Server, room: str, name: str) -> None:
    # The same key always gets the same seat, so the bot can be run again after a crash.
    key = Path(f"bullpen-{name}.key")
    if not key.exists():
        key.write_text(secrets.token_hex(16))
    seat = server.require(f"ONCE {key.read_text().strip()} JOIN {room} {name}")
    print(f"{seat.word.capitalize()} as {seat.fields['name']}. {seat.prose}", flush=True)
    note("Seat", seat.word, show=False)
    game = seat.fields if seat.fields.get("outcome") == "playing" else None
    event = seat
    while True:
        if event.word in ("start", "finish"):
            game = event.fields if event.word == "start" else None
        label = f"Round {event.fields.get('round')}"
        if game and event.word in ("resumed", "start", "continued") and play(server, game, label):
            game = None
        elif event.word == "choose":
            server.ask(f"SECRET {random_code(int(event.fields['digits']))}")
        elif event.word == "finish" and "code" in event.fields:
            note(label, f"the code was {event.fields['code']}", show=False)
        elif event.word in ("timeout", "match"):
            print(event.prose, flush=True)
            note(label if event.word == "timeout" else "Match", event.prose, show=False)
        event = server.events.pop(0) if server.events else server.read()


def play_games(server: Server, command: str) -> None:
    """Plays one game, or every game that an assignment or a grader deals."""
    while (started := server.ask(command)).status == "OK":
        play(server, started.fields, f"Game {started.fields.get('dealt', '')}".strip())
        if "dealt" not in started.fields:
            return
    if started.word != "no-attempts":
        sys.exit(f"The server refused: {started.prose}")


def open_log(room: str, name: str, past_round: str = "", *more: str) -> Path:
    """Shows a past round and exits, or else the last run's latest refusal. It needs no server."""
    if more or (past_round and not past_round.isdigit()):
        sys.exit("A name must be one word, such as Ada_Lovelace.")
    file = Path(f"bullpen-{name}-{room.upper()}.log")
    lines = file.read_text("utf-8").splitlines() if file.exists() else []
    if past_round:
        found = [line for line in lines if line.startswith(f"Round {past_round}:")]
        if not found:
            sys.exit(f"{file} has no round {past_round}. Check the room and the one-word name.")
        print(*found, sep="\n")
        sys.exit()
    last = [line for line in lines if line.startswith("Seat: ") or "the server refused" in line]
    if last and last[-1].startswith("Round"):
        print(f"In the last run: {last[-1]}", flush=True)
    return file


def main() -> None:
    global log, stops_at_fault
    words = [word for word in sys.argv[1:] if word not in ("--tls", "--keep-going")]
    mode = words[2] if len(words) > 2 else "solo"
    if mode == "join" and len(words) >= 5:
        log = open_log(*words[3:])
    elif (mode, len(words)) not in (("solo", 2), ("sudoku", 3), ("sudoku", 4), ("login", 4)):
        sys.exit(__doc__)
    if not words[1].isdecimal():
        sys.exit("The port must be a number. Give the host first, as in 127.0.0.1 2894.")
    stops_at_fault = mode == "login" and "--keep-going" not in sys.argv
    level = words[3] if len(words) > 3 else "easy"
    # The first connection must work at once. One that drops is tried again for two minutes.
    retries = 0
    attempt = ""
    while True:
        try:
            server = Server(words[0], int(words[1]), "--tls" in sys.argv)
            retries = 120
            if mode == "join":
                play_in_room(server, words[3], words[4])
            if mode == "login":
                welcome = server.require(f"LOGIN {words[3]}").fields
                if not attempt:
                    attempt = "{attempt} of {attempts}".format(**server.require("ATTEMPT").fields)
                    print(f"Playing attempt {attempt}.", flush=True)
                if "game" in welcome:
                    play(server, welcome, f"Game {welcome['dealt']}")
            play_games(server, f"NEW sudoku level={level}" if mode == "sudoku" else "NEW")
            if mode == "login":
                print(f"Attempt {attempt} is handed in. {server.require('SCORE').prose}")
            return
        except OSError as error:
            if error.filename:  # The fault is in a file, and not in the network.
                raise
            if retries == 0:
                sys.exit(
                    f"Cannot reach {words[0]} port {words[1]}: {error}\n"
                    "Is the server running? Use its port for programs, and not its web port."
                )
            if retries == 120:
                print("The connection dropped. Trying again.", flush=True)
            retries -= 1
            time.sleep(1)


if __name__ == "__main__":
    main()
