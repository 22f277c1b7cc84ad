#!/usr/bin/env python3
"""Installs the committed Bullpen in three ways, and plays each binary from an empty folder."""

from __future__ import annotations

import http.client
import os
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

from bullpen_client import Client

PROJECT = Path(__file__).resolve().parent.parent
# The three builds share their dependencies.
TARGET = PROJECT / "target" / "install"


def cargo(*arguments: str) -> None:
    environment = {**os.environ, "CARGO_TARGET_DIR": str(TARGET)}
    subprocess.run(["cargo", "--quiet", *arguments], cwd=PROJECT, env=environment, check=True)


def unpack_package(folder: Path) -> Path:
    cargo("package", "--locked", "--no-verify")
    newest = max((TARGET / "package").glob("bullpen-*.crate"), key=os.path.getmtime)
    with tarfile.open(newest) as archive:
        archive.extractall(folder)
    return folder / newest.stem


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
    for path in ("/", "/host", "/screen", "/js/player/main.js", "/healthz"):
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
        scratch = Path(name)
        sources = {
            "path": ["--path", str(PROJECT)],
            "git": ["--git", PROJECT.as_uri()],
            "package": ["--path", str(unpack_package(scratch))],
        }
        for way, source in sources.items():
            cargo("install", "--locked", "--root", str(scratch / way), *source)
            empty = scratch / way / "empty"
            empty.mkdir()
            check(scratch / way / "bin" / "bullpen", empty)
            print(f"From the {way}: it plays, races and serves its pages")


if __name__ == "__main__":
    main()
