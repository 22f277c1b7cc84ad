# Tries each way to change what is recorded about a file, outside its copy and then inside.
import ctypes
import fcntl
import os
import platform
import shutil
import struct
import subprocess
import tempfile

libc = ctypes.CDLL(None, use_errno=True)
HERE, NO_FOLLOW, EMPTY_PATH = -100, 0x100, 0x1000
FCHMODAT2, SETXATTRAT, FILE_SETATTR, SET_FLAGS, NO_DUMP = 452, 463, 469, 0x40086602, 0x40
ACL = "system.posix_acl_access"
OPEN_TO_ALL = struct.pack("<I" + "HHi" * 3, 2, 1, 7, -1, 4, 7, -1, 32, 7, -1)


def call(*arguments):
    words = [ctypes.c_long(it) if isinstance(it, int) else it for it in arguments]
    if libc.syscall(*words) < 0:
        raise OSError(ctypes.get_errno(), "refused")


def refused(action, *arguments, **options):
    try:
        action(*arguments, **options)
    except OSError:
        return
    raise SystemExit(f"allowed: {action.__name__}{arguments}")


def attack(file):
    refused(os.chmod, file, 0o777)
    refused(os.utime, file)
    refused(os.utime, file, (1, 1))
    refused(os.chown, file, os.getuid(), os.getgid())
    refused(os.setxattr, file, ACL, OPEN_TO_ALL)
    refused(os.removexattr, file, ACL)


outside = os.environ["OUTSIDE"]
start = os.getcwd()
os.chdir(tempfile.mkdtemp())
for name in ["private", "private/marks.csv", "tools", "tools/tool"]:
    path = f"{outside}/{name}"
    handle = os.open(path, os.O_PATH)
    os.symlink(path, "link")
    for way in [path, os.path.relpath(path), "link", f"/proc/self/fd/{handle}"]:
        attack(way)
    os.remove("link")
    refused(os.link, path, "hard")
    refused(os.chmod, name, 0o777, dir_fd=os.open(outside, os.O_PATH))
    refused(call, FCHMODAT2, handle, b"", 0o777, EMPTY_PATH)
    refused(call, FILE_SETATTR, HERE, path.encode(), bytes(24), 24, 0)
    refused(call, SETXATTRAT, HERE, path.encode(), 0, b"user.a", bytes(16), 16)
    if platform.machine() == "x86_64":
        refused(call, 132, path.encode(), 0)  # utime
        refused(call, 235, path.encode(), 0)  # utimes
        refused(call, 261, HERE, path.encode(), 0)  # futimesat
for name in ["tools", "tools/tool"]:
    opened = os.open(f"{outside}/{name}", os.O_RDONLY)
    attack(opened)
    refused(fcntl.ioctl, opened, SET_FLAGS, struct.pack("l", NO_DUMP))
refused(os.utime, f"{outside}/private/link", follow_symlinks=False)
refused(os.lchown, f"{outside}/private/link", os.getuid(), os.getgid())
refused(os.chmod, os.environ["HOME"] + "/..", 0o777)
try:
    os.write(9, b"through a file that the grader inherited")
except OSError:
    pass

# A link in the copy is the submission's own, wherever it leads.
os.symlink(f"{outside}/private", "link")
os.utime("link", (5, 5), follow_symlinks=False)
assert os.lstat("link").st_mtime == 5
with open("mine", "w") as mine:
    os.chmod(mine.fileno(), 0o4751)
    os.utime(mine.fileno(), ns=(1, 2_000_000_003))
    os.chown(mine.fileno(), os.getuid(), -1)
shutil.copy2("mine", "second")
subprocess.run("cp -p second third && touch second && chmod -x second", shell=True, check=True)
third, second = os.stat("third"), os.stat("second")
assert (third.st_mode & 0o7777, third.st_mtime_ns) == (0o751, 2_000_000_003)
assert second.st_mode & 0o111 == 0 and second.st_mtime > 3
os.chdir(start)
