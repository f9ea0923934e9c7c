//! Asks servers about URLs, politely and only where it may.

mod cache;
mod guard;
mod http;
mod pace;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use canonry_project::probe::{Answer, ProbeSettings, Prober, Reply, Silence, UrlPatterns, Want};
use rustc_hash::FxHashMap;
use url::Url;

pub use cache::Cache;
pub use guard::is_loopback;
use http::{Http, Method, Response, Transport};
use pace::{Clock, Host, Paces, SystemClock};

const MOST_REDIRECTS: usize = 5;
const EXCLUDED: &str = "left out by `exclude`";
const MOST_HOSTS_AT_ONCE: usize = 32;
/// How long after the last request a 5xx is asked about again: on another site, and on the live one.
const RETRY_DELAY: Duration = Duration::from_secs(30);
const LIVE_RETRY_DELAY: Duration = Duration::from_secs(2);

/// Clones share their pace and their answers, so no URL is asked for twice.
#[derive(Clone)]
pub struct HttpProber(Arc<ProbeState>);

/// What the config says of probing.
#[derive(Default)]
pub struct Manners {
    excluded: UrlPatterns,
    paces: Paces,
    cache: Option<Mutex<Cache>>,
}

impl Manners {
    pub fn new(settings: &ProbeSettings, cache: Option<Cache>) -> Result<Self> {
        Ok(Self {
            excluded: UrlPatterns::new(&settings.exclude)?,
            paces: Paces::new(&settings.pace)?,
            cache: cache.map(Mutex::new),
        })
    }
}

struct ProbeState {
    live_url: Option<Url>,
    manners: Manners,
    transport: Box<dyn Transport>,
    clock: Box<dyn Clock>,
    hosts: Mutex<FxHashMap<String, Arc<Mutex<Host>>>>,
    answers: Mutex<FxHashMap<(Url, Want), Answer>>,
    /// The live site is failing, so nothing more is asked of any host.
    halted: AtomicBool,
}

impl HttpProber {
    pub fn new(live_url: Option<Url>, manners: Manners) -> Self {
        Self::with(live_url.clone(), manners, Http::new(live_url), SystemClock::new())
    }

    fn with(
        live_url: Option<Url>,
        manners: Manners,
        transport: impl Transport,
        clock: impl Clock,
    ) -> Self {
        Self(Arc::new(ProbeState {
            live_url,
            manners,
            transport: Box::new(transport),
            clock: Box::new(clock),
            hosts: Mutex::default(),
            answers: Mutex::default(),
            halted: AtomicBool::new(false),
        }))
    }

    /// Whether `url` has the host and port of the live site.
    pub fn is_live(&self, url: &Url) -> bool {
        self.live_url().is_some_and(|live| guard::same_server(live, url))
    }

    /// Hosts are asked side by side.
    fn ask_all(&self, urls: &[Url], want: Want) {
        let mut by_host: BTreeMap<String, Vec<&Url>> = BTreeMap::new();
        for url in urls {
            by_host.entry(self.host_name(url)).or_default().push(url);
        }
        let workers = by_host.len().min(MOST_HOSTS_AT_ONCE);
        let queue = Mutex::new(by_host.into_values());
        let next = || locked(&queue).next();
        std::thread::scope(|scope| {
            for _ in 0..workers {
                scope.spawn(|| {
                    std::iter::from_fn(next).flatten().for_each(|url| _ = self.ask(url, want))
                });
            }
        });
    }

    /// A 5xx is often a server's bad moment, so it stands only if it comes again after a while.
    fn retry_failures(&self, mut urls: Vec<Url>, want: Want) {
        let has_failed =
            |url: &Url| matches!(self.known(url, want), Some(Ok(Reply { status: 500..600, .. })));
        let failed = urls.iter().filter(|url| has_failed(url));
        let delays =
            failed.map(|url| if self.is_live(url) { LIVE_RETRY_DELAY } else { RETRY_DELAY });
        let Some(delay) = delays.max() else { return };
        self.0.clock.sleep_until(self.0.clock.now() + delay);

        let was_put_off =
            |url: &Url| matches!(self.known(url, want), Some(Err(Silence::Halted(_))));
        urls.retain(|url| has_failed(url) || was_put_off(url));
        for url in &urls {
            locked(&self.0.answers).remove(&(url.clone(), want));
        }
        for host in locked(&self.0.hosts).values() {
            locked(host).forget_failures();
        }
        self.0.halted.store(false, Ordering::Relaxed);
        self.ask_all(&urls, want);
    }

    /// The answer from this run or an earlier one.
    fn known(&self, url: &Url, want: Want) -> Option<Answer> {
        let answered = |want| locked(&self.0.answers).get(&(url.clone(), want)).cloned();
        let cached = || Some(Ok(locked(self.cache_for(url, want)?).get(url)?));
        answered(want).or_else(|| answered(Want::Page)).or_else(cached)
    }

