//! A profile for each generator.

mod astro;
mod docusaurus;
mod gatsby;
mod hugo;
mod jekyll;
mod mdbook;
mod mkdocs;
mod nextjs;
mod vitepress;

use super::profile::Profile;

/// Where one folder has the configs of several, the first wins.
pub(super) static PROFILES: &[&Profile] = &[
    &docusaurus::PROFILE,
    &vitepress::PROFILE,
    &astro::PROFILE,
    &gatsby::PROFILE,
    &nextjs::PROFILE,
    &hugo::PROFILE,
    &mkdocs::PROFILE,
    &mdbook::PROFILE,
    &jekyll::PROFILE,
];
