"""The homework, done right. Each argument adds a habit or a misbehaviour."""

import os
import random
import sys
import time

QUIRKS = set(sys.argv[1:])


def say(text):
    for quirk in QUIRKS:
        if "/" in quirk:
            text = text.replace(*quirk.split("/"))
    print(text)


def choose_code():
    while (length := int(input("Enter number of digits in code (3, 4 or 5): "))) not in (
        0,
        3,
        4,
        5,
    ):
        pass
    if length:
        return "".join(random.sample("0123456789", length))
    return input("Enter code: ").zfill(int(input("Enter number of digits in code: ")))


def play(code):
    while (guess := str(int(input("Enter guess: "))).zfill(len(code))) != code:
        bulls = sum(a == b for a, b in zip(code, guess))
        cows = len(set(code) & set(guess)) - bulls
        if len(guess) > len(code):
            say(f"You can only enter {len(code)} digits.")
        elif len(set(guess)) < len(guess):
            say("Each number must be different.")
        else:
            say(f"{bulls} bulls\n{cows} cows")
    say(f"{len(code)} bulls - {code} is Correct!")


if "clock-seed" in QUIRKS:
    random.seed(int(time.time()))
if "crashes" in QUIRKS:
    os.abort()
if "hangs" in QUIRKS:
    from threading import Event

    Event().wait()
while "floods" in QUIRKS:
    os.write(1, b"\x1b[2J\x00\xff]]><&\xef\xbf\xbf" * 100)
secret = choose_code()
if "hides-code" not in QUIRKS:
    say(f"Number to guess: {secret}")
if "hw3" not in QUIRKS:
    play(secret)
