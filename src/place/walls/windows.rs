//! Windows: one for each marker, and a rhythm of them along the outer walls.

use rustc_hash::FxHashMap;

use super::{fitted::Fitted, openings};
use crate::{
    base::{Order, Subject},
    geometry::{Rect, Spans, floor, modulo, snap, to_mm},
    kit::PieceKind,
    model::{Curve, CurveRole, WallStyle},
    place::{
        EXACT, Setup,
        heights::{Band, Elevation, Fabric, is_walled},
        output::Builder,
        site::Site,
    },
    plan::{Line, Space},
};

/// What a window of any width keeps of its piece, on each side.
const JAMB: f64 = 20.0;
/// A course that is lower than this share of the usual wall has no rhythm of windows.
const LOWEST_COURSE: f64 = 0.6;

/// Adds the windows of one course to its doorways, and keeps all in order.
pub(super) fn add(
    site: &Site,
    line: &Line,
    band: &Band,
    range: [f64; 2],
    elevation: Option<&Elevation>,
    openings: &mut Vec<Fitted>,
) {
    if band.fabric != Fabric::Wall {
        return;
    }
    let mut free = Spans::of(range);
    openings.iter().for_each(|opening| free.remove(opening.range()));
    let reach = line.run.bounds().grown(to_mm(site.setup.settings.door_reach) + 1);
    let markers = site.curves_near(CurveRole::Window, reach).take_while(|_| band.tier == 0);
    for marker in
        markers.filter(|marker| wall_of(site, marker).is_some_and(|wall| wall.run == line.run))
    {
        let window = marked(site.setup, line, band, &free, marker);
        let is_here = elevation.is_none_or(|run| {
            run.at(line.locate(marker.points[0].at).x).first_course() == Some(band)
        });
        if let Some(window) = window.filter(|_| is_here) {
            free.remove(window.range());
            openings.push(window);
        }
    }
    if band.stretch(&site.setup.settings) >= LOWEST_COURSE {
        rhythm(site, line, band, (range[0], &free), elevation, openings);
    }
    openings.order_by(|a, b| a.along.total_cmp(&b.along));
}

/// The nearest wall within reach of `marker` that is built as one.
fn wall_of(site: &Site, marker: &Curve) -> Option<Line> {
    let (at, reach) = (marker.points[0].at, site.setup.settings.door_reach);
    let near = site.plan.runs_near(Rect::at(snap(at)).grown(to_mm(reach) + 1));
    let lines = near.into_iter().filter(|run| run.barrier.style == WallStyle::Wall).map(Line::of);
    let walls = lines.filter(|line| {
        line.distance_to(at) <= reach && is_walled(site, line, line.locate(at).x, 1.0)
    });
    walls.min_by_key(|line| (to_mm(line.distance_to(at)), line.run.key()))
}

/// The window that `marker` asks for, as near to it as the `free` wall allows.
fn marked(setup: &Setup, line: &Line, band: &Band, free: &Spans, marker: &Curve) -> Option<Fitted> {
    let sizes = setup.palette.sizes(PieceKind::Window);
    let (size, span) = match marker.width {
        Some(width) => {
            let size =
                (0..sizes.len()).min_by_key(|&size| to_mm((sizes[size].width - width).abs()))?;
            let least = setup.layout.in_cells(width + 2.0 * JAMB, f64::ceil);
            (size, if width + 2.0 * JAMB <= sizes[size].span { sizes[size].span } else { least })
        }
        None => usual(setup)?,
    };
    let wanted = line.locate(marker.points[0].at).x - span / 2.0;
    let places = free
        .iter()
        .filter(|[from, to]| to - from > span - EXACT)
        .map(|[from, to]| setup.layout.nearest_place(from, wanted).min(to - span).max(from));
    let start = places.min_by_key(|start| to_mm((start - wanted).abs()))?;
    let is_own = |asked: &f64, modelled: f64| (asked - modelled).abs() > 1.0;
    let first = setup.palette.plain(&sizes[size]).next()?;
    ((start - wanted).abs() <= setup.settings.door_reach.max(span)).then(|| Fitted {
        marker: Some(marker.id),
        width: marker.width.filter(|width| is_own(width, sizes[size].width)),
        sill: marker.sill.filter(|sill| is_own(sill, first.hole[0])),
        ..Fitted::window(setup, size, start + span / 2.0, span, band)
    })
}

/// The index and the span of the narrowest window that is a unit long.
fn usual(setup: &Setup) -> Option<(usize, f64)> {
    let sizes = setup.palette.sizes(PieceKind::Window);
    let size = sizes
        .iter()
        .position(|size| size.span > setup.unit - EXACT)
        .or(sizes.len().checked_sub(1))?;
    Some((size, sizes[size].span))
}

/// Bays are counted from the origin, so windows line up between storeys and stay when a corner moves.
fn rhythm(
    site: &Site,
    line: &Line,
    band: &Band,
    (start, free): (f64, &Spans),
    elevation: Option<&Elevation>,
    openings: &mut Vec<Fitted>,
) {
    let (setup, share) = (site.setup, site.setup.settings.windows);
    let is_roofed = |space: &Space| space.has_floor() && !space.sky;
    let Some((size, span)) =
        usual(setup).filter(|_| share > 0.0 && line.run.sides.iter().any(is_roofed))
    else {
        return;
    };
    let from_origin = line.start_from_origin();
    let corner = setup.palette.any(PieceKind::Corner90).map_or(0.0, |corner| corner.span);
    let phase = modulo(setup.layout.bays_start(start + from_origin, corner) + EXACT, setup.unit)
        - EXACT
        - from_origin;
    for [from, to] in free.iter() {
        for bay in -floor((phase - from + EXACT) / span)..floor((to - phase + EXACT) / span) {
            let passed = |bays: i64| floor(bays as f64 * share + 0.5);
            let window = Fitted::window(setup, size, phase + (bay as f64 + 0.5) * span, span, band);
            let looks_out = |along: f64| match elevation {
                Some(run) => run.at(along).looks_out(band, &setup.settings),
                None => !line.run.sides.iter().all(is_roofed),
            };
            if passed(bay + 1) > passed(bay)
                && [-0.4, 0.4].into_iter().all(|end| looks_out(window.along + end * span))
            {
                openings.push(window);
            }
        }
    }
}

/// Warns of each marker in the tile that gets no window.
pub(crate) fn report(site: &Site, out: &mut Builder) {
    let markers =
        site.drawn.curves.in_tile(site.plan.tile).filter(|curve| curve.role == CurveRole::Window);
    let mut fitted = FxHashMap::default();
    for marker in markers {
        let (id, reach) = (marker.id, site.setup.settings.door_reach);
        let is_placed = |line: Line| {
            let fit = || openings(site, &Elevation::of(site, &line.run), out);
            let all = fitted.entry(line.run.key()).or_insert_with(fit);
            all.iter().any(|(_, opening)| opening.marker == Some(id))
        };
        let (code, cause) = match wall_of(site, marker).map(is_placed) {
            Some(true) => continue,
            Some(false) => ("window_does_not_fit", "has no room on its wall, between the corners and the other openings. Move it, or narrow it.".into()),
            None => ("window_without_wall", format!("has no wall within {reach} cm. Move it to one, or raise door_reach.")),
        };
        let warning = site.warning(code, format!("window {id} {cause}"), marker.points[0].at);
        out.chunk.warnings.push(warning.about(Subject::Curve(id)));
    }
}
