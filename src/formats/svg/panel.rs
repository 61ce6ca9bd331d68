//! One storey of the plan.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
};

use glam::{DVec2, DVec3};

use super::{
    Drawing, label,
    markup::{Short, ring, spline},
    symbols::draw_flight,
};
use crate::{
    geometry::{Rect, snap},
    level::{Floor, Snapshot},
    mesh::{Bounds, rectangle},
    model::{Curve, CurveRole, Instance, Role, Symbol},
    place::is_overhead,
};

/// The colours of floors.
pub(super) struct Tints<'level> {
    themes: Vec<&'level str>,
}

impl<'level> Tints<'level> {
    pub const ROOM: &'static str = "#f7eedb";
    pub const CORRIDOR: &'static str = "#dde5ee";
    const THEMES: [&'static str; 6] =
        ["#d6ecdc", "#f6e3b4", "#d3ecf2", "#ecdcf0", "#e5ebc4", "#f3d9c6"];

    pub fn new(snapshot: &'level Snapshot) -> Self {
        let floored = snapshot.curves().into_iter().filter(|curve| curve.has_floor());
        let themes: BTreeSet<_> = floored.filter_map(|curve| curve.theme.as_deref()).collect();
        Self { themes: themes.into_iter().collect() }
    }

    /// The themes that have a colour of their own.
    pub fn themes(&self) -> impl Iterator<Item = (&'level str, &'static str)> {
        self.themes.iter().copied().zip(Self::THEMES)
    }

    fn of(&self, curve: &Curve) -> &'static str {
        let plain = if curve.role == CurveRole::Corridor { Self::CORRIDOR } else { Self::ROOM };
        let themed = self.themes().find(|&(name, _)| Some(name) == curve.theme.as_deref());
        themed.map_or(plain, |(_, tint)| tint)
    }
}

#[derive(Default)]
pub(super) struct Panel<'level> {
    pub storey: i32,
    curves: Vec<&'level Curve>,
    floors: Vec<(&'level Curve, Floor)>,
    instances: Vec<Instance>,
    /// Those of this storey, and those that arrive from the one below.
    flights: Vec<Instance>,
}

impl<'level> Panel<'level> {
    /// A panel for each storey that has a curve, from the lowest.
    pub fn all(snapshot: &'level Snapshot) -> Vec<Self> {
        let (curves, mut panels) = (snapshot.curves(), BTreeMap::new());
        for &curve in &curves {
            let storey = curve.storey;
            panels.entry(storey).or_insert(Self { storey, ..Self::default() }).curves.push(curve);
        }
        for floor in snapshot.floors().into_iter().filter(|floor| !floor.polygons.is_empty()) {
            let index = curves.binary_search_by_key(&floor.curve, |curve| curve.id);
            if let (Some(panel), Ok(index)) = (panels.get_mut(&floor.storey), index) {
                panel.floors.push((curves[index], floor));
            }
        }
        snapshot.instances().for_each(|instance| {
            let storey = instance.id.storey();
            match instance.role.row().symbol {
                Symbol::None => {}
                Symbol::Flight => {
                    let top = snapshot.piece(instance.piece).map(|piece| {
                        instance.standard_frame(piece).transform_point3(DVec3::Z * piece.rise).z
                    });
                    let arrives =
                        top.is_some_and(|top| top > snapshot.floor_height(storey + 1) - 1.0);
                    let ends = panels.range_mut(storey..=storey + i32::from(arrives));
                    ends.for_each(|(_, panel)| panel.flights.push(instance));
                }
                // The upper courses of a tall wall would hide its doors and windows.
                Symbol::Opening | Symbol::Cut if instance.id.slot() > 0 => {}
                Symbol::Outline | Symbol::Opening | Symbol::Cut => {
                    panels.entry(storey).and_modify(|panel| panel.instances.push(instance));
                }
            }
        });
        panels.into_values().collect()
    }

    pub fn bounds(&self) -> Rect {
        let drawn = self.curves.iter().flat_map(|curve| &curve.points).map(|point| point.at);
        let floored = self.floors.iter().flat_map(|(_, floor)| floor.polygons.iter().flatten());
        let placed = self.instances.iter().map(|instance| instance.id.place());
        Rect::around(drawn.chain(floored.flatten().copied()).chain(placed).map(snap))
    }

