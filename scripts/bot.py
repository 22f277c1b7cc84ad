#!/usr/bin/env python3
"""A bot that wins Bulls & Cows by guessing only codes that fit every clue so far.

This is a solution to the exercise. Hand out bullpen_client.py, not this file.
"""

from __future__ import annotations

import itertools
import random
import sys

from bullpen_client import Client, Message, arguments

ENDINGS = {"match", "closed", "kicked", "host-left", "bye"}


def score(code: str, guess: str) -> tuple[int, int]:
    bulls = sum(a == b for a, b in zip(code, guess))
    return bulls, len(set(code) & set(guess)) - bulls


def all_codes(length: int) -> list[str]:
    return ["".join(digits) for digits in itertools.permutations("0123456789", length)]


def play(server: Client, started: Message) -> None:
    """Plays the game that `started` announced, and prints how it went."""
    # Once a round has finished, its clues say nothing about the next one's code.
    in_round = f"IN {started.fields['round']} " if "round" in started.fields else ""
    if started.fields["game"] != "bulls":
        print("gave up: this bot plays only Bulls & Cows")
        server.ask(f"{in_round}GIVEUP")
        return
    codes = all_codes(started.number("digits"))
    while True:
        guess = random.choice(codes)
        reply = server.ask(f"{in_round}GUESS {guess}")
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
    """Plays a race, a duel or a knockout, with or without teams, until it is over."""
    require(server.ask(entry))
    room = server.ask("STANDINGS 1").fields
    is_abandoned = room["host_state"] == "left" and "auto" not in room
    if room["state"] == "over" or is_abandoned:
        return
    # WAIT would do for a race. In a duel it would hold up the SECRET behind it.
    while (event := server.next_event()).word not in ENDINGS and event.fields.get("last") != "true":
        if event.word == "choose":
            server.ask(f"SECRET {random.choice(all_codes(event.number('digits')))}")
        elif event.word == "start":
            play(server, event)


def main() -> None:
    parser = arguments("Play Bulls & Cows on a Bullpen server.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--join", metavar="ROOM", help="play a match in this room")
    mode.add_argument("--race", action="store_true", help="race the next player who asks")
    mode.add_argument("--duel", action="store_true", help="race them, with codes that you choose")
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
            elif options.duel:
                play_match(server, f"RACE codes=players {options.name}")
            elif options.token:
                play_attempt(server, options.token)
            else:
                play_solo(server, options.games)
            server.ask("QUIT")
    except OSError as error:
        sys.exit(f"{options.host} port {options.port}: {error}")


if __name__ == "__main__":
    main()
