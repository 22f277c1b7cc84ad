#!/usr/bin/env python3
"""A bot that wins Bulls & Cows by guessing only codes that fit every clue so far.

This is a solution to the exercise. Hand out bullpen_client.py, not this file.
"""

from __future__ import annotations

import itertools
import random
import sys

from bullpen_client import Client, Message, arguments


def score(code: str, guess: str) -> tuple[int, int]:
    bulls = sum(a == b for a, b in zip(code, guess))
    return bulls, len(set(code) & set(guess)) - bulls


def play(server: Client, started: Message) -> None:
    """Plays the game that `started` announced, and prints how it went."""
    if started.fields["game"] != "bulls":
        server.ask("GIVEUP")
        return
    length = started.number("digits")
    codes = ["".join(digits) for digits in itertools.permutations("0123456789", length)]
    server.events.clear()
    # Once a round has finished, its clues say nothing about the next one's code.
    while not any(event.word == "finish" for event in server.events):
        guess = random.choice(codes)
        reply = server.ask(f"GUESS {guess}")
        if reply.word == "paused":
            server.ask("WAIT")
        elif reply.word == "scored":
            clue = reply.number("bulls"), reply.number("cows")
            codes = [code for code in codes if score(code, guess) == clue]
        else:
            print(f"{reply.word} in {reply.fields['tries']}" if reply.ok else reply.prose)
            return


def require(reply: Message) -> Message:
    if not reply.ok:
        sys.exit(f"{reply.word}: {reply.prose}")
    return reply


def play_solo(server: Client, games: int) -> None:
    for _ in range(games):
        started = server.ask("NEW")
        if started.word == "no-attempts":
            return
        play(server, require(started))


def play_attempt(server: Client, token: str) -> None:
    welcome = require(server.ask(f"LOGIN {token}"))
    games = require(server.ask("ATTEMPT")).number("games")
    if "game" in welcome.fields:
        play(server, welcome)
    play_solo(server, games)


def play_match(server: Client, entry: str) -> None:
    require(server.ask(entry))
    while (started := server.ask("WAIT")).ok:
        play(server, started)


def main() -> None:
    parser = arguments("Play Bulls & Cows on a Bullpen server.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--join", metavar="ROOM", help="play a match in this room")
    mode.add_argument("--race", action="store_true", help="race the next player who asks")
    parser.add_argument("--games", type=int, default=20, help="solo games to play (20)")
    parser.add_argument("--name", default="", help="the name to race under")
    parser.add_argument("--token", help="play an attempt at this token's assignment")
    parser.add_argument("--tls", action="store_true", help="the server uses TLS")
    options = parser.parse_args()
    try:
        with Client(options.host, options.port, options.tls) as server:
            if options.join:
                play_match(server, f"JOIN {options.join} {options.name}")
            elif options.race:
                play_match(server, f"RACE {options.name}")
            elif options.token:
                play_attempt(server, options.token)
            else:
                play_solo(server, options.games)
            server.ask("QUIT")
    except OSError as error:
        sys.exit(f"{options.host} port {options.port}: {error}")


if __name__ == "__main__":
    main()
