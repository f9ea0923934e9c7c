//! A profile for each generator.

mod astro;
mod docfx;
mod docsify;
mod docusaurus;
mod eleventy;
mod fumadocs;
mod gatsby;
mod gitbook;
mod hexo;
mod hugo;
mod jekyll;
mod mdbook;
mod mintlify;
mod mkdocs;
mod nextjs;
mod nuxt;
mod quarto;
mod quartz;
mod sphinx;
mod vitepress;
mod vuepress;
mod wiki;
mod zensical;
mod zola;

use super::profile::Profile;

/// Where one folder has the configs of several, the first wins.
pub(super) static PROFILES: &[&Profile] = &[
    &docusaurus::PROFILE,
    &vitepress::PROFILE,
    &vuepress::PROFILE,
    &astro::PROFILE,
    &gatsby::PROFILE,
    &fumadocs::PROFILE,
    &nextjs::PROFILE,
    &nuxt::PROFILE,
    &eleventy::PROFILE,
    &quartz::PROFILE,
    &zola::PROFILE,
    &hugo::PROFILE,
    &zensical::PROFILE,
    &mkdocs::PROFILE,
    &mdbook::PROFILE,
    &sphinx::PROFILE,
    &quarto::PROFILE,
    &docfx::PROFILE,
    &mintlify::PROFILE,
    &hexo::PROFILE,
    &docsify::PROFILE,
    &jekyll::PROFILE,
    &gitbook::PROFILE,
    &wiki::PROFILE,
];
