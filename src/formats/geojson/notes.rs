//! What was skipped or guessed. Maps have thousands of each, so each kind gives one warning.

use glam::DVec2;

use crate::base::Warning;

#[derive(Clone, Copy)]
pub(super) enum Note {
    FlatRing,
    ShortLine,
    LonePoint,
    Path,
    UnknownKind,
    UnknownLevel,
    MissingLevel,
    UnknownWidth,
}

/// The code of each [`Note`], what it counts, and the way out.
const TEXTS: [(&str, &str, &str); 8] = [
    ("ring_skipped", "rings that enclose no area were skipped", ""),
    ("line_skipped", "lines of no length were skipped", ""),
    ("point_skipped", "points that are no doors were skipped", ""),
    (
        "path_skipped",
        "lines that are paths or tracks were skipped",
        " To build one, give it the \"kind\" \"corridor\" or \"wall\".",
    ),
    (
        "kind_unknown",
        "shapes of an unknown \"kind\" were built as rooms or walls",
        " The kinds are room, corridor, wall and door.",
    ),
    (
        "level_unknown",
        "shapes have a storey tag that was not understood",
        " Those with no other were put on storey 0. Give each a \"level\" that is a number.",
    ),
    (
        "level_unknown",
        "shapes have an empty or missing storey, though others have one",
        " They were put on storey 0. Give each a \"level\" that is a number.",
    ),
    ("width_unknown", "corridor lines with no usable \"width\" were made 4 m wide", ""),
];

#[derive(Default)]
struct Tally {
    count: usize,
    /// The westernmost, so that the order of features does not show.
    place: Option<DVec2>,
    /// The first in the alphabet, likewise.
    example: Option<String>,
}

#[derive(Default)]
pub(super) struct Notes([Tally; TEXTS.len()]);

impl Notes {
    pub fn add(&mut self, note: Note, at: impl Into<Option<DVec2>>) {
        let tally = &mut self.0[note as usize];
        tally.count += 1;
        if let Some(at) = at.into() {
            tally.place = Some(westernmost(&[tally.place.unwrap_or(at), at]));
        }
    }

    pub fn add_with_example(&mut self, note: Note, at: DVec2, (key, value): (&str, &str)) {
        self.add(note, at);
        let example = format!(", such as \"{key:.40}\": \"{value:.40}\"");
        let first = &mut self.0[note as usize].example;
        if first.as_ref().is_none_or(|first| example < *first) {
            *first = Some(example);
        }
    }

    pub fn warnings(self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for (Tally { count, place, example }, (code, what, way_out)) in
            self.0.into_iter().zip(TEXTS)
        {
            if count > 0 {
                let message = format!("{what}{}: {count}.{way_out}", example.unwrap_or_default());
                let position = place.map(|at| at.extend(0.0));
                warnings.push(Warning { position, ..Warning::new(code, message) });
            }
        }
        warnings
    }
}

/// A point of `points` that does not depend on their order.
pub(super) fn westernmost(points: &[DVec2]) -> DVec2 {
    let by_x_then_y = |a: &DVec2, b: &DVec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    points.iter().copied().min_by(by_x_then_y).unwrap_or_default()
}
