#!/usr/bin/env python3
"""Runs each command in the docs that installs Bullpen, and plays what it gives from an empty folder.

The commands run word for word, in a clone of the last commit, with that clone as the URL.
"""

from __future__ import annotations

import http.client
import os
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from bullpen_client import Client

PROJECT = Path(__file__).resolve().parent.parent
# The builds share their dependencies.
TARGET = PROJECT / "target" / "install"


def documented_commands() -> list[str]:
    pages = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
    pattern = re.compile(r"^(cargo install [^#\n]*|scripts/build_static\.sh)", re.MULTILINE)
    found = (match.strip() for page in pages for match in pattern.findall(page.read_text("utf-8")))
    return list(dict.fromkeys(found))


def install(command: str, clone: Path, root: Path) -> Path:
    """Returns the binary, which cargo puts under the root and the script names."""
    words = [clone.as_uri() if word == "URL" else word for word in shlex.split(command)]
    environment = {**os.environ, "CARGO_TARGET_DIR": str(TARGET), "CARGO_INSTALL_ROOT": str(root)}
    printed = subprocess.check_output(words, cwd=clone, env=environment, text=True)
    return Path(printed.strip() or root / "bin" / "bullpen")


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise SystemExit(f"Expected {wanted}, and got {found}")


def play(port: int, web_port: int) -> None:
    with Client(port=port) as host, Client(port=port) as player:
        player.ask("NEW code=123")
        expect(player.ask("HINT").word, "hint")
        expect(player.ask("123").word, "won")
        player.ask(f"JOIN {host.ask('HOST code=456').fields['room']} Ada")
        host.ask("START")
        expect(player.ask("456").word, "won")
    for path in ("/", "/host", "/screen", "/player/main.js", "/healthz"):
        web = http.client.HTTPConnection("127.0.0.1", web_port)
        web.request("GET", path)
        expect(web.getresponse().status, 200)


def check(binary: Path, folder: Path) -> None:
    command = [str(binary), "--listen", "0", "--web", "0", "--data", "bullpen.db"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            banner = ""
            for line in server.stdout or ():
                banner += line
                if line.startswith("To play"):
                    break
            port, web_port = re.findall(r"127\.0\.0\.1:(\d+)", banner)[:2]
            play(int(port), int(web_port))
        finally:
            server.kill()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        clone, commands = Path(name) / "clone", documented_commands()
        subprocess.run(["git", "clone", "--quiet", str(PROJECT), str(clone)], check=True)
        expect(len(commands), 3)
        for number, command in enumerate(commands):
            root = Path(name) / str(number)
            root.mkdir()
            check(install(command, clone, root), root)
            print(f"{command}: it plays, races and serves its pages")


if __name__ == "__main__":
    main()
