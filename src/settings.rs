//! The level's parameter table, and its values once a kit has filled in the rest.

use crate::{
    base::{Error, Param, Params, Result},
    geometry::{MM_PER_CM, nearest, to_mm},
    kit::{Kit, PieceKind},
    model::{Curve, CurveRole, WallStyle},
};

#[rustfmt::skip]
pub(crate) const LEVEL_PARAMS: &[Param] = &[
    Param::seed()
        .help("Re-rolls variants and props; never the layout."),
    Param::choice("layout", &["grid", "free"])
        .help("grid snaps to the lattice; free follows the curves."),
    Param::length("unit", 200.0, 25.0, 2000.0).following_kit()
        .help("Pitch of the lattice, whose lines pass through the origin. Pieces scale in plan to match."),
    Param::switch("ceiling", true).following_kit()
        .help("Puts a ceiling over every floor. Until set, it is off for a kit with no ceiling."),
    Param::length("ceiling_height", 400.0, 50.0, 5000.0).following_kit()
        .help("Height of the ceiling. Walls, pillars and doorways scale to reach it."),
    Param::length("storey_height", 440.0, 50.0, 10_000.0).following_kit()
        .help("Storey n has its floor at n times this. Until set, it stays 40 cm above ceiling_height."),
    Param::switch("flip_walls", false)
        .help("Turns walls, corners and pillars to face outward."),
    Param::length("wall_offset", 0.0, -200.0, 200.0)
        .help("Moves walls and doorways off their line, towards their front."),
    Param::length("wall_slide", 0.0, -400.0, 400.0)
        .help("Moves walls and doorways along their line, for meshes whose pivot is off centre."),
    Param::number("long_wall_mix", 0.5, 0.0, 1.0)
        .help("Favours the first variant of the longest wall (1) or the others (0). 0.5 keeps the kit's weights."),
    Param::number("short_wall_mix", 0.5, 0.0, 1.0)
        .help("As long_wall_mix, for every shorter wall."),
    Param::number("max_stretch", 0.25, 0.0, 0.9)
        .help("How far a plain wall may be stretched or squeezed to fill a run, as a share of its length."),
    Param::angle("corner_90_yaw")
        .help("Turns each 90° corner piece about its joint."),
    Param::angle("corner_270_yaw")
        .help("Turns each 270° corner piece about its joint."),
    Param::angle("tee_yaw")
        .help("Turns each T piece about its joint."),
    Param::angle("cross_yaw")
        .help("Turns each X piece about its joint."),
    Param::angle("end_cap_yaw")
        .help("Turns each end cap about the end of its wall."),
    Param::switch("pillars", true)
        .help("Puts pillars along the walls."),
    Param::integer("pillar_every", 1, 1, 16)
        .help("How many long walls lie between one pillar and the next."),
    Param::length("pillar_offset", 0.0, -200.0, 400.0)
        .help("Moves pillars off the wall line, into the room."),
    Param::length("pillar_slide", 0.0, -400.0, 400.0)
        .help("Moves pillars along the wall, off the joints."),
    Param::switch("auto_doors", true)
        .help("Puts a door between each pair of adjoining rooms, and wherever a corridor meets a room."),
    Param::length("door_span", 400.0, 0.0, 2000.0)
        .help("A passage no wider than this gets gates across it; 0 gives none."),
    Param::length("gate_spacing", 1200.0, 200.0, 10_000.0)
        .help("Distance between gates along a passage, rounded down to whole units."),
    Param::length("door_reach", 500.0, 0.0, 2000.0)
        .help("How far a door marker may be from its wall."),
    Param::number("prop_density", 0.5, 0.0, 1.0)
        .help("The share of corners with room for a prop that get one."),
    Param::number("prop_mix", 0.0, -1.0, 1.0)
        .help("Favours the kit's smaller props (-1) or its larger ones (1). 0 keeps the kit's weights."),
    Param::length("prop_offset", 0.0, 0.0, 400.0)
        .help("Moves props out of their corner, along its diagonal."),
    Param::length("weld_distance", 30.0, 1.0, 200.0)
        .help("Free layout: walls that are nearer to each other than this become one."),
    Param::length("curve_tolerance", 10.0, 1.0, 100.0)
        .help("Free layout: how far a straight wall may stray from the curve that it follows."),
    Param::switch("railings", false)
        .help("Guards each drop of over 60 cm and each stairwell, and gives flights handrails."),
    Param::number("windows", 0.0, 0.0, 1.0)
        .help("The share of outer wall bays that are windows."),
    Param::switch("exterior", false)
        .help("Adds roofs, parapets, bands between storeys and an outer skin."),
    Param::length("foundation", 0.0, 0.0, 5000.0)
        .help("With exterior, how far the outer skin goes on below the lowest floor."),
    Param::number("dressing", 0.0, 0.0, 1.0)
        .help("How fully the kit's rules furnish the rooms."),
    Param::switch("lights", false)
        .help("Gives each room and corridor lights."),
    Param::switch("floor_tiles", false)
        .help("Free layout: lays the kit's floor and ceiling tiles wherever they fit, and gives slabs their room's theme."),
    Param::switch("wall_sides", false)
        .help("Gives each side of a shared wall the theme of its own room."),
];

