//! `--built`: a folder of HTML decides, and the findings are where the links are written.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::{Files, LINK_RULES};
use crate::testing::{Sandbox, check, fixed};

const TIDES: &str = "The ebb runs hard past the outer mole for three hours after high water.";
const BUOYS: &str = "Leave every red buoy to port on the way in, and give the spit a wide berth.";
const CONFIG: (&str, &str) = ("canonry.toml", "[content.links]\nbuilt = \"out\"\n");

fn command() -> String {
    format!("content --built out --select {LINK_RULES}")
}

fn found(files: Files) -> String {
    check(&command(), files)
}

fn source(prose: &str, rest: &str) -> String {
    format!("{prose}\n\n{rest}\n")
}

fn page(prose: &str, rest: &str) -> String {
    format!("<!doctype html>\n<main><p>{prose}</p>\n{rest}\n</main>\n")
}

/// The lines of a page's links that are reported, when the build leaves each `href` as it is.
fn dead(head: &str, hrefs: &[&str], others: Files) -> Vec<String> {
    let markdown = hrefs.iter().enumerate().map(|(n, href)| format!("[way {n}]({href})\n"));
    let html = hrefs.iter().enumerate().map(|(n, href)| format!("<a href='{href}'>way {n}</a>"));
    let tides = source(TIDES, &markdown.collect::<String>());
    let built = format!("{head}{}", page(TIDES, &html.collect::<String>()));
    let buoys = page(BUOYS, "<h2 id=Red>Red</h2><a name='caf\u{e9}'></a>");
    let mut files = vec![
        ("content/tides.md", tides.as_str()),
        ("out/pilot/tides/index.html", &built),
        ("out/pilot/buoys.html", &buoys),
        ("out/site.css", ""),
    ];
    files.extend(others);
    let href = |finding: &str| {
        let line = finding.strip_prefix("content/tides.md:").expect(finding).split(':').next();
        hrefs[line.unwrap().parse::<usize>().unwrap() - 3].to_owned()
    };
    found(&files).lines().map(href).collect()
}

#[test]
fn paths_and_ids_are_found_as_a_static_host_and_a_browser_find_them() {
    let working = [
        "../buoys",
        "/pilot/buoys.html?x=1#Red",
        "../buoys#caf%C3%A9",
        "/pilot/tides",
        "#top",
        "../buoys#:~:text=red",
        "#/route",
    ];
    let broken = ["buoys.html", "/pilot/buoys/", "/Pilot/buoys", "../buoys#red", "/pilot/"];
    assert_eq!(dead("", &[&working[..], &broken].concat(), &[]), broken);
}

#[test]
fn a_base_element_moves_relative_links() {
    let hrefs = ["buoys.html", "../buoys.html"];
    assert_eq!(dead("<base href=/pilot/>", &hrefs, &[]), ["../buoys.html"]);
}

#[test]
fn the_base_path_is_read_from_the_build() {
    let hrefs = ["/port/pilot/buoys", "/pilot/buoys", "/port/locks/", "/neighbour/"];
    for head in [
        "<link rel=stylesheet href=/port/site.css>",
        "<link rel=canonical href=https://harbor.example/port/pilot/tides/>",
    ] {
        assert_eq!(dead(head, &hrefs, &[]), ["/pilot/buoys", "/port/locks/"], "{head}");
    }
}

#[test]
fn one_mistaken_link_shows_no_base_path() {
    let buoys = page(BUOYS, "");
    for (written, built) in [
        ("[Buoys](/src/buoys.html)", "<a href=/src/buoys.html>Buoys</a>"),
        ("<video src=/src/bell.mp4></video>", "<video src=/src/bell.mp4></video>"),
    ] {
        let found = found(&[
            ("content/tides.md", &source(TIDES, written)),
            ("out/tides.html", &page(TIDES, built)),
            ("out/buoys.html", &buoys),
            ("out/bell.mp4", ""),
        ]);
        assert!(found.starts_with("content/tides.md:3:") && found.lines().count() == 1, "{found}");
    }
}

