//! The second witness: how much a doc reads like those already in each persona's folder.
//!
//! A doc is a unit vector of tf-idf weights, and is compared with the sum of a folder's other docs.

use rustc_hash::FxHashMap;

use super::facts::Facts;

/// A shorter doc has too few words to go by.
const MIN_WORDS: usize = 50;
const MIN_REFERENCE_DOCS: usize = 10;

pub struct TermWeights<'a> {
    /// Each term's index and rarity.
    terms: FxHashMap<&'a str, (usize, f64)>,
    folders: Vec<Folder>,
}

/// The reference docs of one persona, summed.
#[derive(Clone)]
struct Folder {
    docs: usize,
    weights: Vec<f64>,
    squared_length: f64,
}

/// One doc, measured against one persona's folder.
#[derive(Clone)]
pub struct Likeness<'a> {
    pub similarity: f64,
    /// The folder's reference docs, less this one.
    pub peers: usize,
    /// The three terms that add most to the similarity.
    pub terms: Vec<&'a str>,
}

struct Weight<'a> {
    term: &'a str,
    index: usize,
    value: f64,
}

impl<'a> TermWeights<'a> {
    /// Learns from each doc with the persona that it is filed under. `None` if there are too few.
    pub fn learn(filed: impl Iterator<Item = (&'a Facts, usize)>, personas: usize) -> Option<Self> {
        let references: Vec<_> = filed.filter(|(doc, _)| doc.words >= MIN_WORDS).collect();
        if references.len() < MIN_REFERENCE_DOCS {
            return None;
        }
        let mut holders: FxHashMap<&str, usize> = FxHashMap::default();
        for (term, _) in references.iter().flat_map(|(doc, _)| &doc.terms) {
            *holders.entry(term).or_default() += 1;
        }
        // Sorted, since the order in which floats are added shows in their sum.
        let mut shared: Vec<_> = holders.into_iter().filter(|&(_, docs)| docs >= 2).collect();
        shared.sort_unstable();
        let rarity = |docs| (references.len() as f64 / docs as f64).ln();
        let empty = Folder { docs: 0, weights: vec![0.0; shared.len()], squared_length: 0.0 };
        let terms = shared
            .into_iter()
            .enumerate()
            .map(|(index, (term, docs))| (term, (index, rarity(docs))));
        let mut vocabulary = Self { terms: terms.collect(), folders: vec![empty; personas] };

        for &(doc, persona) in &references {
            let vector = vocabulary.vector(doc);
            let folder = &mut vocabulary.folders[persona];
            folder.docs += 1;
            vector.iter().for_each(|weight| folder.weights[weight.index] += weight.value);
        }
        for folder in &mut vocabulary.folders {
            folder.squared_length = folder.weights.iter().map(|weight| weight * weight).sum();
        }
        Some(vocabulary)
    }

    /// The doc's likeness to each persona, where it can be known.
    pub fn compare(&self, doc: &'a Facts, current: Option<usize>) -> Vec<Option<Likeness<'a>>> {
        let vector = if doc.words >= MIN_WORDS { self.vector(doc) } else { Vec::new() };
        let each = self.folders.iter().enumerate();
        let likenesses: Vec<_> = each
            .map(|(persona, folder)| folder.likeness(&vector, current == Some(persona)))
            .collect();
        let says_nothing = likenesses.iter().flatten().all(|likeness| likeness.similarity == 0.0);
        if says_nothing { vec![None; self.folders.len()] } else { likenesses }
    }

    fn vector(&self, doc: &'a Facts) -> Vec<Weight<'a>> {
        let weigh = |(term, count): &'a (Box<str>, u32)| {
            let &(index, rarity) = self.terms.get(&**term).filter(|(_, rarity)| *rarity > 0.0)?;
            Some(Weight { term, index, value: (1.0 + f64::from(*count).ln()) * rarity })
        };
        let mut vector: Vec<Weight> = doc.terms.iter().filter_map(weigh).collect();
        let length = vector.iter().map(|weight| weight.value * weight.value).sum::<f64>().sqrt();
        vector.iter_mut().for_each(|weight| weight.value /= length);
        vector
    }
}

impl Folder {
    /// A doc that is `inside` the folder is taken out of the sum first.
    fn likeness<'a>(&self, vector: &[Weight<'a>], inside: bool) -> Option<Likeness<'a>> {
        let peers = self.docs.saturating_sub(usize::from(inside));
        let mut squared_length = self.squared_length;
        let mut shares: Vec<(f64, &str)> = Vec::new();
        for &Weight { term, index, value } in vector {
            let whole = self.weights[index];
            let others = if inside { whole - value } else { whole };
            squared_length -= whole * whole - others * others;
            shares.extend((others > 0.0).then_some((value * others, term)));
        }
        let product: f64 = shares.iter().map(|(share, _)| share).sum();
        let similarity = if shares.is_empty() { 0.0 } else { product / squared_length.sqrt() };
        shares.sort_by(|a, b| b.0.total_cmp(&a.0));
        let terms = shares.into_iter().take(3).map(|(_, term)| term).collect();
        (peers > 0).then_some(Likeness { similarity, peers, terms })
    }
}