    pub fn draw(&self, index: usize, drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
        let (Drawing { snapshot, sheet, .. }, storey) = (drawing, self.storey);
        let [height, metres] = [1.0, 100.0].map(|unit| Short(snapshot.floor_height(storey) / unit));
        writeln!(out, r#"<g data-storey="{storey}" data-height="{height}">"#)?;
        let heading = format!(r#"Storey {storey}<tspan class="faint" dx="10">{metres} m</tspan>"#);
        sheet.open_panel(index, &heading, out)?;
        self.draw_floors(drawing, out)?;
        if sheet.shows_lattice(snapshot.unit()) {
            let whole = sheet.whole_panel();
            writeln!(out, r#"<rect {whole} fill="url(#lattice)" pointer-events="none"/>"#)?;
        }
        self.draw_curves(drawing, out)?;
        self.draw_pieces(drawing, out)?;
        writeln!(out, "</g>")?;
        label::draw_all(&self.floors, self.obstacles(drawing), index, sheet, out)?;
        drawing.notes.draw_pins(storey, |point| sheet.locate_within(index, point), out)?;
        writeln!(out, "</g>")
    }

    fn draw_floors(&self, drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, r#"<g fill-rule="evenodd">"#)?;
        for (curve, floor) in &self.floors {
            let rings = floor.polygons.iter().flatten();
            let data: String = rings.map(|points| ring(points.iter().copied())).collect();
            let (id, tint) = (curve.id, drawing.tints.of(curve));
            let reachable = drawing.check.map(|check| check.reachable.binary_search(&id).is_ok());
            write!(out, r#"<path data-curve="{id}""#)?;
            if let Some(elevation) = curve.elevation {
                write!(out, r#" data-elevation="{}""#, Short(elevation))?;
            }
            if let Some(reachable) = reachable {
                write!(out, r#" data-reachable="{reachable}""#)?;
            }
            writeln!(out, r#" fill="{tint}" d="{data}"><title>curve {id}</title></path>"#)?;
            if curve.elevation.is_some() || curve.height.is_some() || curve.sky {
                let pen = drawing.sheet.length(1.2);
                writeln!(out, r#"<path class="step" stroke-width="{pen}" d="{data}"/>"#)?;
            }
            if reachable == Some(false) {
                writeln!(out, r#"<path fill="url(#hatch)" pointer-events="none" d="{data}"/>"#)?;
            }
        }
        writeln!(out, "</g>")
    }

    /// They lie under the walls, so they show only where the level strays from them.
    fn draw_curves(&self, drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
        let [pen, dash] = [0.9, 4.0].map(|pixels| drawing.sheet.length(pixels));
        writeln!(out, r#"<g class="curve" stroke-width="{pen}" stroke-dasharray="{dash}">"#)?;
        for curve in self.curves.iter().filter(|curve| curve.points.len() > 1) {
            writeln!(out, r#"<path d="{}"/>"#, spline(curve))?;
        }
        writeln!(out, "</g>")
    }

    fn draw_pieces(&self, drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
        let with_piece =
            |instance: &Instance| Some((*instance, &**drawing.snapshot.piece(instance.piece)?));
        // In a stairwell, the flight that goes up covers the one that comes from below.
        for from_above in [true, false] {
            let flights =
                self.flights.iter().filter(|each| (each.id.storey() < self.storey) == from_above);
            for flight in flights.filter_map(with_piece) {
                draw_flight(flight, from_above, (1.0 / drawing.sheet.scale).min(8.0), out)?;
            }
        }
        let (overhead, standing): (Vec<_>, Vec<_>) =
            self.instances.iter().partition(|instance| is_overhead(instance.id));
        // What hangs overhead goes first, so that the pointer still finds the furniture under it.
        writeln!(out, r#"<g class="overhead">"#)?;
        for (instance, piece) in overhead.into_iter().filter_map(with_piece) {
            drawing.symbols.draw(&instance, piece, out)?;
        }
        writeln!(out, "</g>")?;
        for symbol in [Symbol::Outline, Symbol::Opening, Symbol::Cut] {
            let instances =
                standing.iter().copied().filter(|instance| instance.role.row().symbol == symbol);
            for (instance, piece) in instances.filter_map(with_piece) {
                drawing.symbols.draw(&instance, piece, out)?;
            }
        }
        Ok(())
    }

    /// The boxes round what a label should not cover: walls, doorways, flights and pins.
    fn obstacles(&self, drawing: &Drawing) -> impl Iterator<Item = [DVec2; 4]> {
        let is_long = |each: &&Instance| matches!(each.role, Role::Wall | Role::Doorway);
        let pieces = self.instances.iter().filter(is_long).chain(&self.flights);
        let boxes = pieces.filter_map(|instance| {
            let Bounds { min, max } = drawing.snapshot.piece(instance.piece)?.bounds;
            let (corners, place) =
                (rectangle(min.truncate(), max.truncate()), instance.transform());
            Some(corners.map(|corner| place.transform_point3(corner.extend(0.0)).truncate()))
        });
        boxes.chain(drawing.notes.pin_boxes(self.storey, drawing.sheet.scale))
    }
}
