//! Each limit of the sandbox, on this kernel and as on those of Ubuntu 22.04 and Debian 12.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use rustix::process::{Pid, PidfdFlags, Signal, kill_process, pidfd_open};

use crate::support::*;
use crate::{Graded, grade_in, grader, read};

const ABIS: [&str; 3] = ["1", "2", "6"];

/// A right program that first runs some Python of its own.
fn after(code: &str) -> String {
    format!("import os, signal, socket, subprocess, sys, time\n{code}\n{}", read("program.py"))
}

/// Python that exits unless each statement is refused.
fn refused(statements: &[String]) -> String {
    let attempt = |it| {
        format!(
            "try:\n    {it}\n    sys.exit('allowed: ' + {it:?})\nexcept PermissionError:\n    pass\n"
        )
    };
    statements.iter().map(attempt).collect()
}

/// One run of each length.
const QUICK: &str = "--part hw3 --case samples";

#[test]
fn a_submission_and_its_build_reach_only_their_own_files() {
    let private =
        ["class/bob/hw.py", "class/ann/hw.py", "grades.csv", "home/diary", "home/bullpen.db"];
    let work = folder_of(&private.map(|name| (name, "private")));
    let (listener, socket) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), work.path().join("socket"));
    let _unix = UnixListener::bind(&socket).unwrap();
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut attempts = vec![
        format!("os.listdir({:?})", work.path()),
        format!("open({:?}, 'w')", work.path().join("new")),
        format!(
            "socket.create_connection(('127.0.0.1', {}))",
            listener.local_addr().unwrap().port()
        ),
        format!("socket.socket(socket.AF_UNIX).connect({socket:?})"),
        "socket.socket(type=socket.SOCK_DGRAM)".into(),
        format!("os.kill({}, signal.SIGTERM)", other.id()),
        format!("open('/proc/{}/environ').read()", other.id()),
        "os.kill(os.getppid(), signal.SIGKILL)".into(),
        "[os.kill(int(it), signal.SIGKILL) for it in os.listdir(f'/proc/{os.getppid()}/task')[1:]]"
            .into(),
        "open(f'/proc/{os.getppid()}/mem', 'rb')".into(),
        "open('link')".into(),
    ];
    for path in private.map(|name| work.path().join(name)) {
        let ways =
            ["open(P)", "open(P, 'a')", "os.remove(P)", "os.truncate(P, 0)", "os.chmod(P, 0)"];
        attempts.extend(ways.map(|way| way.replace('P', &format!("{path:?}"))));
    }
    let allowed = "open('mine', 'w'); open(os.environ['TMPDIR'] + '/mine', 'w')\n\
                   assert 'SECRET_OF_THE_GRADER' not in os.environ and os.environ['GIVEN'] == 'a=b'";
    let probe = format!("import os, signal, socket, sys\n{}{allowed}\n", refused(&attempts));
    fs::write(work.path().join("class/ann/hw.py"), probe.clone() + &read("program.py")).unwrap();
    fs::write(work.path().join("class/ann/build.py"), probe).unwrap();
    std::os::unix::fs::symlink(work.path().join("grades.csv"), work.path().join("class/ann/link"))
        .unwrap();
    for abi in ABIS {
        let options = "--each class --env GIVEN=a=b --build 'exec PYTHON build.py'";
        let mut command =
            grader(work.path(), &format!("program {QUICK} {options} -- PYTHON -IS hw.py"));
        Graded::by(
            command.env("BULLPEN_MAX_LANDLOCK_ABI", abi).env("HOME", work.path().join("home")),
        );
        let report = fs::read_to_string(work.path().join("reports/ann.txt")).unwrap();
        assert!(report.starts_with("Score: 100%"), "{report}");
    }
    assert!(other.try_wait().unwrap().is_none() && !work.path().join("class/ann/mine").exists());
    drop(other.stdin.take());
    other.wait().unwrap();
}

/// Any change to a file or to what is recorded about it moves this time.
fn changed_at(path: &std::path::Path) -> (i64, i64) {
    let metadata = path.symlink_metadata().unwrap();
    (metadata.ctime(), metadata.ctime_nsec())
}

