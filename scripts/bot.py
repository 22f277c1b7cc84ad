#!/usr/bin/env python3
"""A bot that wins Bulls & Cows and Sudoku, and goes on after its connection drops.

This is a solution to the exercise. Hand out a starter bot or bullpen_client.py, not this file.
"""

from __future__ import annotations

import argparse
import contextlib
import itertools
import random
import secrets
import sys
import time
from pathlib import Path
from urllib.parse import quote

from bullpen_client import Client, Message, Replaced, arguments

ENDINGS = {"closed", "kicked", "host-left"}
# After a drop, the bot tries to connect once a second, this many times.
RETRIES = 120
# For each cell of a Sudoku, the cells in its row, its column or its box.
PEERS = [
    [
        other
        for other in range(81)
        if cell // 9 == other // 9
        or cell % 9 == other % 9
        or (cell // 27, cell % 9 // 3) == (other // 27, other % 9 // 3)
    ]
    for cell in range(81)
]


def score(code: str, guess: str) -> tuple[int, int]:
    bulls = sum(a == b for a, b in zip(code, guess))
    return bulls, len(set(code) & set(guess)) - bulls


def all_codes(length: int) -> list[str]:
    return ["".join(digits) for digits in itertools.permutations("0123456789", length)]


def solve(grid: str) -> str | None:
    """Solves a Sudoku by trying each digit in the empty cell that has the fewest choices."""
    choices = {
        cell: set("123456789") - {grid[peer] for peer in PEERS[cell]}
        for cell in range(81)
        if grid[cell] == "."
    }
    if not choices:
        return grid
    cell = min(choices, key=lambda it: len(choices[it]))
    solutions = (solve(grid[:cell] + digit + grid[cell + 1 :]) for digit in choices[cell])
    return next(filter(None, solutions), None)


def move(server: Client, line: str) -> Message:
    """Makes a move, once any pause is over."""
    while (reply := server.ask(line)).word == "paused":
        server.ask("WAIT")
    return reply


def play_bulls(server: Client, game: Message, in_round: str) -> Message:
    """Guesses only codes that fit every clue so far. A resumed game has its clues as rows."""
    codes = all_codes(game.number("digits"))
    clues = game.rows
    while True:
        for clue in clues:
            result = int(clue["bulls"]), int(clue["cows"])
            codes = [code for code in codes if score(code, clue["guess"]) == result]
        reply = move(server, f"{in_round}GUESS {random.choice(codes)}")
        if reply.word != "scored":
            return reply
        clues = [reply.fields]


def play_sudoku(server: Client, game: Message, in_round: str) -> Message:
    grid = game.fields["grid"]
    for cell, digit in enumerate(solve(game.fields.get("givens", grid)) or ""):
        if grid[cell] != digit:
            reply = move(server, f"{in_round}PUT {cell // 9 + 1}{cell % 9 + 1}{digit}")
            if reply.word != "placed":
                return reply
    return move(server, f"{in_round}GIVEUP")


def play(server: Client, game: Message) -> None:
    """Plays the game that a message describes, and prints how it went."""
    # Once a round has finished, its clues say nothing about the next one's code.
    in_round = f"IN {game.fields['round']} " if "round" in game.fields else ""
    strategy = play_sudoku if game.fields["game"] == "sudoku" else play_bulls
    reply = strategy(server, game, in_round)
    print(f"{reply.word} in {reply.fields['tries']}" if reply.ok else reply.prose, flush=True)


def require(reply: Message) -> Message:
    if not reply.ok:
        sys.exit(f"{reply.word}: {reply.prose}")
    return reply


def saved_key(name: str) -> str:
    """The key to this name's seats, which is kept in a file so that it outlasts a crash."""
    file, key = Path(f"bullpen-{quote(name, safe='')}.key"), secrets.token_hex(16)
    # In a folder that cannot be written, the key lasts only for this run.
    with contextlib.suppress(OSError):
        if file.exists():
            return file.read_text().strip()
        file.write_text(key)
    return key


class Bot:
    """What the bot must remember from one connection to the next."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.key = (
            saved_key(options.name) if options.join and options.name else secrets.token_hex(16)
        )
        self.games_left: int = options.games
        # Whether the attempt or the match that the bot came for has begun.
        self.has_begun = False

    def run(self, server: Client) -> None:
        options = self.options
        game = f"sudoku level={options.level}" if options.level else options.game
        if options.join:
            self.play_match(server, f"JOIN {options.join} {options.name}")
        elif options.race:
            self.play_match(server, f"RACE {game} {options.name}")
        elif options.duel:
            self.play_match(server, f"RACE codes=players {options.name}")
        elif options.token:
            self.play_attempt(server)
        else:
            self.play_solo(server, f"NEW {game}")

    def play_solo(self, server: Client, command: str) -> None:
        while self.games_left > 0:
            started = server.ask(command)
            if started.word == "no-attempts":
                return
            play(server, require(started))
            # An assignment or a grader says when its games have run out.
            if "dealt" not in started.fields:
                self.games_left -= 1

    def play_attempt(self, server: Client) -> None:
        welcome = require(server.ask(f"LOGIN {self.options.token}"))
        if not self.has_begun:
            require(server.ask("ATTEMPT"))
            self.has_begun = True
        if "game" in welcome.fields:
            play(server, welcome)
        self.play_solo(server, "NEW")

    def play_match(self, server: Client, entry: str) -> None:
        """Plays a match of any format. In a room whose match is over, it waits for the next."""
        seat = require(server.ask(f"ONCE {self.key} {entry}"))
        room = server.ask("STANDINGS 1").fields
        if room["host_state"] == "left" and "auto" not in room:
            sys.exit("The host has left the room.")
        if room["state"] == "over" and self.has_begun and not self.options.stay:
            return
        if room["state"] == "over":
            print("The match is over. Waiting for the next.", flush=True)
        self.has_begun = room["state"] != "over"
        if seat.fields.get("outcome") == "playing":
            play(server, seat)
        # WAIT would do for a race. In a duel it would hold up the SECRET behind it.
        while (event := server.next_event()).word not in ENDINGS:
            is_last = event.word == "match" or event.fields.get("last") == "true"
            if is_last and self.has_begun and not self.options.stay:
                return
            if event.word == "choose":
                server.ask(f"SECRET {random.choice(all_codes(event.number('digits')))}")
            elif event.word == "start":
                self.has_begun = True
                play(server, event)
            elif event.fields.get("reason") == "replaced":
                raise Replaced(event.prose)
            elif event.word == "timeout":
                print(event.prose, flush=True)
        print(event.prose)


def main() -> None:
    parser = arguments("Play Bulls & Cows or Sudoku on a Bullpen server.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--join", metavar="ROOM", help="play a match in this room")
    mode.add_argument("--race", action="store_true", help="race the next player who asks")
    mode.add_argument("--duel", action="store_true", help="race them, with codes that you choose")
    parser.add_argument("--stay", action="store_true", help="stay in the room for further matches")
    parser.add_argument("--game", choices=("bulls", "sudoku"), default="", help="solo or to race")
    parser.add_argument("--level", help="the level of Sudoku to play, solo or in a race")
    parser.add_argument("--games", type=int, default=20, help="solo games to play (20)")
    parser.add_argument("--name", default="", help="the name to race under")
    parser.add_argument("--token", help="play an attempt at this token's assignment")
    parser.add_argument("--tls", action="store_true", help="the server uses TLS")
    options = parser.parse_args()
    bot, retries = Bot(options), 0
    while True:
        try:
            with Client(options.host, options.port, options.tls) as server:
                server.ask("PING")
                retries = RETRIES
                bot.run(server)
                with contextlib.suppress(OSError):
                    server.ask("QUIT")
                return
        except OSError as error:
            # Two copies that both came back would take the seat from each other for ever.
            if retries == 0 or isinstance(error, Replaced):
                sys.exit(f"{options.host} port {options.port}: {error}")
            retries -= 1
            time.sleep(1)


if __name__ == "__main__":
    main()
