"""The warm parent: a Python that forks once for each run of a program, and runs none of it itself.

Its arguments are a socket, a Landlock ruleset, the terminal, the program's folder, and then the
program's own `sys.argv`. A line on the socket asks for a run, and holds that run's FAKETIME. The
parent answers with one line when the run has started, and with another when it has ended.
"""

# Running a program, and catching whatever it raises, is this file's job.
# ruff: noqa: BLE001, S102

import sys

MAIN_GLOBALS = {name: value for name, value in globals().items() if name.startswith("__")}
STARTUP_MODULES = set(sys.modules)
del sys.path[0]

import random  # noqa: F401 (nearly every program imports it, and it reseeds itself in a fork)

PRELOADED = set(sys.modules) - STARTUP_MODULES

import atexit
import ctypes
import gc
import os
import time
import warnings
from types import CodeType, ModuleType

PR_SET_CHILD_SUBREAPER = 36
SYS_LANDLOCK_RESTRICT_SELF = 446
# No memory limit applies to the parent, so each run compiles a larger source for itself.
MAX_COMPILED_BYTES = 256 << 10
# Python's own exit status when it cannot flush its output.
CANNOT_FLUSH = 120

LIBC = ctypes.CDLL(None)
SOCKET, RULESET = map(int, sys.argv[1:3])
TERMINAL, FOLDER, *ARGV = sys.argv[3:]
SCRIPT = os.path.join(FOLDER, ARGV[0])
SCRIPT_FOLDER = os.path.dirname(os.path.realpath(SCRIPT))


def require(condition: bool) -> None:
    """Ends this process unless the condition holds. The grader then uses fresh processes."""
    if not condition:
        os._exit(1)


def clock_follows_variable() -> bool:
    """Whether libfaketime notices a new offset in a process that has already started."""
    os.environ["FAKETIME"] = "+0"
    now = time.time()
    os.environ["FAKETIME"] = "+2000"
    return time.time() - now > 1000


def read_script(limit: int = -1) -> bytes:
    with open(SCRIPT, "rb") as file:
        return file.read(limit)


def precompile() -> dict[bytes, CodeType]:
    """The program's code by its source. It is empty if a run has an error or a warning to print."""
    source = read_script(MAX_COMPILED_BYTES)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            return {source: compile(source, SCRIPT, "exec")}
        except Exception:
            return {}


def imitate_fresh_start() -> None:
    """Sets what `python3 FILE` sets, so that each run inherits it."""
    require(sys.implementation.name == "cpython")
    require("FAKETIME" not in os.environ or clock_follows_variable())
    for name in ("FAKETIME_NO_CACHE", "PYTHONUSERBASE"):
        os.environ.pop(name, None)
    # A student's own random.py must hide the library's, as it does in a fresh process.
    own_names = {name.partition(".")[0] for name in os.listdir(SCRIPT_FOLDER)}
    kept = STARTUP_MODULES if own_names & PRELOADED else STARTUP_MODULES | PRELOADED
    for name in set(sys.modules) - kept:
        del sys.modules[name]
    sys.argv = ARGV
    if hasattr(sys, "orig_argv"):
        sys.orig_argv[1:] = ARGV
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", SCRIPT)
    MAIN_GLOBALS.update(__doc__=None, __file__=SCRIPT, __cached__=None, __loader__=loader)
    if "__annotations__" in MAIN_GLOBALS:
        MAIN_GLOBALS["__annotations__"] = {}


def serve() -> None:
    """Forks for each request. This returns only in a run."""
    # Adopt any process that a run leaves behind, so that `waitpid` can detect it.
    require(LIBC.prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1)) == 0)
    # A collection in a run would otherwise copy every page that it shares with the parent.
    gc.freeze()
    while request := os.read(SOCKET, 64):
        if offset := request.strip():
            os.environb[b"FAKETIME"] = offset
        run = os.fork()
        if run == 0:
            return
        os.write(SOCKET, b"%d\n" % run)
        status = os.waitpid(run, 0)[1]
        try:
            os.waitpid(-1, os.WNOHANG)
            is_clean = b"false"
        except ChildProcessError:
            is_clean = b"true"
        os.write(SOCKET, b"[%d, %s]\n" % (status, is_clean))
    os._exit(0)


def leave_parent() -> None:
    """Gives up every way to reach the parent, and takes the run's own folder and terminal."""
    require(LIBC.syscall(SYS_LANDLOCK_RESTRICT_SELF, RULESET, 0) == 0)
    terminal = os.open(TERMINAL, os.O_RDWR | os.O_NOCTTY)
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    for file in (terminal, SOCKET, RULESET):
        os.close(file)
    os.chdir(FOLDER)
    sys.path.insert(0, SCRIPT_FOLDER)


def run_program() -> int:
    """Runs the program as `__main__`, and returns its exit status."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(MAIN_GLOBALS)
    try:
        source = read_script()
        exec(COMPILED.get(source) or compile(source, SCRIPT, "exec"), vars(main))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        # The first frame is this function's.
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def flush() -> bool:
    try:
        for stream in (sys.stdout, sys.stderr):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except Exception:
        return False
    return True


def finish(status: int) -> None:
    """Does the part of Python's shutdown that a program can notice. The rest outlasts most runs."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    is_flushed = flush()
    # Freeing the program's modules closes its files and calls each `__del__`.
    while len(sys.modules) > MODULE_COUNT:
        sys.modules.popitem()
    sys.modules.pop("__main__", None)
    gc.collect()
    os._exit(status if flush() and is_flushed else CANNOT_FLUSH)


COMPILED = precompile()
imitate_fresh_start()
MODULE_COUNT = len(sys.modules)
serve()
leave_parent()
finish(run_program())
