//! Sets of ranges along one line, such as the heights at which a wall stands.

use smallvec::SmallVec;

/// Ranges that are shorter than this many centimetres are dropped, and gaps as short are closed.
const LEAST: f64 = 0.05;

/// Rising ranges that do not touch.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spans(SmallVec<[[f64; 2]; 3]>);

impl Spans {
    pub fn of(range: [f64; 2]) -> Self {
        let mut spans = Self::default();
        spans.add(range);
        spans
    }

    pub fn iter(&self) -> impl Iterator<Item = [f64; 2]> + Clone {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The range that holds all of `range`.
    pub fn around(&self, [from, to]: [f64; 2]) -> Option<[f64; 2]> {
        self.iter().find(|[start, end]| *start < from + LEAST && *end > to - LEAST)
    }

    pub fn add(&mut self, [mut from, mut to]: [f64; 2]) {
        if to - from < LEAST {
            return;
        }
        self.0.retain(|&mut [start, end]| {
            let is_apart = end < from - LEAST || start > to + LEAST;
            if !is_apart {
                (from, to) = (from.min(start), to.max(end));
            }
            is_apart
        });
        self.0.insert(self.0.partition_point(|span| span[0] < from), [from, to]);
    }

    pub fn remove(&mut self, [from, to]: [f64; 2]) {
        if from < to && self.iter().any(|[start, end]| start < to && end > from) {
            for &[start, end] in &std::mem::take(&mut self.0) {
                for part in [[start, end.min(from)], [start.max(to), end]] {
                    if part[1] - part[0] >= LEAST {
                        self.0.push(part);
                    }
                }
            }
        }
    }

    /// Removes what `other` has too, and returns it.
    pub fn take(&mut self, other: &Self) -> Self {
        let mut shared = self.clone();
        other.iter().for_each(|range| self.remove(range));
        self.iter().for_each(|range| shared.remove(range));
        shared
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_join_part_and_are_taken() {
        let mut spans = Spans::of([10.0, 20.0]);
        [[0.0, 5.0], [20.0, 30.0], [7.0, 7.0]].into_iter().for_each(|range| spans.add(range));
        spans.remove([12.0, 14.0]);
        assert_eq!(spans.0[..], [[0.0, 5.0], [10.0, 12.0], [14.0, 30.0]]);
        assert_eq!(
            spans.take(&Spans::of([4.0, 15.0])).0[..],
            [[4.0, 5.0], [10.0, 12.0], [14.0, 15.0]]
        );
        assert_eq!(spans.0[..], [[0.0, 4.0], [15.0, 30.0]]);
    }
}
