//! Where the panels go on the sheet. All share one scale and extent, so that storeys line up.

use std::io::{self, Write};

use glam::{DVec2, dvec2};

use super::{
    markup::{Short, frame, pair, place},
    panel::Panel,
};
use crate::geometry::{Point, Rect, to_cm};

/// The panels fill this many pixels, unless that would pass the limits below.
const SCREEN: DVec2 = dvec2(1500.0, 1100.0);
const LEAST_WIDTH: f64 = 900.0;
const SMALLEST_PANEL: f64 = 400.0;
const LARGEST_SCALE: f64 = 0.6;

pub(super) const EDGE: f64 = 40.0;

/// Room for the verdict, above all panels.
const TOP: f64 = 44.0;

/// Room for a panel's coordinates and its heading.
const GUTTER: DVec2 = dvec2(52.0, 62.0);

/// Ground that is shown round the level, in millimetres.
const SURROUND: i32 = 1500;

pub(super) struct Sheet {
    /// Pixels to the centimetre.
    pub scale: f64,
    /// From the sheet's corner to the far corner of the panels, and an edge.
    pub size: DVec2,
    /// The part of the level that each panel shows.
    corner: DVec2,
    extent: DVec2,
    columns: usize,
}

impl Sheet {
    pub fn new(panels: &[Panel]) -> Self {
        let level = panels.iter().map(Panel::bounds).filter(|bounds| !bounds.is_empty());
        let level = level.reduce(Rect::union).unwrap_or(Rect::at(Point::ZERO));
        let shown = level.grown(SURROUND.max((level.max - level.min).max_element() / 40));
        let (corner, extent) = (to_cm(shown.min), to_cm(shown.max - shown.min));
        let grid = |columns: usize| dvec2(columns as f64, panels.len().div_ceil(columns) as f64);
        let fit = |columns| (SCREEN / (grid(columns) * extent)).min_element();
        let columns = (1..=panels.len()).rev().max_by(|&a, &b| fit(a).total_cmp(&fit(b)));
        let columns = columns.unwrap_or(1);
        let scale = fit(columns).max(SMALLEST_PANEL / extent.max_element()).min(LARGEST_SCALE);
        let size = grid(columns) * (extent * scale + GUTTER) + dvec2(1.5 * EDGE, TOP + EDGE / 2.0);
        Self { scale, size: size.with_x(size.x.max(LEAST_WIDTH)).ceil(), corner, extent, columns }
    }

    /// Where `point` of the level is in the panel with this `index`.
    pub fn locate(&self, index: usize, point: DVec2) -> DVec2 {
        let cell = dvec2((index % self.columns) as f64, (index / self.columns) as f64);
        let first = dvec2(EDGE / 2.0, TOP) + GUTTER;
        first + cell * (self.extent * self.scale + GUTTER) + (point - self.corner) * self.scale
    }

    /// As [`Self::locate`], but a point that is out of the panel stops at its edge.
    pub fn locate_within(&self, index: usize, point: DVec2) -> DVec2 {
        self.locate(index, point.clamp(self.corner, self.corner + self.extent))
    }

    /// The length in centimetres of so many `pixels`.
    pub fn length(&self, pixels: f64) -> Short {
        Short(pixels / self.scale)
    }

    /// The least of 1, 2, 5, 10, 20... metres that spans so many `pixels`, in centimetres.
    pub fn round_length(&self, pixels: f64) -> f64 {
        let decades = std::iter::successors(Some(100.0), |decade| Some(decade * 10.0));
        let mut lengths = decades.flat_map(|decade| [1.0, 2.0, 5.0].map(|lead| lead * decade));
        lengths.find(|length| length * self.scale >= pixels).unwrap_or_default()
    }

    pub fn define_patterns(&self, unit: f64, out: &mut dyn Write) -> io::Result<()> {
        let mut tile = |id: &str, side: f64, turn: u32, pixels: f64, data: &str| {
            let (frame, pen) = (frame(DVec2::ZERO, DVec2::splat(side)), self.length(pixels));
            write!(out, r#"<pattern id="{id}" {frame} patternUnits="userSpaceOnUse""#)?;
            write!(out, r#" patternTransform="rotate({turn})">"#)?;
            writeln!(out, r#"<path class="{id}" stroke-width="{pen}" d="{data}"/></pattern>"#)
        };
        tile("lattice", unit, 0, 1.0, &format!("M0 0H{0}V{0}H0Z", Short(unit)))?;
        tile("hatch", 8.0 / self.scale, 45, 4.0, &format!("M0 0V{}", self.length(8.0)))
    }

    /// Draws a panel's ground and coordinates, and opens a group in the level's own frame.
    pub fn open_panel(&self, index: usize, heading: &str, out: &mut dyn Write) -> io::Result<()> {
        let corner = self.locate(index, self.corner);
        writeln!(out, r#"<rect class="panel" {}/>"#, frame(corner, self.extent * self.scale))?;
        let above = place(corner - DVec2::Y * 24.0);
        writeln!(out, r#"<text class="heading" {above}>{heading}</text>"#)?;
        let step = self.round_length(60.0);
        let (first, last) = ((self.corner / step).ceil(), (self.corner + self.extent) / step);
        for (axis, anchor, nudge) in [(0, "middle", dvec2(0.0, -5.0)), (1, "end", dvec2(-5.0, 3.5))]
        {
            for count in first[axis] as i64..=last[axis].floor() as i64 {
                let mut point = self.corner;
                point[axis] = count as f64 * step;
                let (at, value) = (place(self.locate(index, point) + nudge), Short(point[axis]));
                writeln!(out, r#"<text class="tick" text-anchor="{anchor}" {at}>{value}</text>"#)?;
            }
        }
        let (origin, scale) = (pair(self.locate(index, DVec2::ZERO)), self.scale);
        writeln!(out, r#"<g transform="translate({origin}) scale({scale})">"#)
    }

    /// Whether the lines of a lattice are far enough apart to be told from a tint.
    pub fn shows_lattice(&self, unit: f64) -> bool {
        unit * self.scale >= 7.0
    }

    /// The attributes of a `rect` that fills a panel, in the level's own frame.
    pub fn whole_panel(&self) -> impl std::fmt::Display {
        frame(self.corner, self.extent)
    }
}
