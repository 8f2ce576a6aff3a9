//! The progress bar, which appears only on a terminal and only once work has lasted a second.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY_BEFORE_SHOWING: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct ProgressMeter {
    bar: ProgressBar,
    done: AtomicU64,
}

impl ProgressMeter {
    pub fn new(work: f64) -> Self {
        Self {
            bar: ProgressBar::with_draw_target(Some(work as u64), ProgressDrawTarget::hidden()),
            done: AtomicU64::new(0),
        }
    }

    pub fn advance(&self, work: f64) {
        self.done.fetch_add(work as u64, Ordering::Relaxed);
    }

    /// Clears the bar for good.
    pub fn dismiss(&self) {
        self.bar.finish_and_clear();
    }

    pub fn shown_during<T>(&self, work: impl FnOnce() -> T) -> T {
        // Nothing is sent: dropping the sender wakes the bar's thread.
        let (end_sender, end_signal) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            if io::stderr().is_terminal() {
                scope.spawn(move || {
                    let is_running_after = |wait: Duration| {
                        end_signal.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) && !self.bar.is_finished()
                    };
                    if is_running_after(DELAY_BEFORE_SHOWING) {
                        let style =
                            ProgressStyle::with_template("{bar:40} {percent:>3}%  {elapsed} gone, about {eta} left");
                        self.bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
                        self.bar.set_draw_target(ProgressDrawTarget::stderr());
                        while is_running_after(REDRAW_INTERVAL) {
                            self.bar.set_position(self.done.load(Ordering::Relaxed));
                        }
                        self.dismiss();
                    }
                });
            }
            let result = work();
            drop(end_sender);
            result
        })
    }
}
