#!/usr/bin/env python3
"""Plays every code of one length by following HINT, and prints the total of the guesses.

Start the server with --rate 0, or five digits will take six minutes.
"""

from __future__ import annotations

import itertools

from bullpen_client import Client, arguments


def follow(server: Client, code: str) -> int:
    server.ask(f"NEW code={code}")
    while (reply := server.ask(server.ask("HINT").fields["guess"])).word != "won":
        pass
    return reply.number("tries")


def main() -> None:
    parser = arguments("Count the guesses that the coach takes over every code.")
    parser.add_argument("--digits", type=int, choices=(3, 4, 5), default=4)
    options = parser.parse_args()
    codes = itertools.permutations("0123456789", options.digits)
    with Client(options.host, options.port) as server:
        tries = [follow(server, "".join(code)) for code in codes]
    print(f"{sum(tries)} guesses for {len(tries)} codes, and never more than {max(tries)}")


if __name__ == "__main__":
    main()
