//! Settings that leave a whole level impassable or open, whatever is drawn.

use glam::DVec2;

use crate::{
    base::{Subject, Warning},
    kit::PieceKind,
    place::{
        EXACT, PLAYER_HEIGHT, PLAYER_RADIUS, PLAYER_STEP, Placement, Setup,
        pieces::{Variant, offered},
        stairs::{Profile, Risers},
    },
    plan::{Line, Plan},
};

pub(super) const OPEN_WALLS: &str = "walls_left_open";

/// Anything lower than this share of a doorway's height is its sill.
const SILL: f64 = 0.15;
/// A crack of this many centimetres shows.
const CRACK: f64 = 2.0;
/// A corner that is turned by more than this many degrees leaves its walls.
const TURNED: f64 = 5.0;

pub(super) fn find(placement: &Placement, plan: &Plan) -> Vec<Warning> {
    let setup = &*placement.setup;
    let warning = |code, message, (storey, at): (i32, DVec2)| {
        Warning::new(code, message).at(at.extend(setup.settings.floor_height(storey)))
    };
    let first_wall = || {
        let walls = plan.tiles().filter_map(|(tile, plan)| Some((tile, plan.runs.first()?)));
        walls.min_by_key(|(tile, _)| *tile).map(|(tile, run)| (tile.storey, Line::of(run).at(0.0)))
    };
    let mut warnings = Vec::new();
    if let Some(message) = open_walls(setup) {
        warnings.extend(first_wall().map(|place| warning(OPEN_WALLS, message, place)));
    }
    let height = setup.settings.ceiling_height;
    if setup.settings.ceiling && height < PLAYER_HEIGHT {
        let message = format!(
            "the ceiling is {height} cm high, and a player needs {PLAYER_HEIGHT}. Raise ceiling_height."
        );
        warnings.extend(first_wall().map(|place| warning("ceiling_too_low", message, place)));
    }
    let Misfits { doorways, flights, .. } = Misfits::of(setup);
    if !doorways.is_empty() {
        let all = placement
            .settled
            .iter()
            .flat_map(|(tile, openings)| openings.all().map(move |doorway| (tile, doorway)));
        let small = all.filter_map(|(tile, doorway)| {
            let misfit = doorways
                .iter()
                .find(|misfit| (misfit.0, misfit.1) == (doorway.kind, doorway.size))?;
            (doorway.width < 2.0 * PLAYER_RADIUS || misfit.2 < PLAYER_HEIGHT)
                .then_some((tile, doorway, misfit.2))
        });
        warnings.extend(small.min_by_key(|(tile, ..)| *tile).map(|(tile, doorway, height)| {
            let message = format!(
                "doorways are {:.0} cm wide and {height:.0} cm high, and a player needs {} by {PLAYER_HEIGHT}. \
                 They scale with unit and ceiling_height: raise those, or use a kit of this size.",
                doorway.width,
                2.0 * PLAYER_RADIUS
            );
            warning("doorway_too_small", message, (tile.storey, doorway.centre()))
        }));
    }
    let all = placement.flights.iter().flat_map(|(_, settled)| &settled.flights);
    let unfit = all.filter_map(|flight| {
        let step = flights.get(flight.size_of_stairs()?)? * flight.rise;
        (step > PLAYER_STEP || flight.width < 2.0 * PLAYER_RADIUS).then_some((flight, step))
    });
    warnings.extend(unfit.map(|(flight, step)| {
        let cause = match step > PLAYER_STEP {
            true => format!("has steps of {step:.0} cm, and a player climbs {PLAYER_STEP}. Lower storey_height, or use a kit with more steps"),
            false => format!("is {:.0} cm wide, and a player needs {}. Give it a width", flight.width, 2.0 * PLAYER_RADIUS),
        };
        let place = (flight.storey, flight.foot);
        warning("stairs_blocked", format!("the flight of curve {} {cause}.", flight.curve), place).about(Subject::Curve(flight.curve))
    }));
    warnings
}

