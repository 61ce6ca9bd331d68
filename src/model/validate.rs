//! What a cook may take for granted about a curve.

use glam::DVec2;

use super::{Curve, CurveRole, WallStyle};
use crate::base::{Error, Result, limits};

impl Curve {
    pub(crate) fn validate(&self) -> Result<()> {
        self.validate_count()?;
        self.validate_coordinates()?;
        self.validate_keys()?;
        self.validate_ranges()?;
        let invalid = |cause: String| Err(self.fault(Error::invalid, cause));
        match self.width {
            Some(width) if !(width > 0.0 && width <= limits::WIDTH) => {
                let most = limits::WIDTH;
                return invalid(format!(
                    "has a width of {width}. Give one above 0, up to {most} cm."
                ));
            }
            None if self.role == CurveRole::Corridor && !self.closed => {
                return invalid("is a corridor with no width. Give it one, in cm.".into());
            }
            _ => {}
        }
        if !self.holes.is_empty() && !self.is_outline() {
            return invalid("has holes, which only an outline can have.".into());
        }
        if !limits::STOREYS.contains(&self.storey) {
            let (lowest, highest) = limits::STOREYS.into_inner();
            let cause =
                format!("is on storey {}. The limits are {lowest} and {highest}.", self.storey);
            return Err(self.fault(Error::limit, cause));
        }
        Ok(())
    }

    /// Refuses a key that would do nothing on a curve of this role.
    fn validate_keys(&self) -> Result<()> {
        let is = |role| self.role == role;
        let built = (self.has_floor() || is(CurveRole::Wall), "a room, a corridor or a wall");
        let keys = [
            ("an elevation", self.elevation.is_some_and(|cm| cm != 0.0), built),
            ("a height", self.height.is_some(), built),
            ("a style", self.style != WallStyle::Wall, built),
            ("an origin", self.origin.is_some(), built),
            ("sky", self.sky, (self.has_floor(), "a room or a corridor")),
            ("follow_z", !self.foot_heights.is_empty(), (is(CurveRole::Wall), "a wall")),
            ("a sill", self.sill.is_some(), (is(CurveRole::Window), "a window")),
            ("a piece", self.piece.is_some(), (is(CurveRole::Piece), "a piece curve")),
            ("a yaw", self.yaw != 0.0, (is(CurveRole::Piece), "a piece curve")),
        ];
        let (points, heights) = (self.points.len(), self.foot_heights.len());
        let cause = match keys.into_iter().find(|&(_, is_given, (suits, _))| is_given && !suits) {
            Some((key, _, (_, roles))) => format!("has {key}, which only {roles} can have."),
            None if is(CurveRole::Piece) && self.piece.is_none() => {
                "names no piece. Give it the name of one in the kit.".into()
            }
            None if heights != 0 && heights != points => {
                format!("has {points} points and {heights} heights. Give one for each point.")
            }
            None if self.foot_heights.iter().any(|z| z.is_nan()) => {
                "has follow_z, and a point with no height. Give each point as [X, Y, Z].".into()
            }
            None => return Ok(()),
        };
        Err(self.fault(Error::invalid, cause))
    }

    fn validate_ranges(&self) -> Result<()> {
        let around = |most: f64| -most..=most;
        let stray_foot = self.foot_heights.iter().find(|z| !around(limits::ELEVATION).contains(z));
        let ranges = [
            ("an elevation", self.elevation, around(limits::ELEVATION)),
            ("a height", self.height, limits::HEIGHTS),
            ("a point at a height", stray_foot.copied(), around(limits::ELEVATION)),
            ("a sill", self.sill, 0.0..=*limits::HEIGHTS.end()),
            ("a yaw", Some(self.yaw), around(f64::from(i32::MAX))),
            ("an origin with an X", self.origin.map(|at| at.x), around(limits::EXTENT)),
            ("an origin with a Y", self.origin.map(|at| at.y), around(limits::EXTENT)),
        ];
        for (key, value, range) in ranges {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                let (least, most) = range.into_inner();
                let cause = format!("has {key} of {value}. Give one from {least} to {most}.");
                let is_past_limit = value.is_finite() && value.abs() > most;
                let kind = if is_past_limit { Error::limit } else { Error::invalid };
                return Err(self.fault(kind, cause));
            }
        }
        Ok(())
    }

    fn validate_count(&self) -> Result<()> {
        let count = self.points.len();
        let has_tangents = || self.points.iter().any(|p| p.arrive.is_some() || p.leave.is_some());
        let (enough, needs) = match self.role {
            // Two points with tangents enclose a lens.
            _ if self.is_outline() => {
                (count >= 3 || count == 2 && has_tangents(), "an outline needs at least 3")
            }
            CurveRole::Door => (count == 1, "a door marker needs exactly 1"),
            CurveRole::Stairs => (count == 2, "stairs need exactly 2: the foot, then the head"),
            CurveRole::Ramp => (count == 2, "a ramp needs exactly 2: the foot, then the head"),
            CurveRole::Window => (count == 1, "a window marker needs exactly 1"),
            CurveRole::Piece => (count == 1, "a piece needs exactly 1"),
            _ => (count >= 2, "a line needs at least 2"),
        };
        if !enough {
            let noun = if count == 1 { "point" } else { "points" };
            return Err(self.fault(Error::invalid, format!("has {count} {noun}, but {needs}.")));
        }
        if self.point_count() > limits::POINTS {
            let cause = format!("is over the limit of {} points.", limits::POINTS);
            return Err(self.fault(Error::limit, cause));
        }
        Ok(())
    }

    fn validate_coordinates(&self) -> Result<()> {
        let is_bad = |value: &DVec2| !value.abs().cmple(DVec2::splat(limits::EXTENT)).all();
        let in_points = self.points.iter().enumerate().find_map(|(index, point)| {
            let values = [Some(point.at), point.arrive, point.leave];
            values.into_iter().flatten().find(is_bad).map(|bad| (format!("point {index}"), bad))
        });
        let in_holes =
            || self.holes.iter().flatten().copied().find(is_bad).map(|bad| ("a hole".into(), bad));
        match in_points.or_else(in_holes) {
            None => Ok(()),
            Some((place, bad)) if bad.is_finite() => Err(self.fault(
                Error::limit,
                format!(
                    "has ({:?}, {:?}) in {place}, past the limit of {} km from the origin. Move \
                     the level nearer to it.",
                    bad.x,
                    bad.y,
                    limits::EXTENT / 1e5
                ),
            )),
            Some((place, bad)) => Err(self.fault(
                Error::invalid,
                format!(
                    "has ({}, {}) in {place}. Coordinates must be finite numbers.",
                    bad.x, bad.y
                ),
            )),
        }
    }
}
