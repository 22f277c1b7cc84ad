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

/// A future that is seldom ready, in a task that is often woken. It is polled only when it asks to
/// be, so it must stay in the task that first polls it.
pub struct Seldom<'a, F> {
    pub future: Pin<&'a mut F>,
    bell: Option<Arc<Bell>>,
}

struct Bell {
    has_rung: AtomicBool,
    task: Waker,
}

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.has_rung.store(true, Ordering::Release);
        self.task.wake_by_ref();
    }
}

impl<'a, F> Seldom<'a, F> {
    pub fn new(future: Pin<&'a mut F>) -> Self {
        Self { future, bell: None }
    }
}

impl<F: Future> Future for Seldom<'_, F> {
    type Output = F::Output;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        if self.bell.as_ref().is_some_and(|bell| !bell.has_rung.load(Ordering::Acquire)) {
            return Poll::Pending;
        }
        let bell = Arc::new(Bell { has_rung: false.into(), task: context.waker().clone() });
        let poll = self.future.as_mut().poll(&mut Context::from_waker(&bell.clone().into()));
        self.bell = poll.is_pending().then_some(bell);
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
    async fn a_seldom_future_is_polled_at_first_and_then_only_when_it_wakes() {
        let (start, mut timer, mut polls) =
            (Instant::now(), pin!(sleep(Duration::from_secs(9))), 0);
        let counted = pin!(poll_fn(|context| {
            polls += 1;
            timer.as_mut().poll(context)
        }));
        let mut seldom = Seldom::new(counted);
        for _ in 0..10 {
            assert!(poll!(&mut seldom).is_pending());
        }
        seldom.await;
        assert_eq!((start.elapsed().as_secs(), polls), (9, 2));
    }
}
