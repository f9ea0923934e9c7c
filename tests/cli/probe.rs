//! `--live-url`, against a loopback server that each test starts. Nothing else is ever asked.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::Sandbox;

type Pages = &'static [(&'static str, &'static str)];

/// Serves `pages`; any other path answers with the status that is its first segment, else with 404.
struct Server {
    url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    fn start(pages: Pages) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&requests);
        std::thread::spawn(move || {
            listener.incoming().for_each(|it| answer(it.unwrap(), pages, &log))
        });
        Self { url, requests }
    }

    /// The method and path of each request so far.
    fn asked(&self) -> Vec<String> {
        let requests = self.requests.lock().unwrap();
        requests.iter().map(|head| head.split(" HTTP/").take(1).collect()).collect()
    }

    /// The content audit of `files`, in which `SERVER` stands for this server.
    fn audit(&self, options: &str, files: &[(&str, &str)]) -> Value {
        let project = Sandbox::new(&[]);
        files
            .iter()
            .for_each(|(path, text)| project.write(path, text.replace("SERVER", &self.url)));
        project.json(&format!("content --live-url {} {options}", self.url))["audits"][0].take()
    }

    fn findings(&self, audit: &Value) -> Vec<String> {
        let show = |finding: &Value| {
            let [rule, path] = ["rule", "path"].map(|key| finding[key].as_str().unwrap());
            format!("{rule} {}:{}", path.replace(&self.url, "SERVER"), finding["line"])
        };
        audit["findings"].as_array().unwrap().iter().map(show).collect()
    }
}

fn answer(mut stream: TcpStream, pages: Pages, log: &Mutex<Vec<String>>) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    let (is_head, path) = (head.starts_with("HEAD"), head.split(' ').nth(1).unwrap());
    let (first, rest) = path[1..].split_once('/').unwrap_or((&path[1..], ""));
    let (status, body) = match pages.iter().find(|(known, _)| *known == path) {
        Some((_, body)) => (200, *body),
        None if first == "no-head" => (if is_head { 405 } else { 200 }, ""),
        None if first == "app" => (if head.contains("text/html") { 200 } else { 404 }, ""),
        None => (first.parse().unwrap_or(404), ""),
    };
    let kind =
        if path.ends_with(".png") && !path.contains("page") { "image/png" } else { "text/html" };
    let reply = format!(
        "HTTP/1.1 {status} Status\r\nLocation: /{rest}\r\nContent-Type: {kind}\r\n\
         Set-Cookie: visit=1\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{}",
        body.len(),
        if is_head { "" } else { body }
    );
    log.lock().unwrap().push(head);
    stream.write_all(reply.as_bytes()).unwrap();
}

fn status_of<'a>(audit: &'a Value, rule: &str) -> &'a str {
    let checks = audit["checks"].as_array().unwrap();
    checks.iter().find(|check| check["rule"] == rule).unwrap()["status"].as_str().unwrap()
}

const LINK_RULES: &str = "--select link-external-dead,link-external-redirect";
const HUGO: (&str, &str) = ("hugo.toml", "baseURL = 'https://orchard.example/'\n");
const CMS: (&str, &str) = ("sanity.config.js", "export default {}\n");

#[test]
fn a_dead_link_is_reported_and_a_refusal_is_not() {
    let server = Server::start(&[]);
    let text =
        "[a](SERVER/410)\n[b](SERVER/403)\n[c](SERVER/no-head#d) SERVER/no-head `SERVER/404`\n";
    let audit = server.audit(LINK_RULES, &[("docs/a.md", text)]);
    assert_eq!(server.findings(&audit), ["link-external-dead docs/a.md:1"]);
    assert_eq!(
        audit["details"]["unprobed"],
        serde_json::json!([{ "url": format!("{}/403", server.url), "reason": "status 403" }])
    );
    assert_eq!(
        server.asked(),
        ["HEAD /410", "GET /410", "HEAD /403", "GET /403", "HEAD /no-head", "GET /no-head"]
    );
    let last = server.requests.lock().unwrap().pop().unwrap().to_lowercase();
    assert!(last.contains("user-agent: canonry/") && !last.contains("cookie"), "{last}");
}