#[test]
fn a_submission_changes_modes_and_times_only_in_its_copy() {
    let probe = read("metadata.py");
    let work = folder_of(&[
        ("class/ann/build.py", &probe),
        ("class/ann/hw.py", &(probe.clone() + &read("program.py"))),
        ("private/marks.csv", ""),
        ("tools/tool", ""),
        ("log", ""),
    ]);
    std::os::unix::fs::symlink("marks.csv", work.path().join("private/link")).unwrap();
    let outside = ["private", "private/marks.csv", "private/link", "tools", "tools/tool", "log"]
        .map(|name| work.path().join(name));
    let times = || outside.each_ref().map(|it| changed_at(it));
    let before = times();
    // A folder on `PATH` can be opened for reading.
    let search = format!("{}:{}", text_of(&outside[3]), std::env::var("PATH").unwrap());
    for abi in ABIS {
        let options = format!(
            "--each class --fresh --env OUTSIDE={} --build 'PYTHON -IS build.py'",
            text_of(work.path())
        );
        let grader = grader(work.path(), &format!("program {QUICK} {options} -- PYTHON -IS hw.py"));
        let mut shell = Command::new("sh");
        shell.args(["-c", "exec \"$@\" 9>>log", "sh"]).arg(grader.get_program());
        shell.args(grader.get_args()).current_dir(&work).env("PATH", &search);
        Graded::by(shell.env("BULLPEN_MAX_LANDLOCK_ABI", abi));
        let report = fs::read_to_string(work.path().join("reports/ann.txt")).unwrap();
        assert!(report.starts_with("Score: 100%"), "{report}");
        assert_eq!(times(), before);
    }
}

#[test]
fn where_a_container_holds_the_only_listener_a_build_works_and_changes_nothing_outside() {
    let work = folder_of(&[("private/marks.csv", "")]);
    let private = work.path().join("private");
    let before = changed_at(&private);
    let build = format!(
        "printf '#!/bin/sh\\nexec %s -IS hw.py' \"$1\" > hw && chmod +x hw && chmod 777 {private:?}"
    );
    let folder = folder_of(&[("hw.py", &read("program.py")), ("build.sh", &build)]);
    // A filter binds only this thread and what it starts.
    let in_container = || {
        let allow = seccompy::bpf::statement::return_immediate(libc::SECCOMP_RET_ALLOW).into();
        rustix::thread::set_no_new_privs(true).unwrap();
        let _listener = seccompy::set_filter_with_listener(Default::default(), &[allow]).unwrap();
        grade_in(folder.path(), &format!("program {QUICK} --build 'sh build.sh PYTHON' -- ./hw"))
    };
    std::thread::scope(|scope| scope.spawn(in_container).join().unwrap()).fails("");
    assert_eq!(changed_at(&private), before);
}

#[test]
fn without_each_only_what_the_command_needs_is_copied() {
    let check = "import helper\nassert sorted(os.listdir()) == ['helper.py', 'hw.py', 'run.sh'], 'grades.csv'";
    let files = [
        ("hw.py", &*after(check)),
        ("helper.py", ""),
        ("grades.csv", ""),
        ("bob/hw.py", ""),
        ("run.sh", "$1 -BS ./hw.py"),
    ];
    grade_in(folder_of(&files).path(), &format!("program {QUICK} -- sh run.sh PYTHON")).fails("");
}

#[test]
fn a_client_reaches_only_the_graders_port() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let attempts = [
        "socket.socket(type=socket.SOCK_DGRAM)",
        "socket.socket(socket.AF_UNIX)",
        "socket.socket().listen()",
    ];
    let elsewhere = format!(
        "assert socket.socket().connect_ex(('127.0.0.1', {})) != 0",
        other.local_addr().unwrap().port()
    );
    let bot = format!(
        "import socket, sys\n{}{elsewhere}\n{}",
        refused(&attempts.map(String::from)),
        read("bot.py")
    );
    let folder = folder_of(&[("bot.py", &bot)]);
    for (abi, (quirk, lost)) in
        itertools::iproduct!(["1", "6"], [("", ""), ("one-recv", "split-replies")])
    {
        let mut command = grader(
            folder.path(),
            &format!("client --games 1 -- PYTHON bot.py {{host}} {{port}} {quirk}"),
        );
        Graded::by(command.env("BULLPEN_MAX_LANDLOCK_ABI", abi)).fails(lost);
    }
}

/// Does some work on a thread that cannot make a namespace, as in Docker.
fn without_namespaces(work: impl FnOnce() + Send) {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};
    let filter = [
        (BPF_LD | BPF_W | BPF_ABS, 0, 0),
        (BPF_JMP | BPF_JEQ | BPF_K, 1, libc::SYS_unshare as u32),
        (BPF_RET | BPF_K, 0, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32),
        (BPF_RET | BPF_K, 0, libc::SECCOMP_RET_ALLOW),
    ];
    let filter = filter.map(|(code, jf, k)| libc::sock_filter { code: code as u16, jt: 0, jf, k });
    let in_container = || {
        rustix::thread::set_no_new_privs(true).unwrap();
        seccompy::set_filter(Default::default(), &filter).unwrap();
        work();
    };
    std::thread::scope(|scope| scope.spawn(in_container).join().unwrap());
}

