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
            "outage" if self.now() < Duration::from_secs(20) => 503,
            "outage" => 200,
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
    staged_with(Manners::default())
}

fn staged_with(manners: Manners) -> (HttpProber, FakeNetwork) {
    let stage = FakeNetwork::default();
    (HttpProber::with(parse_url(LIVE).ok(), manners, stage.clone(), stage.clone()), stage)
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
    assert_eq!(probe(&prober, OTHER, "500 502 503 201")[2..], ["503+0", "halted"]);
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

#[test]
fn an_outage_that_passes_is_no_dead_link() {
    let (prober, stage) = staged();
    assert_eq!(probe(&prober, OTHER, "outage/a outage/b outage/c 200"), ["200+0"; 4]);
    assert_eq!(probe(&prober, OTHER, "500"), ["500+0"]);
    let requests = locked(&stage.log).len();
    assert_eq!(probe(&prober, OTHER, "500"), ["500+0"]);
    assert_eq!(locked(&stage.log).len(), requests);
}

#[test]
fn the_config_sets_the_pace_and_leaves_urls_out() {
    let settings = ProbeSettings {
        exclude: vec!["orchard.farm/404/*".into(), "*.members.farm".into()],
        pace: [("Orchard.farm".into(), 4.0)].into(),
        ..ProbeSettings::default()
    };
    let (prober, stage) = staged_with(Manners::new(&settings, None).unwrap());
    assert_eq!(probe(&prober, OTHER, "200 404/a/b 302/404/c"), ["200+0", EXCLUDED, EXCLUDED]);
    assert_eq!(probe(&prober, "http://www.members.farm", "200"), [EXCLUDED]);
    assert_eq!(*locked(&stage.log), ["0 Head /200", "0.25 Head /302/404/c"]);
}

#[test]
fn only_outside_urls_that_worked_are_remembered_and_only_for_a_while() {
    let folder = tempfile::tempdir().unwrap();
    let asked_on = |day: i8| {
        let today = jiff::civil::Date::constant(2026, 3, day);
        let cache = Cache::open(folder.path(), ".cache/urls.json", today, 7).unwrap();
        let manners = Manners::new(&ProbeSettings::default(), Some(cache)).unwrap();
        let (prober, stage) = staged_with(manners);
        assert_eq!(probe(&prober, OTHER, "301/204 410"), ["204+1", "410+0"]);
        probe(&prober, LIVE, "200");
        let log = locked(&stage.log);
        log.iter().map(|line| line.rsplit('/').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(asked_on(1), "204 204 410 410 200");
    assert_eq!(asked_on(7), "410 410 200");
    assert_eq!(asked_on(8), "204 204 410 410 200");
}

#[test]
fn a_cache_never_replaces_another_file_nor_leaves_the_project() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("package.json"), "{}").unwrap();
    let today = jiff::civil::Date::constant(2026, 3, 1);
    for named in ["package.json", "../urls.json"] {
        assert!(Cache::open(folder.path(), named, today, 7).is_err());
    }
    assert_eq!(std::fs::read(folder.path().join("package.json")).unwrap(), b"{}");
}