#[test]
fn an_application_has_its_pages_for_those_who_ask_for_html() {
    let server = Server::start(&[]);
    let text = "[a](SERVER/app/pears)\n![A pear](SERVER/app/page.png)\n";
    let audit = server.audit("--select link-external-dead,img-404-live", &[("docs/a.md", text)]);
    assert_eq!(server.findings(&audit), ["img-404-live docs/a.md:2"]);
}

#[test]
fn three_redirects_are_advice_and_one_is_not() {
    let server = Server::start(&[]);
    let text = "[a](SERVER/301/302/308/200)\n[b](SERVER/301/204)\n";
    let audit = server.audit(LINK_RULES, &[("docs/a.md", text)]);
    assert_eq!(server.findings(&audit), ["link-external-redirect docs/a.md:1"]);
    assert_eq!(status_of(&audit, "link-external-dead"), "pass");
}

#[test]
fn a_rule_that_got_no_answer_is_not_assessed() {
    let audit = Server::start(&[]).audit(LINK_RULES, &[("docs/a.md", "[a](SERVER/999)\n")]);
    assert_eq!(status_of(&audit, "link-external-dead"), "not-assessed");
}

#[test]
fn a_failing_live_site_halts_the_probing() {
    let server = Server::start(&[]);
    let text = "SERVER/500\nSERVER/502\nSERVER/503\nSERVER/200\n";
    let audit = server.audit(LINK_RULES, &[("docs/a.md", text)]);
    assert_eq!(server.findings(&audit).len(), 3);
    assert_eq!(status_of(&audit, "link-external-redirect"), "not-assessed");
    assert!(!server.asked().contains(&"HEAD /200".to_owned()));
}

#[test]
fn a_quick_run_asks_nothing() {
    let server = Server::start(&[]);
    let audit = server.audit("--quick", &[("docs/a.md", "![A pear](SERVER/404) SERVER/404\n")]);
    assert_eq!(status_of(&audit, "img-404-live"), "not-assessed");
    assert_eq!(server.asked(), [""; 0]);
}

#[test]
fn images_are_asked_for_at_their_url_on_the_site() {
    let server = Server::start(&[("/pears/a%20b.png", "")]);
    let text = "![A pear](a%20b.png)\n![A plum](/plum.png)\n<img src=\"SERVER/410\">\n";
    let files = [
        HUGO,
        ("content/pears/index.md", text),
        ("content/pears/a b.png", ""),
        ("static/plum.png", ""),
    ];
    let audit = server.audit("--select img-404-live", &files);
    assert_eq!(
        server.findings(&audit),
        ["img-404-live content/pears/index.md:2", "img-404-live content/pears/index.md:3"]
    );
}

#[test]
fn the_served_page_decides_an_anchor_in_doubt() {
    let server =
        Server::start(&[("/list/", "<h2 id=made>Made</h2>"), ("/plain/", "<a name='theme'></a>")]);
    let text = "[a](/list/#made)\n[b](/list/#gone)\n[c](/plain/#theme)\n[d](/plain/#gone)\n";
    let files = [
        HUGO,
        ("content/a.md", text),
        ("content/list.md", "Pears.\n\n{{< varieties >}}\n"),
        ("content/plain.md", "Plums.\n"),
    ];
    let audit = server.audit("--select link-anchor-broken", &files);
    assert_eq!(
        server.findings(&audit),
        ["link-anchor-broken content/a.md:2", "link-anchor-broken content/a.md:4"]
    );
    assert_eq!(server.asked(), ["GET /list/", "GET /plain/"]);
}