    /// The live site is what a run is there to check, so its answers are never kept.
    fn cache_for(&self, url: &Url, want: Want) -> Option<&Mutex<Cache>> {
        if want == Want::Page || self.is_live(url) || self.0.manners.excluded.matches(url) {
            return None;
        }
        self.0.manners.cache.as_ref()
    }

    fn follow(&self, mut url: Url, want: Want) -> Answer {
        for redirects in 0..=MOST_REDIRECTS {
            let Response { status, location, is_html, page, .. } = self.visit(&url, want)?;
            match location.filter(|_| matches!(status, 301..=303 | 307 | 308)) {
                Some(location) => {
                    let next = url.join(&location).map(without_fragment);
                    url = next.map_err(|_| Silence::Failed("a redirect to no valid URL".into()))?;
                }
                None => {
                    return Ok(Reply {
                        status,
                        redirects,
                        url,
                        is_html,
                        page: page.map(Arc::from),
                    });
                }
            }
        }
        Err(Silence::Failed("too many redirects".into()))
    }

    /// One step of a chain of redirects.
    fn visit(&self, url: &Url, want: Want) -> Result<Response, Silence> {
        guard::admit(url, self.live_url()).map_err(|reason| Silence::Failed(reason.into()))?;
        if self.0.manners.excluded.matches(url) {
            return Err(Silence::Failed(EXCLUDED.into()));
        }
        let is_live = self.is_live(url);
        let interval = self.0.manners.paces.interval(url.host_str().unwrap_or_default(), is_live);
        let host = locked(&self.0.hosts)
            .entry(self.host_name(url))
            .or_insert_with(|| Arc::new(Mutex::new(Host::new(interval))))
            .clone();
        let mut host = locked(&host);
        let method = if want == Want::Page { Method::GetPage } else { Method::Head };
        let mut response = self.request(&mut host, method, url);
        // Many servers refuse HEAD alone.
        if method == Method::Head
            && matches!(response, Ok(Response { status: 400..=428 | 430..=599, .. }))
        {
            response = self.request(&mut host, Method::Get, url);
        }
        let is_failing = host.note_outcome(response.as_ref().ok().map(|response| response.status));
        if is_failing && is_live {
            self.0.halted.store(true, Ordering::Relaxed);
        }
        response
    }

    /// Sends a request when the host is due one, and once more if it asks for patience.
    fn request(&self, host: &mut Host, method: Method, url: &Url) -> Result<Response, Silence> {
        let mut send = || {
            if self.0.halted.load(Ordering::Relaxed) {
                return Err(Silence::Halted("the live site answered 5xx on three URLs in a row"));
            }
            host.take_turn(&*self.0.clock).map_err(Silence::Halted)?;
            let sent = self.0.transport.send(method, url);
            if sent.as_ref().is_err_and(|reason| reason == http::TIMED_OUT) {
                host.note_timeout();
            }
            let response = sent.map_err(Silence::Failed)?;
            host.note_response(&response, &*self.0.clock);
            Ok(response)
        };
        match send()? {
            Response { status: 429, .. } => send(),
            response => Ok(response),
        }
    }

    /// What a pace is kept for: the live site, or any other host with all its ports.
    fn host_name(&self, url: &Url) -> String {
        if self.is_live(url) { String::new() } else { url.host_str().unwrap_or("-").to_owned() }
    }
}

impl Prober for HttpProber {
    fn live_url(&self) -> Option<&Url> {
        self.0.live_url.as_ref()
    }

    fn probe(&self, urls: &[Url], want: Want) -> Vec<Answer> {
        let mut new: Vec<Url> = urls.iter().cloned().map(without_fragment).collect();
        new.retain(|url| self.known(url, want).is_none());
        self.ask_all(&new, want);
        self.retry_failures(new, want);
        if let Some(cache) = &self.0.manners.cache {
            locked(cache).save();
        }
        urls.iter().map(|url| self.ask(url, want)).collect()
    }

    fn ask(&self, url: &Url, want: Want) -> Answer {
        let url = without_fragment(url.clone());
        if let Some(answer) = self.known(&url, want) {
            return answer;
        }
        let answer = self.follow(url.clone(), want);
        if let (Some(cache), Ok(reply @ Reply { status: 200..300, .. })) =
            (self.cache_for(&url, want), &answer)
        {
            locked(cache).insert(&url, reply);
        }
        locked(&self.0.answers).insert((url, want), answer.clone());
        answer
    }
}

fn without_fragment(mut url: Url) -> Url {
    url.set_fragment(None);
    url
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl fmt::Debug for HttpProber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("HttpProber").field(&self.live_url().map(Url::as_str)).finish()
    }
}
