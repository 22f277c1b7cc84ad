"""The core of the protocol, in other words than Bullpen's. Each argument adds one fault."""

import random
import re
import socketserver
import sys

FAULTS = set(sys.argv[1:])


class Refusal(Exception):
    pass


def read_code(text, length):
    if not re.fullmatch(r"\d([\d ,]*\d)?", text):
        raise Refusal("not-a-number")
    code = re.sub(r"\D", "", text).lstrip("0").zfill(length)
    if len(code) > length:
        raise Refusal("too-many-digits")
    if len(set(code)) < length and "allows-repeats" not in FAULTS:
        raise Refusal("repeated-digit")
    return code


class Game:
    code, tries = None, 0

    def new(self, words):
        options = dict(word.partition("=")[::2] for word in words)
        length = options.get("digits") or str(len(options.get("code", "1234")))
        if length not in ("3", "4", "5") or set(options) - {"digits", "code"}:
            raise Refusal("bad-option")
        code = options.get("code") or "".join(random.sample("0123456789", int(length)))
        if len(set(code.zfill(int(length)))) != int(length):
            raise Refusal("bad-option")
        self.code, self.tries = code.zfill(int(length)), 0
        shown = f" code={self.code}" if "code" in options or "shows-code" in FAULTS else ""
        return f"started game=bulls digits={length}{shown} -- Off you go"

    def guess(self, text):
        guess = read_code(text, len(self.code))
        bulls = sum(a == b for a, b in zip(self.code, guess))
        cows = len(set(self.code) & set(guess)) - bulls
        self.tries += 1
        if guess == self.code:
            self.code = None
        elif "swaps" in FAULTS:
            bulls, cows = cows, bulls
        word = "scored" if self.code else "won"
        return f"{word} guess={guess} bulls={bulls} cows={cows} tries={self.tries}"

    def answer(self, line):
        word, *rest = line.lower().split()
        if word.lstrip("+-")[:1].isdigit():
            word, rest = "guess", [line.strip()]
        if word in ("ping", "quit"):
            return "pong" if word == "ping" else "bye"
        if word == "new":
            return self.new(rest)
        if word not in ("guess", "giveup"):
            raise Refusal("unknown-command")
        if not self.code:
            raise Refusal("no-game")
        if word == "guess":
            return self.guess(" ".join(rest))
        code, self.code = self.code, None
        return f"lost code={code}"


SHARED = Game()


class Connection(socketserver.StreamRequestHandler):
    def say(self, line):
        self.wfile.write(line.encode() + (b"\n" if "bare-lf" in FAULTS else b"\r\n"))

    def lines(self):
        if "one-recv" not in FAULTS:
            yield from self.rfile
        while "one-recv" in FAULTS and (data := self.request.recv(65536)):
            yield from data.splitlines()

    def handle(self):
        game = SHARED if "one-game" in FAULTS else Game()
        game.code = None
        self.say("Welcome" if "no-hello" in FAULTS else "* hello proto=1 -- Hi")
        for line in filter(bytes.strip, self.lines()):
            try:
                if len(line) > 1026:
                    raise Refusal("line-too-long")
                self.say("OK " + (reply := game.answer(line.decode())))
            except UnicodeDecodeError:
                self.say("ERR bad-encoding")
            except Refusal as refusal:
                self.say(f"ERR {refusal} -- No")
            else:
                if reply == "bye":
                    return


socketserver.ThreadingTCPServer.daemon_threads = True
with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Connection) as server:
    print(server.server_address[1], flush=True)
    server.serve_forever()
