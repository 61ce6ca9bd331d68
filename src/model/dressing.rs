//! Rules that say where a piece of dressing goes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, limits, suggest};

/// The kinds of place that a room offers to dressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Socket {
    /// On the floor in a corner, with its back to one of the walls.
    Corner,
    /// On the floor, with its back to a wall.
    Wall,
    /// Hanging on a wall.
    OnWall,
    /// On the floor away from the walls, in rows that follow the room.
    Middle,
    /// Hanging from the ceiling, in rows that follow the room.
    Ceiling,
    /// End to end along a wall, as a pipe runs.
    WallRun,
    /// End to end under the ceiling, as a beam or a cable tray runs.
    CeilingRun,
    /// On top of another piece of dressing.
    OnPiece,
}

/// The spaces that a rule serves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scope {
    /// Rooms and corridors.
    #[default]
    Anywhere,
    /// Rooms alone.
    Rooms,
    /// Corridors alone.
    Corridors,
}

/// Says where a piece goes, and what goes with it. A piece's front is +Y in its standard frame.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DressingRule {
    /// The name of any piece of the kit.
    pub piece: String,
    /// Where it goes.
    pub place: Socket,
    /// The theme that it serves; with none, all. See also [`Self::PLAIN`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    /// The spaces that it serves.
    #[serde(rename = "in", default)]
    pub scope: Scope,
    /// The usual distance between neighbours; with none, one that suits the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<f64>,
    /// Its share of a place that several rules want. At 0 the rule is off.
    #[serde(default = "one")]
    pub weight: f64,
    /// The floor that stays free in front of it, or all round it in the middle of a room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clearance: Option<f64>,
    /// On a wall, the height of its middle above the floor, or if negative below the ceiling. On a
    /// ceiling, how far below it hangs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// How many stand side by side, where there is room for them all.
    #[serde(default = "single")]
    pub row: u32,
    /// The piece that it stands on, if its place is [`Socket::OnPiece`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<String>,
    /// The rest of its group, such as a table's chairs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<Companion>,
}

/// A piece that comes with the piece of a [`DressingRule`].
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Companion {
    /// The name of any piece of the kit.
    pub piece: String,
    /// From the middle of the foot of the rule's piece, in that piece's standard frame.
    #[serde(default)]
    pub offset: DVec3,
    /// Its turn in that frame.
    #[serde(default)]
    pub yaw: f64,
    /// The most that it turns at random, either way.
    #[serde(default)]
    pub jitter: f64,
    /// How often it is there, from 0 to 1.
    #[serde(default = "one")]
    pub chance: f64,
    /// Whether `offset` starts at the top of the rule's piece.
    #[serde(default)]
    pub on_top: bool,
}

fn one() -> f64 {
    1.0
}

fn single() -> u32 {
    1
}

impl DressingRule {
    /// As a rule's theme: the spaces that have no theme, or one that no rule of its list names.
    pub const PLAIN: &str = "plain";

    /// A rule for every space, with the usual spacing and clearance.
    pub fn new(piece: impl Into<String>, place: Socket) -> Self {
        Self {
            piece: piece.into(),
            place,
            theme: None,
            scope: Scope::Anywhere,
            spacing: None,
            weight: 1.0,
            clearance: None,
            height: None,
            row: 1,
            on: None,
            with: Vec::new(),
        }
    }

    /// Checks the numbers of `rules`, and that there are not too many.
    pub(crate) fn check_all(rules: &[Self]) -> Result<()> {
        if rules.len() > limits::RULES {
            let (count, most) = (rules.len(), limits::RULES);
            return Err(Error::limit(format!("{count} rules are over the limit of {most}.")));
        }
        let mut spacings = Vec::new();
        for pair in rules.iter().map(|rule| (rule.place, rule.spacing)) {
            spacings.extend((!spacings.contains(&pair)).then_some(pair));
        }
        if spacings.len() > limits::RULE_SPACINGS {
            return Err(Error::limit(format!(
                "the rules have {} different pairs of a place and a spacing, over the limit of {}. \
                 Give more of them the same spacing.",
                spacings.len(),
                limits::RULE_SPACINGS
            )));
        }
        Self::check_each(rules, &Self::check)
    }

    /// Checks that `rules` name no piece but `known`.
    pub(crate) fn check_names(rules: &[Self], known: &[&str]) -> Result<()> {
        Self::check_each(rules, &|rule| {
            let companions = rule.with.iter().map(|companion| &companion.piece);
            let mut names = [&rule.piece].into_iter().chain(&rule.on).chain(companions);
            match names.find(|name| !known.contains(&name.as_str())) {
                Some(name) => Err(suggest::unknown("piece", name, known.iter().copied())),
                None => Ok(()),
            }
        })
    }

    fn check_each(rules: &[Self], check: &dyn Fn(&Self) -> Result<()>) -> Result<()> {
        rules.iter().zip(1..).try_for_each(|(rule, number): (_, usize)| {
            check(rule).map_err(|error| error.within(format_args!("rule {number}")))
        })
    }

    fn check(&self) -> Result<()> {
        let in_range = limits::in_range;
        self.spacing.map_or(Ok(()), |spacing| in_range("spacing", spacing, 10.0..=100_000.0))?;
        self.clearance.map_or(Ok(()), |free| in_range("clearance", free, 0.0..=500.0))?;
        self.height.map_or(Ok(()), |height| in_range("height", height, -5000.0..=5000.0))?;
        in_range("weight", self.weight, 0.0..=1e6)?;
        let most = limits::GROUP;
        for (what, count) in [("row", self.row as usize), ("group", self.with.len() + 1)] {
            if count > most {
                let cause = format!("its {what} is over the limit of {most} pieces.");
                return Err(Error::limit(cause));
            }
        }
        in_range("row", self.row.into(), 1.0..=most as f64)?;
        for Companion { offset, yaw, jitter, chance, .. } in &self.with {
            offset.to_array().iter().try_for_each(|&by| in_range("offset", by, -500.0..=500.0))?;
            in_range("yaw", *yaw, -720.0..=720.0)?;
            in_range("jitter", *jitter, 0.0..=180.0)?;
            in_range("chance", *chance, 0.0..=1.0)?;
        }
        match (self.place == Socket::OnPiece, self.on.is_some()) {
            (true, false) => Err(Error::invalid("its place is on_piece, so \"on\" must name one.")),
            (false, true) => Err(Error::invalid("it has \"on\", so its place must be on_piece.")),
            _ => Ok(()),
        }
    }
}

impl Companion {
    /// A piece that is always there, at `offset`.
    pub fn new(piece: impl Into<String>, offset: DVec3) -> Self {
        Self { piece: piece.into(), offset, yaw: 0.0, jitter: 0.0, chance: 1.0, on_top: false }
    }
}
