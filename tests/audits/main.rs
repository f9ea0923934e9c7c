//! Files in, findings out: the rules and the fix loop, run through the command line in this process.

mod config_schema;
mod content;
mod coverage;
mod design;
mod examples;
mod fix_loop;
mod link_index;
mod links;
mod other_disks;
mod placement;
mod refactor;
mod rule_docs;
#[path = "../sandbox/mod.rs"]
mod sandbox;
mod testing;
mod world;
