//! The prober against scripted responses and a clock that only pretends to wait. No socket is opened.

use std::time::Duration;

use canonry_project::probe::parse_url;

use super::*;

/// Answers with the status that is the URL's first segment, and logs each request with its time.
#[derive(Clone, Default)]
struct FakeNetwork {
    now: Arc<Mutex<Duration>>,
    log: Arc<Mutex<Vec<String>>>,
}

impl Clock for FakeNetwork {
    fn now(&self) -> Duration {
        *locked(&self.now)
    }

    fn sleep_until(&self, moment: Duration) {
        let mut now = locked(&self.now);
        *now = moment.max(*now);
    }
}

impl Transport for FakeNetwork {
    fn send(&self, method: Method, url: &Url) -> Result<Response, String> {
        locked(&self.log).push(format!("{} {method:?} {}", self.now().as_secs_f32(), url.path()));
        let (first, rest) = url.path()[1..].split_once('/').unwrap_or((&url.path()[1..], ""));
        let status = match first {
            "no-head" if method == Method::Head => 405,
            "no-head" => 200,
            status => status.parse().map_err(|_| "timeout")?,
        };
        Ok(Response {
            status,
            location: Some(url.query().map_or(format!("/{rest}"), str::to_owned)),
            retry_after: rest.parse().ok().map(Duration::from_secs),
            ..Response::default()
        })
    }
}

const LIVE: &str = "http://localhost:1313";
const OTHER: &str = "https://orchard.farm";

fn staged() -> (HttpProber, FakeNetwork) {
    let stage = FakeNetwork::default();
    (HttpProber::with(parse_url(LIVE).ok(), stage.clone(), stage.clone()), stage)
}

fn probe(prober: &HttpProber, host: &str, paths: &str) -> Vec<String> {
    let urls: Vec<Url> =
        paths.split(' ').map(|it| Url::parse(&format!("{host}/{it}")).unwrap()).collect();
    let show = |answer: Answer| match answer {
        Ok(reply) => format!("{}+{}", reply.status, reply.redirects),
        Err(Silence::Halted(_)) => "halted".to_owned(),
        Err(Silence::Failed(reason)) => reason,
    };
    prober.probe(&urls, Want::Status).into_iter().map(show).collect()
}

#[test]
fn each_url_is_asked_once_at_the_pace_of_its_host() {
    let (prober, stage) = staged();
    assert_eq!(probe(&prober, LIVE, "200#a 200#b no-head"), ["200+0"; 3]);
    assert_eq!(probe(&prober, OTHER, "404 slow"), ["404+0", "timeout"]);
    assert_eq!(
        *locked(&stage.log),
        [
            "0 Head /200",
            "0.5 Head /no-head",
            "1 Get /no-head",
            "1 Head /404",
            "2 Get /404",
            "3 Head /slow"
        ]
    );
}

#[test]
fn five_redirects_are_followed_and_no_more() {
    let chain = |length| format!("{}200", "301/".repeat(length));
    let found = probe(&staged().0, OTHER, &format!("{} {}", chain(5), chain(6)));
    assert_eq!(found, ["200+5", "too many redirects"]);
}

#[test]
fn a_redirect_is_guarded_like_a_link() {
    let (prober, stage) = staged();
    assert_eq!(probe(&prober, OTHER, "302?http://10.0.0.1/200"), [guard::NOT_PUBLIC]);
    assert_eq!(locked(&stage.log).len(), 1);
}

#[test]
fn a_host_that_keeps_refusing_is_paused_and_then_left() {
    let (prober, stage) = staged();
    assert_eq!(
        probe(&prober, OTHER, "429/5 429/1 429/900 200"),
        ["429+0", "429+0", "429+0", "halted"]
    );
    let times: Vec<String> =
        locked(&stage.log).iter().map(|it| it.split(' ').take(1).collect()).collect();
    assert_eq!(times, ["0", "5", "10", "40", "41", "101"]);
}

#[test]
fn three_failures_in_a_row_halt_their_host() {
    let prober = staged().0;
    assert_eq!(probe(&prober, OTHER, "500 501 200 502 503 504 201")[5..], ["504+0", "halted"]);
    assert_eq!(probe(&prober, LIVE, "200"), ["200+0"]);
}

#[test]
fn a_failing_live_site_halts_every_host() {
    let prober = staged().0;
    assert_eq!(probe(&prober, LIVE, "500 502 503 200")[3], "halted");
    assert_eq!(probe(&prober, OTHER, "200"), ["halted"]);
}

#[test]
fn a_host_that_hangs_is_given_up_and_one_that_recovers_is_not() {
    let (prober, _) = staged();
    let answers = probe(&prober, OTHER, "slow/1 slow/2 200 slow/3 slow/4 slow/5 200/again");
    assert_eq!(answers, ["timeout", "timeout", "200+0", "timeout", "timeout", "timeout", "halted"]);
}
