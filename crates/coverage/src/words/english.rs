//! English, and the symbols and file-naming habits that designs in every language share.

use canonry_syntax::prose::plural;

use super::ContentType::*;
use super::language::{Language, Milestone, Role::*, Usage::*};

pub const ENGLISH: Language = Language {
    nouns: &[
        (Dialogue, Anywhere, "dialogue scene, conversation, cutscene"),
        (Dialogue, Topic, "dialogue, dialog"),
        (Quests, Anywhere, "quest, mission"),
        (Quests, Path, "objective"),
        (Achievements, Anywhere, "achievement"),
        (Upgrades, Anywhere, "upgrade, perk"),
        (Abilities, Anywhere, "ability, skill, spell"),
        (Abilities, Ambiguous, "move"),
        (Weapons, Anywhere, "weapon"),
        (Items, Anywhere, "item"),
        (Items, Mass, "equipment"),
        (Bosses, Anywhere, "boss, boss fight, boss battle, boss encounter"),
        (Elites, Anywhere, "elite"),
        (Npcs, Anywhere, "npc"),
        (Enemies, Anywhere, "enemy, monster, mob, opponent"),
        (Characters, Anywhere, "hero, companion, crew member"),
        (Characters, Mass, "crew"),
        (Characters, Ambiguous, "character, unit"),
        (Levels, Ambiguous, "level, stage, map, area, zone, arena"),
        (Levels, Path, "world"),
    ],
    plural,
    numbers: &[
        (1, "one"),
        (2, "two"),
        (3, "three"),
        (4, "four"),
        (5, "five"),
        (6, "six"),
        (7, "seven"),
        (8, "eight"),
        (9, "nine"),
        (10, "ten"),
        (11, "eleven"),
        (12, "twelve, a dozen"),
        (13, "thirteen"),
        (14, "fourteen"),
        (15, "fifteen"),
        (16, "sixteen"),
        (17, "seventeen"),
        (18, "eighteen"),
        (19, "nineteen"),
        (20, "twenty"),
        (30, "thirty"),
        (40, "forty"),
        (50, "fifty"),
        (60, "sixty"),
        (70, "seventy"),
        (80, "eighty"),
        (90, "ninety"),
    ],
    milestones: &[
        (Milestone::Mvp, "mvp, demo"),
        (Milestone::VerticalSlice, "vertical slice"),
        (
            Milestone::Later,
            "alpha, beta, v1, v1.0, v2, v2.0, full, full game, full vision, full release, \
             full version, full scope, post mvp, post demo, post launch, post release, \
             beyond mvp, after mvp, early access",
        ),
    ],
    words: &[
        (About, "~, ≈, about, around, roughly, approximately, approx, at least"),
        (Range, "-, –, ~, to, or"),
        (Vague, "a handful of, several, many, dozens of, hundreds of, a few, numerous, tbd"),
        (Kind, "types, kinds, variants, archetypes, templates, pieces"),
        (OneKind, "type, kind, variant, archetype, template, piece"),
        (Of, "of"),
        (And, "and, &, +, plus"),
        (
            Function,
            "a, an, the, or, but, nor, as, than, that, which, who, whose, where, so, not, to, in, \
             on, at, by, for, from, with, without, within, into, across, between, among, over, \
             under, through, during, before, after, against, via, per, vs, x, is, are, was, were, \
             be, has, have, had, can, may, must, will, should, it, its, their, this, these, \
             those, they, we, you, each with",
        ),
        (Slight, "a, an, the, its, their, exactly, only, just, is, are, be, can, may, all"),
        (Abbreviation, "e.g, i.e, vs, approx, incl"),
        (OnlyAlone, "full"),
        (Neutral, "each of, scope risk, scope risks"),
        (
            Limit,
            "up to, max, maximum, maximum of, max of, min, minimum, minimum of, at most, \
             more than, fewer than, less than, limited to, limit of, capped at, cap of, every, \
             first, last, next, other, another, any, no, top, by, within, after, ≥, ≤, >, <, \
             >=, <=",
        ),
        (AtLeast, "at least"),
        (
            Label,
            "chapter, tier, act, floor, wave, phase, step, rule, pillar, sprint, rank, round, \
             turn, day, week, layer, slot, section, lv, lvl, #, §, ×, x, *, $",
        ),
        (
            Rate,
            "per, each, for each, in each, every, at once, at a time, simultaneously, on screen, \
             onscreen, higher, lower, above, below, remaining, left, alive, equipped, active, \
             apart, away, deep, max, maximum, in a row, ×",
        ),
        (Play, "drew, drawn, held, chose, chosen, shown, begin with, begins with"),
        (Play, "start with, starts with, started with, starting with"),
        (
            OtherSense,
            "size, difficulty, upgrade, xp, height, rarity, action, relationship, active, \
             simultaneous, concurrent, adjacent, random, menu, additional, extra, more, other, \
             reserved, future, remaining, nearby, consecutive, zoom, priority, quality, \
             severity, intensity, hp, px, ms, world",
        ),
        (Condition, "if, when, while, whenever"),
        (Example, "given, then, each, each with, for each, in each, every, per, e.g, example"),
        (Example, "test, tests"),
        (Breakdown, "including, incl, of which, of whom"),
        (Plan, "total, in total, unique, distinct, planned, roster, catalog, catalogue, there are"),
        (
            WholeGame,
            "the game has, the game contains, the game will have, ships, shipped, shipping, \
             ship with, will ship",
        ),
        (With, "with, across"),
        (All, "all"),
        (Total, "total, in total"),
        (Unread, "not in mvp, not in the mvp, out of scope, stub, stubs, reserved"),
        (
            SideSection,
            "player fantasy, formulas, edge cases, dependencies, tuning knobs, visual/audio, \
             visual & audio, visual and audio, audio/visual, game feel, ui requirements, \
             cross references, acceptance criteria",
        ),
        (
            RequiredSection,
            "overview, detailed design, detailed rules, formulas, edge cases, dependencies, \
             acceptance criteria",
        ),
        (TuningSection, "tuning knobs"),
        (SummarySection, "summary, overview"),
        (ScopeSection, "content, scope, content volume"),
        (ContentVolume, "content volume"),
        (Roster, "roster, catalog, catalogue, list, registry, profiles"),
        (BareRoster, "roster, catalog, catalogue, bestiary"),
        (Etcetera, "etc, e.g, such as, including, others, more, so on, …"),
        (Dropped, canonry_game::DROPPED),
        (Placeholder, "total, totals, subtotal, grand total, sum, average, tbd"),
        (IdColumn, "id, key"),
        (NameColumn, "name, display name, title"),
        (ContentColumn, "content, content type"),
        (CountColumn, "count, quantity, amount"),
        (Pressing, "vs"),
        (
            Filler,
            "system, systems, data, database, db, design, gdd, model, config, configs, \
             configuration, definition, definitions, def, defs, stats, roster, catalog, list, \
             pool, table, tables, types",
        ),
        (Interface, "ui, hud, screen, menu"),
        (Affix, "the, da, dt, bp, so"),
        (
            Scaffolding,
            "test, debug, sample, example, template, base, schema, registry, manifest, index, \
             manager, spawner, controller, settings, ui, hud, menu, screen, select, panel, \
             projectile, hitbox, boot, bootstrap, loading, splash, credits",
        ),
        (Everyday, "sample, screen, panel, boot, splash, credits"),
        (Showcase, "demo, demos, sample, example, showcase"),
        (DataFolder, "data, resources, content, scriptable objects, scriptableobjects"),
        (NotContent, "waves, scenes, prefabs, assets, entries, resources, scripts"),
        (Tuning, "balance, tuning, constants, consts, settings, params, tunables, knobs"),
        (Store, "database, db, catalog, table"),
        (Player, "player"),
    ],
    inflected: &[
        (
            Play,
            "spawn, drop, draw, hit, kill, defeat, complete, collect, carry, hold, equip, choose, \
             show, offer, load, summon, gain, pick, select, clear, reach",
        ),
        (
            Uncounted,
            "hour, hr, minute, min, second, sec, day, week, month, year, time, session, run, \
             playthrough, player, developer, person, user, client, server, platform, language, \
             system, mechanic, loop, tier, slot, bar, button, key, condition, example, \
             placeholder, stub, pass, prototype, screen, menu, state, phase, star, point, turn, \
             round, choice, option, word, line, frame, file, live, step, layer, form, lane, way, \
             direction, difficulty, rarity, style, theme, color, colour, model, texture, sprite, \
             asset, animation, icon, portrait, sound, effect, cue, track, action, input, \
             dimension, combination, variation, set, path, size, speed, pixel, column, row, cell",
        ),
        (Plan, "launch, define, specify, include, feature, provide"),
        (
            Category,
            "consumable, material, key, armor, armour, accessory, active, passive, melee, ranged, \
             main, side, daily",
        ),
        (
            Aspect,
            "rule, overview, summary, schema, field, note, formula, stat, behavior, behaviour, \
             transition, interaction, scaling, structure, format, definition, property, parameter",
        ),
    ],
    inflections,
};

/// More forms than exist; one that does not is never met.
fn inflections(word: &str) -> Vec<String> {
    let stem = word.trim_end_matches('e');
    let doubled = format!("{word}{}", word.chars().last().unwrap_or_default());
    vec![
        plural(word),
        format!("{stem}ed"),
        format!("{stem}ing"),
        format!("{doubled}ed"),
        format!("{doubled}ing"),
        format!("{}ied", word.trim_end_matches('y')),
    ]
}
