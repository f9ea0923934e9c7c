//! Absolute URLs that lead to the project's own site or repository.

use super::{LINK_RULES, verdicts};
use crate::testing::{Sandbox, fixed};

const CONFIG: (&str, &str) = ("mkdocs.yml", "site_url: https://weir.example/\n");

#[test]
fn a_url_of_the_sites_host_is_judged_from_any_file() {
    let page = "\
[a](https://weir.example/fish/eel/#diet) <http://www.weir.example/fish/eel>
[BAD](https://weir.example/fish/pike/)
[BAD](https://weir.example/fish/eel/#size)
[MAYBE, an unknown top folder](https://weir.example/shop/nets/)
[MAYBE, an older release](https://weir.example/fish/v1/eel/)
[MAYBE, a translation](https://weir.example/zh-cn)
[b](https://weir.example.org/fish/pike/) [c](https://weir.example/fish/{name}/)
";
    verdicts(&[CONFIG, ("docs/index.md", page), ("docs/fish/eel.md", "## Diet\n")]);
    let files = [
        ("README.md", "[a](https://weir.example/fish/Eel/)\n"),
        CONFIG,
        ("docs/fish/eel.md", "A\n"),
    ];
    let sandbox = Sandbox::new(&files);
    assert!(sandbox.run("check").stdout.contains("no page at `https://weir.example/fish/Eel/`"));
    assert_eq!(fixed(LINK_RULES, &files), "[a](https://weir.example/fish/eel/)\n");
}

#[test]
fn a_url_of_the_default_branch_is_judged_and_one_of_a_tag_is_history() {
    let page = "\
[a](https://github.com/weir/nets/blob/trunk/src/mesh.rs#L4) [b](https://github.com/weir/nets/tree/trunk/src)
[BAD](https://github.com/weir/nets/blob/trunk/src/knot.rs)
[MAYBE, on another branch](https://github.com/weir/nets/tree/trunk/lib)
[c](https://github.com/weir/nets/blob/v1/src/knot.rs) [d](https://github.com/weir/nets-old/blob/trunk/x)
";
    verdicts(&[
        (".git/config", "[remote \"origin\"]\n\turl = git@github.com:weir/nets.git\n"),
        (".git/refs/remotes/origin/HEAD", "ref: refs/remotes/origin/trunk\n"),
        ("docs/a.md", page),
        ("src/mesh.rs", ""),
    ]);
}

#[test]
fn the_repository_that_a_config_shows_is_its_own_only_if_its_pages_are_edited_there() {
    let page = |word| format!("[{word}](https://github.com/weir/nets/blob/main/docs/none.md)\n");
    let config = "repo_url: https://github.com/weir/nets\n";
    verdicts(&[("mkdocs.yml", config), ("docs/a.md", &page("a"))]);
    let config = format!("{config}edit_uri: edit/main/docs/\n");
    verdicts(&[("mkdocs.yml", &config), ("docs/a.md", &page("BAD"))]);
}
