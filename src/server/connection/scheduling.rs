//! Two ways for a connection's task to spend less on each line.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

/// Lets every task that is ready run once. Tokio's `yield_now` also polls the sockets in between,
/// which costs a system call and lets in more work.
pub async fn let_others_run() {
    let mut has_waited = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Polls a future only after it has woken its task, and not each time that something else does.
/// It must stay in the task that first polls it.
pub struct PollOnWake<'a, F> {
    pub future: Pin<&'a mut F>,
    flag: Option<Arc<WakeFlag>>,
}

struct WakeFlag {
    is_woken: AtomicBool,
    task: Waker,
}

impl Wake for WakeFlag {
    fn wake(self: Arc<Self>) {
        self.is_woken.store(true, Ordering::Release);
        self.task.wake_by_ref();
    }
}

impl<'a, F> PollOnWake<'a, F> {
    pub fn new(future: Pin<&'a mut F>) -> Self {
        Self { future, flag: None }
    }
}

impl<F: Future> Future for PollOnWake<'_, F> {
    type Output = F::Output;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        if self.flag.as_ref().is_some_and(|flag| !flag.is_woken.load(Ordering::Acquire)) {
            return Poll::Pending;
        }
        let flag = Arc::new(WakeFlag { is_woken: false.into(), task: context.waker().clone() });
        let poll = self.future.as_mut().poll(&mut Context::from_waker(&flag.clone().into()));
        self.flag = poll.is_pending().then_some(flag);
        poll
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::time::Duration;

    use futures::poll;
    use tokio::time::{Instant, sleep};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_future_is_polled_at_first_and_then_only_when_it_wakes() {
        let (start, mut timer, mut polls) =
            (Instant::now(), pin!(sleep(Duration::from_secs(9))), 0);
        let counted = pin!(poll_fn(|context| {
            polls += 1;
            timer.as_mut().poll(context)
        }));
        let mut wrapped = PollOnWake::new(counted);
        for _ in 0..10 {
            assert!(poll!(&mut wrapped).is_pending());
        }
        wrapped.await;
        assert_eq!((start.elapsed().as_secs(), polls), (9, 2));
    }
}
