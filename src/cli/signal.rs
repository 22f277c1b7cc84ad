//! The request to stop.

use std::io;

/// Resolves at Ctrl-C or SIGTERM. The handlers are in place as soon as this returns.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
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

/// As [`stop_signal`], and also when the terminal is closed.
pub fn stop_or_hangup_signal() -> io::Result<impl Future<Output = ()>> {
    let stop = stop_signal()?;
    #[cfg(unix)]
    let stop = {
        let mut hangup = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?;
        async move {
            tokio::select! {
                () = stop => {}
                _ = hangup.recv() => {}
            }
        }
    };
    Ok(stop)
}