#[test]
fn an_old_build_does_not_vouch_for_a_new_link() {
    let sandbox = Sandbox::new(&[
        ("hugo.toml", "baseURL = 'https://harbor.example/'\n"),
        ("content/tides.md", &source(TIDES, "[Wreck](/wreck/)")),
        ("out/tides/index.html", &page(TIDES, "")),
        ("out/wreck/index.html", &page(BUOYS, "")),
    ]);
    let links = &sandbox.json(&command())["audits"][0]["details"]["links"];
    assert_eq!((links["ok"].as_u64(), links["unknown"].as_u64()), (Some(0), Some(1)));
}

#[test]
fn links_to_the_own_host_are_judged_where_the_build_has_their_top_folder() {
    let hrefs = [
        "https://harbor.example/pilot/buoys",
        "https://www.harbor.example/pilot/locks",
        "https://harbor.example/forum/",
        "https://other.example/pilot/locks",
    ];
    assert_eq!(dead("", &hrefs, &[("out/CNAME", "harbor.example\n")]), [hrefs[1]]);
}

#[test]
fn redirects_and_assumed_urls_count() {
    let refresh = |to: &str| format!("<meta http-equiv=refresh content='0; url={to}'>");
    let others = [
        ("out/_redirects", "/moles/* /pilot/buoys 301\n/gone /404 410\n/* /index.html 200\n"),
        ("vercel.json", r#"{"redirects":[{"source":"/spit","destination":"/pilot/buoys"}]}"#),
        ("canonry.toml", "[content.links]\nassume = [\"/api/**\"]\n"),
        ("out/marks.html", &refresh("pilot/buoys")),
        ("out/lights.html", &refresh("/pilot/lights")),
    ];
    let hrefs = ["/moles/outer", "/spit", "/api/v1", "/marks#Red", "/gone", "/lights"];
    assert_eq!(dead("", &hrefs, &others), ["/gone", "/lights"]);
}

#[test]
fn a_rewritten_link_is_traced_to_its_line_and_quoted_as_written() {
    let tides =
        source(TIDES, "[Here](02-buoys.md), [here][l] and ![a chart](bar.png).\n\n[l]: locks.md");
    let built = page(
        TIDES,
        "<a href=/marks/>Here</a>, <a href=/locks/>here</a> and <img alt='a chart' src=/i/bar.png>",
    );
    let files = [
        ("content/01-tides.md", tides.as_str()),
        ("content/02-buoys.md", BUOYS),
        ("out/water/index.html", &built),
        ("out/marks/index.html", &page(BUOYS, "")),
    ];
    assert_eq!(
        found(&files),
        "content/01-tides.md:3:47: warning img-path-broken: no image at `bar.png`, which leads to `/i/bar.png`\n\
         content/01-tides.md:5:6: warning link-internal-broken: no page at `locks.md`, which leads to `/locks/`\n"
    );
}

#[test]
fn a_page_that_repeats_another_adds_no_finding() {
    let link = "<a href=/locks/>the locks</a>";
    let files = [
        ("content/tides.md", &*source(TIDES, "See [the locks](/locks/).")),
        ("out/all.html", &page(BUOYS, &page(TIDES, link))),
        ("out/tides.html", &page(TIDES, link)),
    ];
    assert_eq!(
        found(&files),
        "content/tides.md:3:17: warning link-internal-broken: no page at `/locks/`\n"
    );
}

#[test]
fn versions_are_told_apart_by_their_edit_links_or_not_at_all() {
    let text = source(TIDES, "See [the locks](locks.html).");
    let built = |edit: &str| page(TIDES, &format!("<a href=locks.html>the locks</a>{edit}"));
    let run = |edit: &str| {
        let files = [
            ("content/one/tides.md", text.as_str()),
            ("content/one/locks.html", ""),
            ("content/two/tides.md", &text),
            ("content/two/locks.html", ""),
            ("out/latest/tides.html", &built(edit)),
        ];
        let findings = found(&files);
        findings.lines().map(|it| it.split(':').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let edit = "<a href=https://code.example/port/edit/main/content/two/tides.md>Edit</a>";
    assert_eq!(run(edit), ["content/two/tides.md"]);
    assert_eq!(run(""), ["out/latest/tides.html"]);
}

#[test]
fn a_link_of_the_theme_is_reported_once_with_its_count() {
    let themed = |prose, up: &str| {
        format!("<nav><a href={up}fuel/>Fuel</a>\n<a href=#main>Skip</a></nav>{}", page(prose, ""))
    };
    let files = [
        ("theme/frame.njk", "<nav>\n<a href=\"{{ root }}/fuel/\">Fuel</a></nav>\n"),
        ("content/tides.md", TIDES),
        ("content/buoys.md", BUOYS),
        ("out/tides.html", &themed(TIDES, "")),
        ("out/buoys/index.html", &themed(BUOYS, "../")),
    ];
    assert_eq!(
        found(&files),
        "out/buoys/index.html:2:9: warning link-anchor-broken: `content/buoys.md` has no id `#main` (2 times on 2 pages)\n\
         theme/frame.njk:2:20: warning link-internal-broken: no page at `../fuel/` (2 times on 2 pages)\n"
    );
}

#[test]
fn an_ignore_comment_silences_a_verdict_of_the_build() {
    let tides = source(TIDES, "<!-- canonry-ignore link-internal-broken -->\n[Locks](/locks/)");
    let built = page(TIDES, "<a href=/locks/>Locks</a>");
    assert_eq!(found(&[("content/tides.md", &tides), ("out/tides.html", &built)]), "");
}

#[test]
fn a_fix_is_made_only_where_the_build_proves_it() {
    let links = "[a](/Buoys/) [b](/bouys/#Red) [c](/buoys/#red) [d](bouys.md) [e](/bouys/#blue)";
    let built = "<a href=/Buoys/>a</a> <a href=/bouys/#Red>b</a> <a href=/buoys/#red>c</a> \
                 <a href=bouys.md>d</a> <a href=/bouys/#blue>e</a>";
    let files = [
        ("content/tides.md", &*source(TIDES, links)),
        ("content/buoys.md", BUOYS),
        ("out/tides/index.html", &page(TIDES, built)),
        ("out/buoys/index.html", &page(BUOYS, "<h2 id=Red>Red</h2>")),
        CONFIG,
    ];
    let mended = "[a](/buoys/) [b](/buoys/#Red) [c](/buoys/#Red) [d](bouys.md) [e](/bouys/#blue)";
    assert_eq!(fixed(LINK_RULES, &files), source(TIDES, mended));
}

#[test]
fn a_link_to_a_source_is_mended_if_the_profile_and_the_build_agree() {
    let files = [
        ("docs/tides.md", &*source(TIDES, "[Buoys](bouys.md)")),
        ("docs/buoys.md", BUOYS),
        ("mkdocs.yml", "site_name: Pilot\n"),
        ("out/tides/index.html", &page(TIDES, "<a href=bouys.md>Buoys</a>")),
        CONFIG,
        ("out/buoys/index.html", &page(BUOYS, "")),
    ];
    assert_eq!(fixed(LINK_RULES, &files), source(TIDES, "[Buoys](buoys.md)"));
    assert_eq!(fixed(LINK_RULES, &files[..5]), files[0].1);
}

#[test]
fn pages_that_the_build_lacks_or_that_have_changed_are_judged_from_source() {
    let sandbox = Sandbox::new(&[
        ("content/tides.md", &source(TIDES, "[Buoys](buoys.md) [Moles](moles.md)")),
        ("content/buoys.md", &source(BUOYS, "[Locks](locks.md)")),
        ("out/tides.html", &page(TIDES, "<a href=bouys.html>Buoys</a>")),
    ]);
    let report = sandbox.json(&command());
    let audit = &report["audits"][0];
    assert_eq!(audit["details"]["built"]["changed"], serde_json::json!(["content/tides.md"]));
    assert_eq!(audit["details"]["built"]["lacking"], serde_json::json!(["content/buoys.md"]));
    let screen = sandbox.run(&command()).stdout;
    assert!(screen.contains("1 source page changed since the build"), "{screen}");
    assert!(screen.contains("moles.md") && screen.contains("locks.md"), "{screen}");
    assert!(!screen.contains("bouys"), "{screen}");
}

#[test]
fn a_dead_link_that_was_deleted_after_the_build_is_not_reported() {
    let built = page(TIDES, "<a href=/locks/>Locks</a>");
    let sandbox = Sandbox::new(&[("content/tides.md", TIDES), ("out/tides.html", &built)]);
    assert_eq!(sandbox.run(&command()).exit, 1);
    let html = File::options().write(true).open(sandbox.root().join("out/tides.html")).unwrap();
    html.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    assert_eq!(sandbox.run(&command()).exit, 0);
}

#[test]
fn a_build_may_lie_outside_the_project() {
    let sandbox = Sandbox::new(&[("content/tides.md", TIDES)]);
    sandbox.write("../www/tides.html", page(TIDES, "<script src=app.js></script>"));
    let output = sandbox.run("check --built ../www --format concise");
    assert!(output.stdout.contains("../www/tides.html:3:13: "), "{output:?}");
}

#[test]
fn a_missing_or_empty_build_is_a_wrong_call() {
    let sandbox = Sandbox::new(&[("content/tides.md", TIDES), ("empty/site.css", ""), CONFIG]);
    for command in ["content --built empty", "check --built nowhere", "check"] {
        let output = sandbox.run(command);
        assert!(output.exit == 2 && output.stderr.contains("build the site first"), "{output:?}");
    }
}

#[test]
fn a_known_top_folder_shows_that_the_base_is_missing() {
    let hrefs = ["/pilot/locks", "/neighbour/locks"];
    assert_eq!(dead("<link rel=stylesheet href=/port/site.css>", &hrefs, &[]), ["/pilot/locks"]);
}

#[test]
fn another_letter_case_is_no_neighbour_on_the_own_host() {
    let hrefs = ["https://harbor.example/Pilot/buoys.html"];
    assert_eq!(dead("", &hrefs, &[("out/CNAME", "harbor.example\n")]), hrefs);
}

#[test]
fn copied_templates_and_the_controls_of_a_script_are_no_dead_links() {
    let filters =
        |count| (0..count).map(|n| format!("<a href=#tag{n}>{n}</a>")).collect::<String>();
    let with = |html: &str| {
        found(&[
            ("content/tides.md", TIDES),
            ("out/tides.html", &page(TIDES, "")),
            ("out/list.html", html),
        ])
    };
    assert_eq!(with("<a href='{{ next.url }}'>Next</a>"), "");
    let scripted =
        |count| page(&BUOYS.repeat(9), &format!("<script>sort()</script>{}", filters(count)));
    assert_eq!(with(&scripted(10)), "");
    assert_eq!(with(&scripted(2)).lines().count(), 2);
}

#[test]
fn a_template_in_html_that_the_build_copies_is_no_dead_link() {
    let html = page(TIDES, "<a href='{{ confirm_url }}'>Confirm</a>");
    let with = |source: &str| found(&[("content/mail.html", source), ("out/mail.html", &html)]);
    assert_eq!(with(&html), "");
    assert_eq!(with(&format!("---\ntitle: Mail\n---\n{html}")).lines().count(), 1);
    let html = page(TIDES, "<a href='gone.html?user={{ id }}'>Confirm</a>");
    assert_eq!(found(&[("content/mail.html", &html), ("out/mail.html", &html)]).lines().count(), 1);
}

#[test]
fn a_link_around_a_missing_image_is_no_second_fault() {
    let with = |href: &str| {
        let built = page(TIDES, &format!("<a href={href}><img src=mole.png alt=Mole></a>"));
        let tides = source(TIDES, "![Mole](mole.png)");
        found(&[("content/tides.md", &tides), ("out/tides.html", &built)])
    };
    assert_eq!(with("mole.png").lines().count(), 1);
    assert_eq!(with("quay.png").lines().count(), 2);
}

#[test]
fn a_test_that_names_a_url_is_no_template() {
    let built = page(TIDES, "<a href=/locks/>Locks</a>");
    let files = [
        ("content/tides.md", TIDES),
        ("out/tides.html", &built),
        ("tests/e2e/nav.test.ts", "await page.goto('/locks/')\n"),
    ];
    assert!(found(&files).starts_with("out/tides.html:"));
}

#[test]
fn a_heading_of_the_error_page_may_link_to_itself() {
    let error = "<base href=/><h1 id=lost><a href=#lost>Lost</a></h1><a href=/locks/>Locks</a>";
    let built = page(TIDES, "");
    let found =
        found(&[("content/tides.md", TIDES), ("out/index.html", &built), ("out/404.html", error)]);
    assert!(found.contains("/locks/") && found.lines().count() == 1, "{found}");
}