/// How a plan follows its curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Grid,
    Free,
}

/// All that a plan depends on besides its curves. Lengths are millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlanSettings {
    pub layout: Layout,
    pub unit_mm: i32,
    pub weld_distance_mm: i32,
    pub curve_tolerance_mm: i32,
    pub ceiling_height_mm: i32,
    /// Whether a space may lie within the height of one on another storey.
    pub is_stacked: bool,
    /// Whether a large slab is cut into parts. Floor tiles could not cross the cuts.
    pub splits_slabs: bool,
    pub doors: DoorNeeds,
}

/// What the free plan must know to leave straight wall for doors. Lengths are millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DoorNeeds {
    /// The straight wall that the kit's usual doorway takes.
    pub usual_wall: i32,
    /// The same for its narrowest, whose jambs are too slim to stand inside posts.
    pub least_wall: i32,
    /// The same for the narrowest that there is, which the cook may have made up.
    pub least_mouth: i32,
    /// What that last doorway itself takes.
    pub narrowest_span: i32,
    /// From the line of a wall to the furthest thing on it.
    pub wall_reach: i32,
    /// The same for the kit's slimmest wall.
    pub plain_reach: i32,
    /// From a marker to its wall.
    pub reach: i32,
    pub are_automatic: bool,
}

impl DoorNeeds {
    pub const NONE: Self = Self {
        usual_wall: 0,
        least_wall: 0,
        least_mouth: 0,
        narrowest_span: 0,
        wall_reach: 0,
        plain_reach: 0,
        reach: 0,
        are_automatic: false,
    };

    /// Whether even the slimmest wall is 80 cm thick, so that two of them shut many a drawn way.
    pub fn has_thick_walls(self) -> bool {
        self.plain_reach >= 400
    }

    /// The ways out of an arch that a player may take, as slopes from straight on, the least first.
    pub fn slants() -> impl Iterator<Item = f64> {
        (1..=25).map(|step| f64::from(step / 2 * (step % 2 * 2 - 1)) / 10.0)
    }

    fn new(params: &Params, kit: &Kit, unit: i32) -> Self {
        let scale = f64::from(unit) / kit.module().unit;
        let offered = kit.pieces().iter().filter(|piece| piece.weight > 0.0);
        let walls = offered
            .clone()
            .filter(|piece| piece.kind == PieceKind::Wall)
            .map(|wall| wall.standard_bounds());
        let reaches = walls.map(|bounds| nearest(bounds.max.y.max(-bounds.min.y) * scale));
        let doorways = offered.filter(|piece| piece.kind == PieceKind::Doorway);
        // The cook makes up a doorway for a kit with none.
        let substitute = (!kit.has(PieceKind::Doorway)).then(|| kit.module().doorway_span());
        let spans =
            doorways.map(|piece| piece.span).chain(substitute).map(|span| nearest(span * scale));
        let Some(narrowest) = spans.clone().min() else { return Self::NONE };
        let usual = spans.clone().filter(|&span| span >= unit).min().or(spans.max());
        let usual_wall = usual.unwrap_or(narrowest);
        let narrowest_span = narrowest.min(nearest(kit.module().doorway_span() * scale));
        Self {
            usual_wall,
            least_wall: usual_wall.min(narrowest + unit / 5),
            least_mouth: usual_wall.min(narrowest_span + unit / 5),
            narrowest_span,
            wall_reach: reaches.clone().max().unwrap_or(0),
            plain_reach: reaches.min().unwrap_or(0),
            reach: to_mm(params.value("door_reach")),
            are_automatic: params.is_on("auto_doors"),
        }
    }
}

