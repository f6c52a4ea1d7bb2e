//! The encoding in which a source that is not Unicode was read, and the others that it could be in.

use crate::model::{Candidate, Decision, Likelihood, Stated, Variant};
use crate::source::File;

/// `None` for a file in Unicode. `name` is what reports call it.
pub fn decision(file: &File, name: String, stated: &Stated) -> Option<Decision> {
    let likeliest = *file.encodings.first()?;
    let is_known = file.encodings.len() == 1 || stated.encoding.is_some();
    let encoding = stated.encoding.clone().unwrap_or_else(|| likeliest.to_owned());
    Some(Decision::Encoding { file: name, encoding, is_certain: is_known || !file.facts.depends_on_encoding })
}

/// The same program as `first` in each other encoding that would change what one of its `used` files does.
pub fn variants<'a>(first: &Candidate, mut used: impl Iterator<Item = &'a File>) -> Vec<Candidate> {
    let unsure = used.find(|file| file.facts.depends_on_encoding && file.encodings.len() > 1);
    let in_encoding = |&encoding: &&str| {
        let mut variant = Candidate {
            variant: Some(Variant::Encoding(encoding.to_owned())),
            likelihood: Likelihood::Unlikely,
            encoding: Some(encoding.to_owned()),
            ..first.clone()
        };
        for decision in &mut variant.decisions {
            if let Decision::Encoding { encoding: noted, .. } = decision {
                *noted = encoding.to_owned();
            }
        }
        variant
    };
    unsure.filter(|_| first.encoding.is_none()).iter().flat_map(|file| &file.encodings[1..]).map(in_encoding).collect()
}