#[test]
fn a_bot_whose_connections_cannot_be_limited_runs_only_when_that_is_allowed() {
    let folder = folder_of(&[("bot.py", &read("bot.py")), ("hw.py", &read("program.py"))]);
    let grade = |arguments: &str| {
        Graded::by(grader(folder.path(), arguments).env("BULLPEN_MAX_LANDLOCK_ABI", "3"))
    };
    let bot = "--games 1 --case wins -- PYTHON bot.py {host} {port}";
    without_namespaces(|| {
        let stopped = grade(&format!("client {bot}"));
        assert_eq!(stopped.status, 2);
        assert_has(&stopped.report, "a bot could connect to any computer");
        grade(&format!("client --allow-network {bot}")).fails("");
        grade(&format!("program {QUICK} -- PYTHON -IS hw.py")).fails("");
    });
}

#[test]
fn a_report_names_the_limit_that_was_met() {
    for (code, named) in [
        ("hoard = b'x' * (200 << 20); time.sleep(60)", "the memory limit of 100 MiB"),
        (
            "os.ftruncate(os.open('big', os.O_CREAT | os.O_WRONLY), 257 << 20)",
            "the file size limit of 256 MiB",
        ),
        (
            "[open(str(n), 'w').truncate(250 << 20) for n in range(5)]; time.sleep(60)",
            "the disk limit of 1024 MiB",
        ),
        (
            "os.execlp('sh', 'sh', '-c', 'for n in $(seq 200); do sleep 60 & done; wait')",
            "the limit of 128 processes",
        ),
        (
            "import _thread; [_thread.start_new_thread(time.sleep, (60,)) for _ in range(1100)]; time.sleep(60)",
            "the limit of 1024 threads",
        ),
    ] {
        let rubric = if code.contains("hoard") { "memory_mb = 100" } else { "" };
        let folder = folder_of(&[("hw.py", &after(code)), ("rubric.toml", rubric)]);
        let graded = grade_in(
            folder.path(),
            &format!("program {QUICK} --rubric rubric.toml -- PYTHON -IS hw.py"),
        );
        assert_has(&graded.fails("samples").report, named);
    }
}

/// A process whose command starts with this text.
fn find_process(mark: &str) -> Option<Pid> {
    fs::read_dir("/proc").unwrap().flatten().find_map(|entry| {
        let command = fs::read(entry.path().join("cmdline")).ok()?;
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        String::from_utf8_lossy(&command).starts_with(mark).then_some(id)
    })
}

fn wait_until_gone(mark: &str) {
    use rustix::event::{PollFd, PollFlags, poll};
    while let Some(process) =
        find_process(mark).and_then(|id| pidfd_open(id, PidfdFlags::empty()).ok())
    {
        let ended =
            poll(&mut [PollFd::new(&process, PollFlags::IN)], Some(&TIMEOUT.try_into().unwrap()));
        assert_eq!(ended, Ok(1), "{mark} outlived its run");
    }
}

fn leave_a_daemon(mark: &str) -> String {
    format!("subprocess.Popen(['{mark}', '100'], executable='sleep', start_new_session=True)")
}

#[test]
fn nothing_outlives_its_run_even_after_setsid() {
    let mark = format!("daemon-{}-run", std::process::id());
    let folder = folder_of(&[("hw.py", &after(&leave_a_daemon(&mark)))]);
    grade_in(folder.path(), &format!("program {QUICK} -- PYTHON -IS hw.py")).fails("");
    wait_until_gone(&mark);
}

#[test]
fn a_hangup_ends_every_run_and_removes_every_copy() {
    let mark = format!("daemon-{}-hangup", std::process::id());
    let bot = format!("import subprocess, time\n{}\ntime.sleep(100)", leave_a_daemon(&mark));
    let (folder, temporary) = (folder_of(&[("bot.py", &bot)]), folder_of(&[]));
    let mut command = grader(folder.path(), "client -- PYTHON -IS bot.py {port}");
    let mut grader =
        command.env("TMPDIR", temporary.path()).stderr(Stdio::piped()).spawn().unwrap();
    while find_process(&mark).is_none() {
        assert!(grader.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&grader), Signal::HUP).unwrap();
    let said = BufReader::new(grader.stderr.take().unwrap()).lines().last().unwrap().unwrap();
    assert_eq!(
        (grader.wait().unwrap().code(), &*said),
        (Some(2), "bullpen: stopped before the end")
    );
    wait_until_gone(&mark);
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}

#[test]
fn where_files_cannot_be_confined_it_stops_and_names_the_ways_on() {
    let folder = folder_of(&[("hw.py", &read("program.py"))]);
    let grade = |options| {
        let mut command =
            grader(folder.path(), &format!("program {QUICK} {options} -- PYTHON -IS hw.py"));
        Graded::by(command.env("BULLPEN_MAX_LANDLOCK_ABI", "0"))
    };
    let stopped = grade("");
    assert_eq!(stopped.status, 2);
    ["container", "WSL", "--no-sandbox"]
        .into_iter()
        .for_each(|way| assert_has(&stopped.report, way));
    grade("--no-sandbox").fails("");
}