/// What the curves of a whole level need of each tile in height. It lets a flat level skip all
/// that looks at other storeys, and its walls skip the search for windows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stacking {
    /// Whether every room and wall has the usual floor, height and style.
    pub is_flat: bool,
    /// How many storeys apart two spaces can be, and still touch.
    pub reach: i32,
    /// The height of the lowest floor, if the level has an exterior.
    pub lowest_floor: f64,
    /// Whether any wall may have a window.
    pub has_windows: bool,
}

impl Stacking {
    const FLAT: Self = Self { is_flat: true, reach: 0, lowest_floor: 0.0, has_windows: false };

    /// Whether two states of a curve count the same towards it.
    pub fn is_same_for(old: Option<&Curve>, new: Option<&Curve>) -> bool {
        let key = |curve: &Curve| {
            let Curve { role, storey, elevation, height, sky, style, .. } = *curve;
            (role, storey, elevation, height, sky, style, curve.foot_heights.is_empty())
        };
        old.map(key) == new.map(key)
    }

    pub fn of(curves: &mut dyn Iterator<Item = &Curve>, settings: &Settings) -> Self {
        let (mut is_flat, mut storeys) = (true, [i32::MAX, i32::MIN]);
        let (mut bottom, mut top, mut lowest_floor) = (0.0_f64, 0.0_f64, f64::MAX);
        let mut has_windows = settings.windows > 0.0;
        for curve in curves {
            has_windows |= curve.role == CurveRole::Window;
            if !curve.has_floor() && curve.role != CurveRole::Wall {
                continue;
            }
            let floor = curve.elevation.unwrap_or(0.0);
            is_flat &= floor == 0.0
                && curve.height.is_none()
                && !curve.sky
                && curve.style == WallStyle::Wall
                && curve.foot_heights.is_empty();
            storeys = [storeys[0].min(curve.storey), storeys[1].max(curve.storey)];
            if curve.has_floor() {
                bottom = bottom.min(floor);
                top = top.max(floor + curve.height.unwrap_or(settings.ceiling_height));
                lowest_floor = lowest_floor.min(settings.floor_height(curve.storey) + floor);
            }
        }
        if is_flat && !settings.exterior || storeys[0] > storeys[1] {
            return Self { has_windows, ..Self::FLAT };
        }
        let reach = ((top - bottom) / settings.storey_height) as i32 + 1;
        Self {
            is_flat,
            has_windows,
            reach: reach.min(storeys[1] - storeys[0]),
            lowest_floor: if settings.exterior { lowest_floor } else { 0.0 },
        }
    }
}

/// The level's parameters by field. Lengths are centimetres.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub plan: PlanSettings,
    pub stacking: Stacking,
    pub seed: u64,
    pub ceiling: bool,
    /// See [`Module::scale`](crate::Module::scale).
    pub kit_scale: f64,
    pub ceiling_height: f64,
    pub storey_height: f64,
    pub flip_walls: bool,
    pub wall_offset: f64,
    pub wall_slide: f64,
    pub long_wall_mix: f64,
    pub short_wall_mix: f64,
    pub max_stretch: f64,
    pub corner_90_yaw: f64,
    pub corner_270_yaw: f64,
    pub tee_yaw: f64,
    pub cross_yaw: f64,
    pub end_cap_yaw: f64,
    pub pillars: bool,
    pub pillar_every: u32,
    pub pillar_offset: f64,
    pub pillar_slide: f64,
    pub auto_doors: bool,
    pub door_span: f64,
    pub gate_spacing: f64,
    pub door_reach: f64,
    pub prop_density: f64,
    pub prop_mix: f64,
    pub prop_offset: f64,
    pub railings: bool,
    pub windows: f64,
    pub exterior: bool,
    pub foundation: f64,
    pub dressing: f64,
    pub lights: bool,
    pub floor_tiles: bool,
    pub wall_sides: bool,
}