#[test]
fn a_site_in_a_cms_is_read_from_its_sitemap() {
    let server = Server::start(&[
        (
            "/sitemap.xml",
            "<sitemapindex><loc>https://orchard.example/pages.xml</loc></sitemapindex>",
        ),
        ("/pages.xml", "<urlset><url><loc>https://orchard.example/pears/</loc></url></urlset>"),
        ("/pears/", "<h1>Pears</h1>\n<p>A cafÃ© pear</p>\n<img src=\"a.png\" alt=\"A ripe pear\">"),
    ]);
    let audit = server.audit("--select mojibake-detected,img-404-live", &[CMS]);
    assert_eq!(
        server.findings(&audit),
        ["mojibake-detected SERVER/pears/:2", "img-404-live SERVER/pears/:3"]
    );
}

#[test]
fn without_a_sitemap_the_links_of_the_start_page_are_followed() {
    let server = Server::start(&[
        ("/", "<a href=\"pears#top\">Pears</a>\n<a href=\"/gone\">Plums</a>"),
        ("/pears", "<p><a href=\"/#none\">Home</a></p>"),
    ]);
    let audit = server.audit("--select link-internal-broken,link-anchor-broken", &[CMS]);
    assert_eq!(audit["files"], 2);
    assert_eq!(
        server.findings(&audit),
        ["link-internal-broken SERVER/:2", "link-anchor-broken SERVER/pears:1"]
    );
}

#[test]
fn served_pages_are_read_as_a_browser_reads_them_and_a_lost_one_is_named() {
    const SITEMAP: &str = "<urlset><loc>https://orchard.example/trees/pears/</loc>\
                           <loc>https://orchard.example/gone/</loc></urlset>";
    const PEARS: &str = "<base href=\"/\">\n<a href=plums>Plums</a> <a href=old#ripe>Old</a>\n\
                         <a href=/cdn-cgi/l/email-protection#1f>Mail</a>\n<a href=figs>Figs</a>";
    let server = Server::start(&[
        ("/sitemap.xml", SITEMAP),
        ("/trees/pears/", PEARS),
        ("/plums", "<h1>Plums</h1>"),
        ("/old", "<meta http-equiv=\"refresh\" content=\"0; url=/plums\">"),
    ]);
    let audit = server.audit("--select link-internal-broken,link-anchor-broken", &[CMS]);
    assert_eq!(server.findings(&audit), ["link-internal-broken SERVER/trees/pears/:4"]);
    let unprobed = audit["details"]["unprobed"].to_string();
    assert!(unprobed.contains("/gone/") && unprobed.contains("/old"), "{unprobed}");
}

#[test]
fn a_site_in_a_cms_that_serves_nothing_is_not_assessed() {
    assert_eq!(Server::start(&[]).audit("", &[CMS])["verdict"], "not-assessed");
}

#[test]
fn an_image_that_answers_with_a_page_has_not_passed() {
    let server = Server::start(&[
        ("/page.png", "<html>Not found</html>"),
        ("/mislabelled-page.png", "GIF89a"),
    ]);
    let audit = |path: &str| {
        server.audit(
            "--select img-404-live",
            &[("docs/a.md", &format!("![A gate](SERVER/{path})\n"))],
        )
    };
    assert_eq!(server.findings(&audit("page.png")), ["img-404-live docs/a.md:1"]);
    assert_eq!(status_of(&audit("302/page.png"), "img-404-live"), "not-assessed");
    assert_eq!(status_of(&audit("mislabelled-page.png"), "img-404-live"), "pass");
}

#[test]
fn a_live_site_that_does_not_answer_is_no_pass_though_nothing_was_to_be_asked() {
    let project = Sandbox::new(&[("docs/a.md", "# Tides\n")]);
    let server = Server::start(&[("/", "")]);
    assert_eq!(project.run(&format!("check --live-url {}", server.url)).exit, 0);
    let output = project.run(&format!("check --live-url {}/502/", server.url));
    assert!(output.exit == 3 && output.stdout.contains("status 502"), "{output:?}");
}
