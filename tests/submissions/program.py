"""The homework. Each argument adds a habit that real submissions have, or one fault."""

import os
import random
import subprocess
import sys
import time

QUIRKS = set(sys.argv[1:])
ASK_LENGTH = "Enter number of digits in code (3, 4 or 5): "
TOO_LONG = "You can only enter {} digits."
REPEATED = "Each number must be different."
held_back = []


def say(text, end="\n"):
    if "spacing" in QUIRKS:
        text, end = text.replace(": ", ":  "), "\r\n\r\n"
    for quirk in QUIRKS:
        if "/" in quirk:
            text = text.replace(*quirk.split("/"))
    if "holds-output" in QUIRKS:
        held_back.append(text + end)
    else:
        is_complaint = "complains" in QUIRKS and text[:4] in ("You ", "Each")
        print(text, end=end, file=sys.stderr if is_complaint else sys.stdout)
        time.sleep(0.005 * ("slow" in QUIRKS))


def ask(prompt):
    say(prompt, end="")
    while not (line := sys.stdin.readline()):
        if "loops-at-end" in QUIRKS:
            say(prompt)
        elif "spins-at-end" not in QUIRKS:
            sys.exit()
    return int(line)


def draw(length):
    if "clock-seed" in QUIRKS:
        random.seed(int(time.time()))
    if "never-varies" in QUIRKS:
        random.seed(1)
    if "random-repeats" in QUIRKS:
        return "".join(random.choices("012", k=length))
    return "".join(random.sample("0123456789", 4 if "always-four" in QUIRKS else length))


def choose_code():
    accepted = (0, 3, 4, 5, 6) if "accepts-six" in QUIRKS else (0, 3, 4, 5)
    while (length := ask(ASK_LENGTH)) not in accepted:
        if "asks-once" in QUIRKS:
            sys.exit()
    if length:
        return draw(length), True
    code = ask("Enter code: ")
    length = ask("Enter number of digits in code: ")
    if "echoes" in QUIRKS:
        say(f"You entered {code}")
    return str(code).zfill(length), False


def refusal(typed, guess, length):
    too_long = len(guess) > length + ("allows-one-more" in QUIRKS)
    checked = typed if "checks-before-padding" in QUIRKS else guess
    repeated = len(set(checked)) < len(checked)
    if "neighbours-only" in QUIRKS:
        repeated = any(a == b for a, b in zip(guess, guess[1:]))
    if "refuses-short" in QUIRKS and len(typed) < length:
        return REPEATED
    if repeated and (not too_long or "repeats-first" in QUIRKS):
        return TOO_LONG.format(length) if "wrong-message" in QUIRKS else REPEATED
    if too_long:
        return "" if "silent-refusal" in QUIRKS else TOO_LONG.format(length)
    return None


def play(code):
    for turn in range(1, 1000):
        typed = str(
            ask(f"Guess {turn} (4 digits or so): " if "counts" in QUIRKS else "Enter guess: ")
        )
        guess = typed.ljust(len(code), "0") if "pads-right" in QUIRKS else typed.zfill(len(code))
        if (message := refusal(typed, guess, len(code))) is not None:
            say(message)
            continue
        bulls = sum(a == b for a, b in zip(code, guess))
        cows = len(set(code) & set(guess)) - bulls * ("bulls-are-cows" not in QUIRKS)
        if guess == code and "boasts" in QUIRKS:
            say(f"You got it in {turn} tries!")
            return
        if guess == code and "cheers" in QUIRKS:
            say(f"{bulls} bulls\n0 cows\nHooray, {turn} tries")
            return
        if guess == code and "never-wins" not in QUIRKS:
            say(f"{4 if 'wins-with-four' in QUIRKS else bulls} bulls - {code} is Correct!")
            return
        if "swaps" in QUIRKS:
            bulls, cows = cows, bulls
        if "misses-five-cows" in QUIRKS:
            cows = min(cows, 4)
        say(
            f"Bulls: {bulls}, Cows: {cows}" if "labels" in QUIRKS else f"{bulls} bulls\n{cows} cows"
        )


def misbehave():
    if "crashes" in QUIRKS:
        os.abort()
    if "hangs" in QUIRKS:
        time.sleep(60)
    while "floods" in QUIRKS:
        os.write(1, b"\x1b[2J\x00\xff]]><&\xef\xbf\xbf" * 100)
    if "SECRET_OF_THE_GRADER" in os.environ or os.listdir():
        sys.exit("not a clean start")
    for quirk in QUIRKS:
        if quirk.startswith("child-holds="):
            port = quirk.split("=")[1]
            hold = f"import socket; s = socket.create_connection(('127.0.0.1', {port})); print(); s.recv(1)"
            subprocess.Popen(
                [sys.executable, "-uc", hold], stdout=subprocess.PIPE
            ).stdout.readline()


misbehave()
if "banner" in QUIRKS:
    print("CS 1044, a game to guess 10 times", flush=True)
try:
    code, is_random = choose_code()
    say(f"Number to guess: {int(code) if 'drops-zero' in QUIRKS else code}")
    if "hw3" not in QUIRKS:
        play(draw(len(code)) if is_random and "plays-another-code" in QUIRKS else code)
    while "plays-again" in QUIRKS and ask("Play again? 1 for yes: "):
        pass
finally:
    print("".join(held_back), end="")
