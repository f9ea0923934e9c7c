//! What is declared about the rules for links, anchors, images and orphans.

use canonry_model::{Concern, Rule, Severity};

pub static LINK_INTERNAL_BROKEN: Rule = Rule {
    name: "link-internal-broken",
    severity: Severity::Warning,
    group: "CC6",
    concern: Some(Concern::Links),
    summary: "A link that reaches no page, file or redirect",
    why: "The reader gets a 404. The link is followed as the site's generator builds it and as a \
          browser then resolves it, so a path that exists on disk can still be broken.",
    fix: Some(
        "Safe: corrects the letter case. Review: links to the one target that is clearly meant.",
    ),
    bad: &[
        ("docs/pruning.md", "See [grafting](graftng.md).\n"),
        ("docs/grafting.md", "# Grafting\n"),
    ],
    good: &[
        ("docs/pruning.md", "See [grafting](grafting.md).\n"),
        ("docs/grafting.md", "# Grafting\n"),
    ],
};

pub static LINK_ANCHOR_BROKEN: Rule = Rule {
    name: "link-anchor-broken",
    severity: Severity::Warning,
    group: "CC6",
    concern: Some(Concern::Links),
    summary: "A link to an id that its page does not have",
    why: "The reader lands at the top of the page and has to search. Heading ids are made as the \
          site's generator makes them.",
    fix: Some("Safe: corrects the letter case. Review: links to the one id that is nearly equal."),
    bad: &[("docs/pruning.md", "See [below](#winter).\n\n## Winter pruning\n")],
    good: &[("docs/pruning.md", "See [below](#winter-pruning).\n\n## Winter pruning\n")],
};

pub static IMG_PATH_BROKEN: Rule = Rule {
    name: "img-path-broken",
    severity: Severity::Warning,
    group: "CC5",
    concern: Some(Concern::Links),
    summary: "An image that reaches no file",
    why: "The reader gets an empty frame, and some generators refuse to build.",
    fix: Some("Safe: corrects the letter case. Review: uses the one file that is clearly meant."),
    bad: &[("docs/pruning.md", "![A clean cut](cuts.svg)\n"), ("docs/cut.svg", "<svg/>\n")],
    good: &[("docs/pruning.md", "![A clean cut](cut.svg)\n"), ("docs/cut.svg", "<svg/>\n")],
};

pub static IMG_PATH_RELATIVE_RISK: Rule = Rule {
    name: "img-path-relative-risk",
    severity: Severity::Advice,
    group: "CC5",
    concern: Some(Concern::Links),
    summary: "An image path that only a build can follow, with no file in any likely place",
    why: "An alias such as `@/` means whatever the bundler is told. Neither the `paths` of \
          `tsconfig.json` nor the usual folders hold this file, so it is probably missing.",
    fix: None,
    bad: &[("docs/pruning.md", "![A clean cut](@/assets/cut.svg)\n")],
    good: &[
        ("docs/pruning.md", "![A clean cut](@/assets/cut.svg)\n"),
        ("src/assets/cut.svg", "<svg/>\n"),
    ],
};

pub static IMG_OVERSIZED: Rule = Rule {
    name: "img-oversized",
    severity: Severity::Advice,
    group: "CC5",
    concern: None,
    summary: "An image file larger than `max-image-kb`",
    why: "It slows the page down, most of all on a phone. An image that the build resizes is \
          left alone.",
    fix: None,
    bad: &[
        ("canonry.toml", "[content]\nmax-image-kb = 0\n"),
        ("docs/pruning.md", "![A clean cut](cut.svg)\n"),
        ("docs/cut.svg", "<svg/>\n"),
    ],
    good: &[("docs/pruning.md", "![A clean cut](cut.svg)\n"), ("docs/cut.svg", "<svg/>\n")],
};

pub static IMG_UNUSED: Rule = Rule {
    name: "img-unused",
    severity: Severity::Advice,
    group: "CC5",
    concern: None,
    summary: "An image file that nothing links to or names",
    why: "It weighs on every clone and build. An image counts as used if a page, a config, a style \
          sheet or a template names it. Icons and logos are left alone, and so is a folder in \
          which most images are named nowhere, since code probably lists it.",
    fix: None,
    bad: &[("docs/pruning.md", "# Pruning\n"), ("docs/cut.svg", "<svg/>\n")],
    good: &[("docs/pruning.md", "![A clean cut](cut.svg)\n"), ("docs/cut.svg", "<svg/>\n")],
};

pub static IMG_SPACES_IN_PATH: Rule = Rule {
    name: "img-spaces-in-path",
    severity: Severity::Warning,
    group: "CC5",
    concern: Some(Concern::Links),
    summary: "An image path with a space, `#`, `?` or `%` that is not encoded",
    why: "A space ends a Markdown destination, so the image is shown as text. In a URL the other \
          three do not stand for themselves, so the file is not found.",
    fix: None,
    bad: &[
        ("docs/pruning.md", "![A clean cut](clean cut.svg)\n"),
        ("docs/clean cut.svg", "<svg/>\n"),
    ],
    good: &[
        ("docs/pruning.md", "![A clean cut](clean%20cut.svg)\n"),
        ("docs/clean cut.svg", "<svg/>\n"),
    ],
};

pub static CONTENT_ORPHAN_FILE: Rule = Rule {
    name: "content-orphan-file",
    severity: Severity::Advice,
    group: "CC7",
    concern: None,
    summary: "A site page that no page and no navigation leads to",
    why: "Readers can only find it by knowing its address. It is often a page that was replaced, \
          or one that was never added to the menu.",
    fix: None,
    bad: &[
        ("mkdocs.yml", "site_name: Orchard\nnav:\n  - index.md\n"),
        ("docs/index.md", "# Orchard\n"),
        ("docs/pruning.md", "# Pruning\n"),
    ],
    good: &[
        ("mkdocs.yml", "site_name: Orchard\nnav:\n  - index.md\n  - pruning.md\n"),
        ("docs/index.md", "# Orchard\n"),
        ("docs/pruning.md", "# Pruning\n"),
    ],
};
