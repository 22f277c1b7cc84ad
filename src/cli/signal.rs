//! The signals that ask the process to stop.

use std::io;

/// Resolves at Ctrl-C, SIGTERM or a hangup. The handlers are in place as soon as this returns.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = (!ignores_hangup()).then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(_) = futures::future::OptionFuture::from(hangup.as_mut().map(|it| it.recv())) => {}
        }
    })
}

/// Resolves at Ctrl-C, or when the console's window is closed.
#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};

    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// Whether the process was started to outlive its terminal, as by `nohup`.
#[cfg(target_os = "linux")]
fn ignores_hangup() -> bool {
    let status = procfs::process::Process::myself().and_then(|it| it.status());
    status.is_ok_and(|it| it.sigign & (1 << (libc::SIGHUP - 1)) != 0)
}

/// Outside Linux, reading the signal's disposition takes unsafe code. `nohup` redirects standard
/// error away from the terminal, so test for that instead.
#[cfg(all(unix, not(target_os = "linux")))]
fn ignores_hangup() -> bool {
    !io::IsTerminal::is_terminal(&io::stderr())
}
