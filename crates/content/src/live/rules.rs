//! The rules that need an answer from a server.

use canonry_model::{Rule, Severity};

pub static IMG_404_LIVE: Rule = Rule {
    name: "img-404-live",
    severity: Severity::Error,
    group: "CC5",
    concern: None,
    summary: "An image that its server does not deliver",
    why: "It answers 404, 410 or 5xx, so readers get a gap where it should be. Needs `--live-url`.",
    fix: None,
    bad: &[("docs/a.md", "# Pears\n\n![A ripe pear](https://orchard.example/404.png)\n")],
    good: &[("docs/a.md", "# Pears\n\n![A ripe pear](https://orchard.example/pear.png)\n")],
};

pub static LINK_EXTERNAL_DEAD: Rule = Rule {
    name: "link-external-dead",
    severity: Severity::Warning,
    group: "CC6",
    concern: None,
    summary: "A link to a page that is gone",
    why: "It answers 404, 410 or 5xx. A timeout or a refusal such as 403 proves nothing, and is only \
          listed as unprobed. Needs `--check-external` or `--live-url`.",
    fix: None,
    bad: &[("docs/a.md", "# Pears\n\nSee [the varieties](https://orchard.example/404).\n")],
    good: &[("docs/a.md", "# Pears\n\nSee [the members' list](https://orchard.example/403).\n")],
};

pub static LINK_EXTERNAL_REDIRECT: Rule = Rule {
    name: "link-external-redirect",
    severity: Severity::Advice,
    group: "CC6",
    concern: None,
    summary: "A link that takes three redirects or more",
    why: "Each one slows the reader and can be taken down. Needs `--check-external` or `--live-url`.",
    fix: None,
    bad: &[(
        "docs/a.md",
        "# Pears\n\nSee [the varieties](https://orchard.example/301/301/301/200).\n",
    )],
    good: &[("docs/a.md", "# Pears\n\nSee [the varieties](https://orchard.example/301/200).\n")],
};
