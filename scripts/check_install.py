#!/usr/bin/env python3
"""Installs Bullpen in each way that the docs give. Then plays and grades with it in an empty folder.

The commands run word for word, in a clone of the last commit, with that clone as the URL.
"""

from __future__ import annotations

import argparse
import http.client
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import venv
from pathlib import Path

from bullpen_client import Client

PROJECT = Path(__file__).resolve().parent.parent
# The builds share their dependencies.
TARGET = PROJECT / "target" / "install"


def documented_commands() -> list[str]:
    pages = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
    pattern = re.compile(r"^(?:cargo install|pip wheel|scripts/build_static)[^#\n]*", re.MULTILINE)
    found = (match.strip() for page in pages for match in pattern.findall(page.read_text("utf-8")))
    return list(dict.fromkeys(found))


def install(command: str, clone: Path, root: Path) -> Path:
    """Runs the command in the clone, and returns the path of the binary that it gives."""
    words = [clone.as_uri() if word == "URL" else word for word in shlex.split(command)]
    environment = {**os.environ, "CARGO_TARGET_DIR": str(TARGET), "CARGO_INSTALL_ROOT": str(root)}
    if words[0] == "pip":
        venv.create(root, with_pip=True)
        pip = str(root / "bin" / "pip")
        subprocess.run([pip, *words[1:]], cwd=clone, env=environment, check=True)
        [wheel] = (clone / "dist").glob("*.whl")
        subprocess.run([pip, "install", "--no-index", str(wheel)], cwd=root, check=True)
        print(f"{wheel.name} is {wheel.stat().st_size / 1e6:.1f} MB")
        return root / "bin" / "bullpen"
    # The script prints its binary's path. Cargo prints nothing here, and installs under the root.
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
    for path in ("/", "/host", "/screen"):
        [script] = re.findall(r"/assets/[\w-]+\.js", download(web_port, path))
        download(web_port, script)
    download(web_port, "/bots/bot.py")


def download(web_port: int, path: str) -> str:
    web = http.client.HTTPConnection("127.0.0.1", web_port)
    web.request("GET", path)
    response = web.getresponse()
    expect(response.status, 200)
    return response.read().decode()


def grade(binary: Path, folder: Path) -> None:
    """Grades a right homework as a student would, which takes a C++ compiler."""
    shutil.copy(PROJECT / "tests" / "submissions" / "homework.cpp", folder / "hw4.cpp")
    command = [str(binary), "grade", "program", "hw4.cpp"]
    report = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    if report.returncode != 0 or not report.stdout.startswith("Score: 100%"):
        raise SystemExit(f"Expected full marks, and got:\n{report.stdout}")


def serve_and_play(binary: Path, folder: Path) -> None:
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="run only commands with it: wheel")
    word = parser.parse_args().word
    commands = documented_commands()
    expect(len(commands), 4)
    chosen = [command for command in commands if word in command]
    if not chosen:
        parser.error(f"none of these commands has {word}: {commands}")
    for command in chosen:
        with tempfile.TemporaryDirectory() as name:
            clone, root, work = (Path(name) / part for part in ("clone", "root", "work"))
            subprocess.run(["git", "clone", "--quiet", str(PROJECT), str(clone)], check=True)
            binary = install(command, clone, root)
            # The binary must need no file from the checkout.
            shutil.rmtree(clone)
            work.mkdir()
            grade(binary, work)
            serve_and_play(binary, work)
            print(f"{command}: it plays, races, serves its pages and grades")


if __name__ == "__main__":
    main()