impl Settings {
    pub fn new(params: &Params, kit: &Kit) -> Result<Self> {
        let module = kit.module();
        let ceiling_height = params.value_or("ceiling_height", module.wall_height * module.scale);
        let slab_depth = (module.storey_height - module.wall_height) * module.scale;
        let storey_height = params.value_or("storey_height", ceiling_height + slab_depth);
        if storey_height < ceiling_height {
            return Err(Error::invalid(format!(
                "storey_height ({storey_height} cm) is less than ceiling_height ({ceiling_height} \
                 cm), so storeys would overlap. Raise the one or lower the other."
            )));
        }
        let (is_free, unit) =
            (params.is_on("layout"), to_mm(params.value_or("unit", module.unit * module.scale)));
        Ok(Self {
            plan: PlanSettings {
                layout: if is_free { Layout::Free } else { Layout::Grid },
                unit_mm: unit,
                weld_distance_mm: to_mm(params.value("weld_distance")),
                curve_tolerance_mm: to_mm(params.value("curve_tolerance")),
                ceiling_height_mm: to_mm(ceiling_height),
                is_stacked: false,
                splits_slabs: is_free && !params.is_on("floor_tiles"),
                doors: if is_free { DoorNeeds::new(params, kit, unit) } else { DoorNeeds::NONE },
            },
            stacking: Stacking::FLAT,
            seed: params.value("seed") as u64,
            kit_scale: module.scale,
            ceiling: params.value_or("ceiling", f64::from(kit.has(PieceKind::Ceiling))) != 0.0,
            ceiling_height,
            storey_height,
            flip_walls: params.is_on("flip_walls"),
            wall_offset: params.value("wall_offset"),
            wall_slide: params.value("wall_slide"),
            long_wall_mix: params.value("long_wall_mix"),
            short_wall_mix: params.value("short_wall_mix"),
            max_stretch: params.value("max_stretch"),
            corner_90_yaw: params.value("corner_90_yaw"),
            corner_270_yaw: params.value("corner_270_yaw"),
            tee_yaw: params.value("tee_yaw"),
            cross_yaw: params.value("cross_yaw"),
            end_cap_yaw: params.value("end_cap_yaw"),
            pillars: params.is_on("pillars"),
            pillar_every: params.value("pillar_every") as u32,
            pillar_offset: params.value("pillar_offset"),
            pillar_slide: params.value("pillar_slide"),
            auto_doors: params.is_on("auto_doors"),
            door_span: params.value("door_span"),
            gate_spacing: params.value("gate_spacing"),
            door_reach: params.value("door_reach"),
            prop_density: params.value("prop_density"),
            prop_mix: params.value("prop_mix"),
            prop_offset: params.value("prop_offset"),
            railings: params.is_on("railings"),
            windows: params.value("windows"),
            exterior: params.is_on("exterior"),
            foundation: params.value("foundation"),
            dressing: params.value("dressing"),
            lights: params.is_on("lights"),
            floor_tiles: params.is_on("floor_tiles"),
            wall_sides: params.is_on("wall_sides"),
        })
    }

    pub fn with_stacking(mut self, stacking: Stacking) -> Self {
        self.plan.is_stacked = !stacking.is_flat && stacking.reach > 0;
        Self { stacking, ..self }
    }

    /// A height from the plan in centimetres. The plan has `ceiling_height` only to the millimetre.
    #[inline]
    pub fn height(&self, mm: u16) -> f64 {
        match i32::from(mm) {
            mm if mm == self.plan.ceiling_height_mm => self.ceiling_height,
            mm => f64::from(mm) / MM_PER_CM,
        }
    }

    /// From a ceiling of the usual height to the next storey's floor.
    pub fn storey_gap(&self) -> f64 {
        self.storey_height - self.ceiling_height
    }

    pub fn floor_height(&self, storey: i32) -> f64 {
        f64::from(storey) * self.storey_height
    }
}
