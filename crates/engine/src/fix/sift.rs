//! Finds which of many fixes do harm, in few trials.

use std::collections::BTreeMap;

use anyhow::Result;
use canonry_syntax::text::RelPath;

use super::harm::Harm;

/// The fixes that do no harm together, and the others with their reasons; both as indices.
#[derive(Default)]
pub struct Sifted {
    pub kept: Vec<usize>,
    pub dropped: Vec<(usize, String)>,
}

/// Sorts out fixes, given the files that each touches and a way to `try_out` any set of them.
///
/// A trial costs a whole audit, so the fixes of every harmed file are halved in the same trial.
/// Where no fix does harm, there is one trial.
pub fn sift(
    touched: &[Vec<&RelPath>],
    mut try_out: impl FnMut(&[usize]) -> Result<Harm>,
) -> Result<Sifted> {
    let mut by_file: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, paths) in touched.iter().enumerate() {
        by_file.entry(paths.first()).or_default().push(index);
    }
    // For each file, the sets of its fixes that are yet to be tried, the next one last.
    let mut stacks: Vec<Vec<Vec<usize>>> = by_file.into_values().map(|set| vec![set]).collect();
    let mut sifted = Sifted::default();
    let mut width = stacks.len();
    while !stacks.is_empty() {
        width = width.min(stacks.len());
        let tried = &mut stacks[..width];
        let next = tried.iter().filter_map(|stack| stack.last()).flatten();
        let harm = try_out(&sifted.kept.iter().chain(next).copied().collect::<Vec<_>>())?;
        let mut blamed = false;
        for stack in tried {
            let Some(set) = stack.pop() else { continue };
            let mut files = set.iter().flat_map(|&index| &touched[index]);
            let own = files.find_map(|&path| harm.get(path));
            let reason = own.or(harm.values().next().filter(|_| width == 1));
            blamed |= reason.is_some();
            match (reason, set.as_slice()) {
                (Some(reason), &[only]) => sifted.dropped.push((only, reason.clone())),
                (Some(_), _) => {
                    let (first, second) = set.split_at(set.len() / 2);
                    stack.extend([second.to_vec(), first.to_vec()]);
                }
                (None, _) if harm.is_empty() => sifted.kept.extend(set),
                (None, _) => stack.push(set),
            }
        }
        // Harm to a file that no fix touches is traced by trying fewer files at once.
        width = if harm.is_empty() || blamed { width * 2 } else { width / 2 };
        stacks.retain(|stack| !stack.is_empty());
    }
    sifted.kept.sort_unstable();
    Ok(sifted)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sifts eight fixes in each of 50 files, of which the `bad` harm the file that `victim` gives.
    fn sift_out(bad: &[usize], victim: fn(usize) -> usize) -> (Vec<usize>, usize) {
        let files: Vec<RelPath> = (0..=50).map(|n| RelPath::new(format!("{n:02}.md"))).collect();
        let touched: Vec<_> = (0..400).map(|index| vec![&files[index / 8]]).collect();
        let mut trials = 0;
        let sifted = sift(&touched, |set| {
            trials += 1;
            let guilty = set.iter().filter(|index| bad.contains(index));
            Ok(guilty.map(|&index| (files[victim(index)].clone(), String::new())).collect())
        });
        let Sifted { kept, dropped } = sifted.unwrap();
        assert_eq!(kept.len() + dropped.len(), 400);
        let mut dropped: Vec<usize> = dropped.into_iter().map(|(index, _)| index).collect();
        dropped.sort_unstable();
        (dropped, trials)
    }

    #[test]
    fn harmless_fixes_take_one_trial() {
        assert_eq!(sift_out(&[], |_| 0), (vec![], 1));
    }

    #[test]
    fn a_culprit_in_every_file_is_found_in_a_few_trials() {
        let bad: Vec<usize> = (0..50).map(|file| file * 8 + file % 8).collect();
        let (dropped, trials) = sift_out(&bad, |index| index / 8);
        assert_eq!(dropped, bad);
        assert!(trials <= 16, "{trials}");
    }

    #[test]
    fn harm_to_a_file_that_no_fix_touches_is_traced() {
        assert_eq!(sift_out(&[77, 399], |_| 50).0, [77, 399]);
    }
}
