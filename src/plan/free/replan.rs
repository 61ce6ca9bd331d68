//! Finds the walls that an edit changes, by planning only a window round it.
//!
//! The shapes outside the window are missing, so its plan is wrong towards the edge. It is compared
//! with the stored one: if the differences that spread from the edit die out before they come to the
//! edge, they are all that a plan of the whole storey would have. If not, the window grows.

use std::sync::Arc;

use super::{
    Planned, Wall, comparison::Comparison, groups, reach, store::FreePlan, traces::Trace,
    window::Window,
};
use crate::{
    base::{Order, Result},
    geometry::Rect,
    memo::Shelved,
    plan::{edit::Edit, shape::Shape},
};

/// How many steps along traces the first window takes from the edit. The first step holds the walls
/// that change. The second holds their neighbours, which must be seen to stay as they were. The third
/// holds the shapes that those neighbours depend on.
const FIRST_STEPS: usize = 3;
/// After this many attempts, the window also grows by half with each.
const CAREFUL_ATTEMPTS: usize = 3;

/// What `stored` loses, and what it gains. Its shapes must be new already, and differ from the old
/// ones only inside the `edited` rectangles.
pub(super) fn replan(
    stored: &FreePlan,
    storey: i32,
    edited: &[Rect],
    edit: &Edit,
) -> Result<[Planned; 2]> {
    let reach = reach(edit.settings);
    let mut window = Window::new(storey, reach);
    edited.iter().for_each(|&rect| window.take_in(rect));
    take_in_next(&mut window, stored, FIRST_STEPS);
    let (mut shapes, mut planned, mut attempts) = (Vec::new(), Planned::default(), 0);
    loop {
        let excerpts = excerpts(window.items(&stored.shapes), &window);
        if excerpts != shapes {
            planned = groups::plan(&excerpts.iter().collect::<Vec<_>>(), edit)?;
            shapes = excerpts;
        }
        let old = Seen::of_stored(stored, &window);
        let new = Seen {
            walls: inside(&planned.walls, &window),
            traces: inside(&planned.traces, &window),
        };
        let comparison = Comparison::new([&old.all_traces(), &new.all_traces()]);
        let effect = comparison.effect(edited, reach, &|rect| window.holds(rect));
        if effect.unknown.is_empty() {
            let [gone, added] = &effect.changed;
            return Ok([old.named(gone), new.named(added)]);
        }

        let mut beyond = Window::new(storey, reach);
        effect.unknown.iter().for_each(|&rect| beyond.take_in(rect));
        take_in_next(&mut beyond, stored, 1);
        window.join(beyond);
        attempts += 1;
        if attempts >= CAREFUL_ATTEMPTS {
            let all = window.bounds.intersection(Rect::EVERYWHERE);
            window.take_in(all.grown((all.max - all.min).max_element() / 4));
        }
    }
}

/// Takes in the stored traces that come into `window`, and so on for some `steps`.
fn take_in_next(window: &mut Window, stored: &FreePlan, steps: usize) {
    for _ in 0..steps {
        let mut next = Seen::of_stored(stored, window).all_traces();
        next.retain(|trace| {
            !trace.is_point() && !window.holds(trace.bounds()) && window.meets(trace)
        });
        next.iter().for_each(|trace| window.take_in(trace.bounds()));
    }
}

fn excerpts(mut shapes: Vec<&Arc<Shape>>, window: &Window) -> Vec<Shape> {
    shapes.order_by_key(|shape| shape.id);
    shapes.into_iter().filter_map(|shape| window.excerpt(shape)).collect()
}

fn inside<'a, T: Shelved>(items: &'a [T], window: &Window) -> Vec<&'a T> {
    items.iter().filter(|item| window.touches(item.bounds())).collect()
}

/// What a plan has in the window.
struct Seen<'a> {
    walls: Vec<&'a Wall>,
    traces: Vec<&'a Trace>,
}

impl<'a> Seen<'a> {
    fn of_stored(stored: &'a FreePlan, window: &Window) -> Self {
        Self { walls: window.items(&stored.walls), traces: window.items(&stored.traces) }
    }

    fn all_traces(&self) -> Vec<Trace> {
        let of_walls = self.walls.iter().map(|wall| wall.trace());
        self.traces.iter().map(|&&trace| trace).chain(of_walls).collect()
    }

    /// The walls and traces with these `names`, which are sorted.
    fn named(&self, names: &[[i64; 3]]) -> Planned {
        let is_named = |name| names.binary_search(&name).is_ok();
        Planned {
            walls: self.walls.iter().filter(|it| is_named(it.name())).map(|&&it| it).collect(),
            traces: self.traces.iter().filter(|it| is_named(it.name())).map(|&&it| it).collect(),
        }
    }
}
