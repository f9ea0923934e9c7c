//! A CI service places a finding by its path from the checkout, whichever folder the job ran in.

use std::path::Path;

use canonry_project::Workdir;

/// Where GitHub and GitLab say that the checkout is.
const VARIABLES: [&str; 2] = ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"];

pub fn checkout(workdir: &Workdir) -> Workdir {
    for folder in VARIABLES.into_iter().filter_map(std::env::var_os) {
        if !folder.is_empty() && workdir.root().starts_with(&folder) {
            return Workdir::new(workdir.root(), Path::new(&folder));
        }
    }
    workdir.clone()
}
