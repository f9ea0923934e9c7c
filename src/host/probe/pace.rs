//! When a host may next be asked, and when it is to be left alone.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::http::Response;

const LIVE_INTERVAL: Duration = Duration::from_millis(500);
const OTHER_INTERVAL: Duration = Duration::from_secs(1);
/// After a 429 that does not say how long to wait.
const DEFAULT_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_secs(30);
/// So many refusals or failures in a row change how a host is treated.
const STREAK: u32 = 3;

pub(super) trait Clock: Send + Sync + 'static {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
    fn sleep_until(&self, moment: Duration);
}

pub(super) struct SystemClock(Instant);

impl SystemClock {
    pub fn new() -> Self {
        Self(Instant::now())
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep_until(&self, moment: Duration) {
        std::thread::sleep(moment.saturating_sub(self.now()));
    }
}

/// The time between two requests to a host, where the config sets it.
#[derive(Default)]
pub(super) struct Paces(BTreeMap<String, Duration>);

impl Paces {
    pub fn new(rates: &BTreeMap<String, f64>) -> Result<Self> {
        let mut intervals = BTreeMap::new();
        for (host, &rate) in rates {
            ensure!(
                (0.01..=100.0).contains(&rate),
                "the pace of `{host}` must be from 0.01 to 100 requests a second"
            );
            intervals.insert(host.to_lowercase(), Duration::from_secs_f64(1.0 / rate));
        }
        Ok(Self(intervals))
    }

    pub fn interval(&self, host: &str, is_live: bool) -> Duration {
        match self.0.get(host) {
            Some(&interval) => interval,
            None if is_live => LIVE_INTERVAL,
            None => self.0.get("*").copied().unwrap_or(OTHER_INTERVAL),
        }
    }
}

pub(super) struct Host {
    interval: Duration,
    due: Duration,
    /// Responses of 429 in a row.
    refusals: u32,
    /// URLs in a row that ended in 5xx.
    failures: u32,
    /// Requests in a row that got no answer in time.
    timeouts: u32,
}

impl Host {
    pub fn new(interval: Duration) -> Self {
        Self { interval, due: Duration::ZERO, refusals: 0, failures: 0, timeouts: 0 }
    }

    /// Waits until a request is due, or says why none will be.
    pub fn take_turn(&mut self, clock: &dyn Clock) -> Result<(), &'static str> {
        if self.failures >= STREAK {
            return Err("the host answered 5xx on three URLs in a row");
        }
        if self.refusals >= 2 * STREAK {
            return Err("the host answered 429 six times in a row");
        }
        if self.timeouts >= STREAK {
            return Err("the host let three requests in a row time out");
        }
        clock.sleep_until(self.due);
        self.due = clock.now() + self.interval;
        Ok(())
    }

    /// Gives a host that was failing another chance.
    pub fn forget_failures(&mut self) {
        self.failures = 0;
    }

    pub fn note_timeout(&mut self) {
        self.timeouts += 1;
    }

    pub fn note_response(&mut self, response: &Response, clock: &dyn Clock) {
        self.timeouts = 0;
        if response.status != 429 {
            self.refusals = 0;
            return;
        }
        self.refusals += 1;
        let asked = response.retry_after.unwrap_or(DEFAULT_WAIT).min(LONGEST_WAIT);
        let wait = if self.refusals == STREAK { asked.max(PAUSE) } else { asked };
        self.due = self.due.max(clock.now() + wait);
    }

    /// Takes the last status of a URL, and says whether the host is now held to be failing.
    pub fn note_outcome(&mut self, status: Option<u16>) -> bool {
        match status {
            Some(500..=599) => self.failures += 1,
            // A redirect may yet end in a 5xx, and no answer shows no recovery.
            Some(300..=399) | None => {}
            Some(_) => self.failures = 0,
        }
        self.failures >= STREAK
    }
}
