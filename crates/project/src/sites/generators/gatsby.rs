//! Gatsby: code makes the URLs of all content but `src/pages`.

use canonry_syntax::Dialect;

use crate::outline::Forms;
use crate::sites::data::{data_or_nothing, field, texts_under};
use crate::sites::profile::{Profile, by_name};
use crate::sites::routes::{add_guessed, add_routes, route_by_path};
use crate::sites::{Conventions, Request, Site, SiteMap, Step, script};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "gatsby",
    configs: &["gatsby-config.*"],
    confirm: by_name,
    dialect: Dialect { heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions::RENDERED_BY_CODE,
    forms: Forms::NONE,
    configure,
    survey,
    source_step,
};

fn configure(site: &mut Site, tree: &Tree) {
    site.resized = site.paths(&["src"]);
    site.settings =
        script::object_with(&site.settings, &["siteMetadata", "plugins", "pathPrefix"]).clone();
    site.base = script::base_in(field(&site.settings, "pathPrefix"));
    site.address = site.text(&["siteMetadata", "siteUrl"]).map(str::to_owned);
    site.add_sources(tree, site.paths(&["content", "src/pages"]));
    site.routes = site.paths(&["src/pages"]);
    site.templates = site.paths(&["src/components", "src/templates"]);
}

fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    add_routes(map, project, &site.path("src/pages"), |rest| Some(route_by_path(rest)));
    add_guessed(map, project, true);
    map.mount(site.path("static"), "");
    for entry in project.tree.list(&site.root).iter().filter(|it| it.path.stem() == "gatsby-node") {
        let script = data_or_nothing(&project.tree, &entry.path);
        texts_under(&script, "fromPath").for_each(|from| map.redirect_all(from));
        texts_under(&script, "path")
            .filter(|path| path.starts_with('/'))
            .for_each(|path| map.redirect(path));
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    if request.is_image && !request.is_rooted() {
        request.required_in(&request.file.parent())
    } else {
        request.file_or_unchanged(request.file_beside())
    }
}