fn open_walls(setup: &Setup) -> Option<String> {
    let settings = &setup.settings;
    let walls = offered(&setup.palette.variants, PieceKind::Wall);
    // The trim of a wall stands out from the part that seals.
    let depth = walls.map(|wall| wall.bounds.size().y / 2.0).fold(f64::MAX, f64::min).max(CRACK);
    let yaws = [
        ("corner_90_yaw", settings.corner_90_yaw),
        ("corner_270_yaw", settings.corner_270_yaw),
        ("tee_yaw", settings.tee_yaw),
    ];
    // A yaw may be what turns a mesh that only the host has the right way.
    let has_meshes = setup.kit.pieces().iter().all(|piece| piece.mesh.is_some());
    let turned = yaws
        .into_iter()
        .find(|(_, yaw)| has_meshes && (TURNED..360.0 - TURNED).contains(&yaw.abs()));
    if settings.wall_offset.abs() > depth {
        Some(format!(
            "a wall_offset of {} cm moves walls off their corners and floors, which leaves gaps. Keep it within {depth:.0} cm.",
            settings.wall_offset
        ))
    } else if has_meshes && settings.wall_slide.abs() > CRACK {
        Some(format!(
            "a wall_slide of {} cm leaves a gap at one end of each wall. Set it to 0.",
            settings.wall_slide
        ))
    } else {
        turned.map(|(name, yaw)| {
            format!(
                "a {name} of {yaw} turns corners off their walls, which leaves gaps. Set it to 0."
            )
        })
    }
}

/// What the meshes of a level's pieces show, which is worked out once.
pub(crate) struct Misfits {
    /// The kind, the size and the height of the opening of each doorway that is too low or narrow.
    doorways: Vec<(PieceKind, usize, f64)>,
    /// For each size of stairs, its tallest step as a share of its rise.
    flights: Vec<f64>,
    /// How far the kit's posts stand out where a player's body passes them.
    pub post_waist: f64,
}

impl Misfits {
    pub(super) fn of(setup: &Setup) -> &Self {
        setup.misfits.get_or_init(|| Self::measured(setup))
    }

    fn measured(setup: &Setup) -> Self {
        let one_of = |kind, size: usize| {
            &setup.palette.variants
                [setup.palette.sizes(kind)[size].pick(Default::default(), 0) as usize]
        };
        let sizes = |kind| {
            (0..setup.palette.sizes(kind).len()).map(move |size| (kind, size, one_of(kind, size)))
        };
        let doorways = sizes(PieceKind::Doorway).chain(sizes(PieceKind::Gate)).filter_map(
            |(kind, size, doorway)| {
                let top = doorway.bounds.max.z;
                let height = Profile::of(doorway)
                    .heights_over(0.0)
                    .filter(|&z| z > SILL * top)
                    .fold(top, f64::min)
                    + 0.2;
                let is_narrow = doorway.width > 0.0 && doorway.width < 2.0 * PLAYER_RADIUS;
                (is_narrow || top > 0.0 && height < PLAYER_HEIGHT).then_some((kind, size, height))
            },
        );
        let tallest_step = |(.., flight): (_, _, &Variant)| {
            let all = offered(&setup.palette.variants, PieceKind::Stairs);
            let alike = all.filter(|other| (other.span - flight.span).abs() < EXACT);
            alike
                .map(|it| Risers::of_all(setup)[it.index as usize].tallest_step())
                .fold(0.0, f64::max)
        };
        let posts = offered(&setup.palette.variants, PieceKind::Post);
        Self {
            doorways: doorways.collect(),
            flights: sizes(PieceKind::Stairs).map(tallest_step).collect(),
            post_waist: posts.map(waist).fold(0.0, f64::max).min(setup.clearances.post_radius),
        }
    }
}

/// How far from its axis `post` reaches between a player's step and head. It has no bound without a mesh.
fn waist(post: &Variant) -> f64 {
    let Some(mesh) = &post.piece.mesh else { return f64::MAX };
    let placed = |at| post.turn * (at - post.piece.pivot) * post.scale;
    let faces = mesh.triangles().map(|corners| corners.map(placed)).filter(|corners| {
        corners.iter().any(|at| at.z > PLAYER_STEP) && corners.iter().any(|at| at.z < PLAYER_HEIGHT)
    });
    faces.flatten().map(|at| at.truncate().length()).fold(0.0, f64::max)
}
