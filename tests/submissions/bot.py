"""A bot on a bare socket. The third argument, if any, adds one habit or fault."""

import itertools
import socket
import sys
import time

QUIRKS = set(sys.argv[3:])
if "never-connects" in QUIRKS:
    sys.exit("cannot connect")
server = socket.create_connection((sys.argv[1], int(sys.argv[2])))
lines = server.makefile()


def read():
    return server.recv(4096).decode() if "one-recv" in QUIRKS else lines.readline()


def ask(command):
    server.sendall(command.encode() + b"\n")
    return read().split()


def score(code, guess):
    bulls = sum(a == b for a, b in zip(code, guess))
    return [f"bulls={bulls}", f"cows={len(set(code) & set(guess)) - bulls}"]


read()
if "bad-command" in QUIRKS:
    ask("HELLO")
has_played = False
while (started := ask("NEW"))[0] == "OK":
    if "crashes" in QUIRKS and has_played:
        sys.exit("crashed")
    if "always-hangs" in QUIRKS or ("hangs" in QUIRKS and "dealt=1" in started):
        time.sleep(60)
    while "repeats-refused" in QUIRKS and "dealt=1" in started:
        ask("1123")
    length = 3 if "digits=3" in started else 4
    codes = ["".join(digits) for digits in itertools.permutations("0123456789", length)]
    if "no-leading-zero" in QUIRKS:
        codes = [code for code in codes if code[0] != "0"]
    while (reply := ask(guess := codes.pop(0)))[1] == "scored":
        if "crashes-on-cows" in QUIRKS and reply[4:6] == ["cows=1", "tries=1"]:
            sys.exit("crashed")
        if "gives-up" in QUIRKS:
            ask("GIVEUP")
            break
        if "ignores-cows" in QUIRKS:
            codes = [code for code in codes if score(code, guess)[0] == reply[3]]
        elif "ignores-clues" not in QUIRKS:
            codes = [code for code in codes if score(code, guess) == reply[3:5]]
    if "one-game" in QUIRKS:
        sys.exit()
    has_played = True
