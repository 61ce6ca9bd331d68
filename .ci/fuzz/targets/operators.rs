//! Operator lists, each applied to a small landscape: at once, or as a work in parts.
#![no_main]

use levelsmith::{
    Result,
    formats::terrain::operators,
    terrain::{Border, Recording, Selection},
};
use levelsmith_fuzz::{job, terrain};

fn run(input: &[u8]) -> Result<()> {
    let images = [terrain().heights().clone()];
    let operators = operators::parse_with_images(input, None, &images, &job())?;
    let (mut terrain, keys) = (terrain(), [[0, 0], [1, 0], [1, 1]]);
    if input.len().is_multiple_of(2) {
        return terrain.apply(&Selection::new(keys), &operators, &job()).map(drop);
    }
    for part in keys.chunks(2) {
        let mut selection = Selection::new(part.iter().copied());
        selection.border = Border::Natural;
        terrain.apply_as(Recording::Add("work"), &selection, &operators, &job())?;
    }
    terrain.undo("work", &job()).map(drop)
}

levelsmith_fuzz::target!(run);
