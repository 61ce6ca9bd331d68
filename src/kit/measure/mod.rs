//! Drafts a kit from loose meshes, by their size, their shape and their names.
//!
//! A wall and a floor that fit together are chosen first, and give the kit's dimensions. Each other
//! mesh is then held against those, since "tall" and "thin" mean nothing until the walls are known.

mod colour;
mod family;
mod front_view;
mod furniture;
mod junction;
mod leaf;
mod leftover;
mod low_wall;
mod names;
mod panel;
mod portrait;
mod relief;
mod rules;
mod shape;
mod stairs;
mod standing;
mod survey;
mod tile;
mod trim;
mod vocabulary;
mod weights;
mod window;

use std::sync::Arc;

pub use family::{Choice, Confidence};
use glam::DVec3;
pub(crate) use leaf::leaf_parts;
pub(crate) use names::{detail_level, finer_levels};
pub(crate) use portrait::{PORTRAIT_SIDE, Painter};
pub(crate) use rules::draft_rules;
pub(super) use shape::Body;
pub(crate) use survey::Given;

use self::{colour::Swatches, names::Name, survey::Survey};
use super::{
    FloorScheme, Module, Piece, PieceKind, SLAB_DEPTH,
    validate::{REACH, check_mesh},
};
use crate::{base::Order, mesh::Mesh, model::Role};

/// A mesh that may become a piece.
pub(crate) struct Candidate {
    pub name: String,
    pub mesh: Arc<Mesh>,
    /// What the artist says that it is.
    pub kind: Option<PieceKind>,
    /// The candidate that this is the leaf of, if one file held both.
    pub frame: Option<usize>,
}

/// A piece, or why its mesh is of no use.
pub(crate) type Finding = Result<Drafted, String>;

pub(crate) struct Drafted {
    pub piece: Piece,
    /// Why it has no weight, or what else to look at.
    pub note: Option<String>,
}

pub(crate) struct Draft {
    pub module: Module,
    /// One for each candidate.
    pub findings: Vec<Finding>,
    /// The wall and the floor that lead it, if it has them.
    pub choices: Vec<Choice>,
}

/// What one rule makes of a shape, if the shape is of its family at all.
type Reading = Option<Finding>;

pub(crate) fn measure(candidates: &[Candidate], given: Given) -> Draft {
    let mut shapes = shapes_of(candidates);
    let chosen = family::choose(&shapes, &given);
    for (index, choice) in chosen.iter().flatten() {
        if let Ok(shape) = &mut shapes[*index] {
            shape.fixed_kind = Some(choice.kind);
        }
    }
    let leads = chosen.each_ref().map(|lead| lead.as_ref().map(|(index, _)| *index));

    // The rules know the size of a person, so they see a miniature as a level will show it.
    let scale = given.scale.unwrap_or_else(|| {
        let [wall, floor] = leads.map(|lead| shapes[lead?].as_ref().ok());
        survey::scale(&Vec::from_iter(shapes.iter().flatten()), wall, floor)
    });
    shapes.iter_mut().flatten().for_each(|shape| *shape = shape.scaled(scale));
    let [unit, wall_height] = [given.unit, given.wall_height].map(|length| Some(length? * scale));
    let [wall, floor] = leads.map(|lead| shapes[lead?].as_ref().ok());
    let readable = Vec::from_iter(shapes.iter().flatten());
    let survey = Survey::new(&readable, wall, floor, Given { unit, wall_height, ..given });
    let read = |shape: &Result<Body, String>| identify(shape.as_ref()?, &survey);
    let mut findings: Vec<Finding> = shapes.iter().map(read).collect();
    leaf::hang_leaves(candidates, &shapes, &survey, &mut findings);

    let mut used: Vec<_> = (findings.iter_mut().zip(&shapes))
        .filter_map(|(finding, shape)| Some((finding.as_mut().ok()?, shape.as_ref().ok()?)))
        .collect();
    tile::settle(&mut used);
    panel::settle(&mut used);
    standing::clear_wall_tops(&mut used, &survey, 0.1 * scale);
    let mut module = module(&used, [wall, floor], &survey);
    weights::weigh(&mut used, [wall, floor], &survey, &module);

    let as_modelled = |length: &mut f64| *length = tidy(*length / scale);
    [&mut module.unit, &mut module.wall_height, &mut module.storey_height]
        .into_iter()
        .for_each(as_modelled);
    for (finding, candidate) in findings.iter_mut().zip(candidates) {
        let Ok(Drafted { piece, .. }) = finding else { continue };
        let Piece { pivot, span, width, rise, height, sill, lintel, .. } = piece;
        let lengths = [span, width, rise, height, sill, lintel];
        lengths.into_iter().chain(pivot.as_mut()).for_each(as_modelled);
        *piece = piece.clone().with_mesh(candidate.mesh.clone());
    }
    let choices = chosen.into_iter().flatten().map(|(_, choice)| choice).collect();
    Draft { module: Module { scale, ..module }, findings, choices }
}

fn shapes_of(candidates: &[Candidate]) -> Vec<Result<Body, String>> {
    let texts: Vec<&str> = candidates.iter().map(|candidate| candidate.name.as_str()).collect();
    let (mut palette, names) = (Swatches::default(), Name::of_pack(texts.iter().copied()));
    let shape = |((candidate, name), finer): ((&Candidate, Name), Option<usize>)| match finer {
        Some(finer) if candidate.kind.is_none() => Err(lower_detail(texts[finer])),
        _ => shape_of(candidate, name, &mut palette),
    };
    candidates.iter().zip(names).zip(finer_levels(&texts)).map(shape).collect()
}

/// The reason for leaving out a coarser copy of the mesh `finer`.
pub(crate) fn lower_detail(finer: &str) -> String {
    format!("it is a lower level of detail of {finer}.")
}

fn shape_of(candidate: &Candidate, name: Name, palette: &mut Swatches) -> Result<Body, String> {
    check_mesh(&candidate.mesh).map_err(|error| error.to_string())?;
    let shape = Body::new(candidate, name, palette);
    match shape.size().max_element() {
        _ if shape.facets.is_empty() => Err("it has no triangles.".into()),
        size if !(5.0..REACH / 20.0).contains(&size) => Err(format!(
            "it is {size:.1} cm across, so it was probably exported at the wrong scale."
        )),
        _ => Ok(shape),
    }
}

fn identify(shape: &Body, survey: &Survey) -> Finding {
    let Some(kind) = shape.fixed_kind else { return guess(shape, survey) };
    let reading = match kind.role() {
        Role::Floor | Role::Ceiling => tile::read(shape, survey),
        _ if kind == PieceKind::Roof => tile::read(shape, survey),
        Role::Stairs => stairs::read(shape, survey),
        _ if matches!(kind, PieceKind::HalfWall | PieceKind::Railing) => {
            low_wall::read(shape, survey)
        }
        _ if matches!(kind, PieceKind::Post | PieceKind::Quoin) => {
            Some(Ok(standing::centred(shape, kind)))
        }
        Role::Wall | Role::Doorway | Role::Window | Role::Cladding | Role::Roof => {
            panel::read(shape, survey)
        }
        _ if matches!(kind, PieceKind::Straight | PieceKind::EndCap) => panel::read(shape, survey),
        Role::Corner => junction::read(shape, survey),
        Role::Dressing => Some(Ok(furniture::dressing(shape))),
        _ => Some(Ok(standing::centred(shape, kind))),
    };
    let mut drafted = reading.and_then(Result::ok).unwrap_or_else(|| by_bounds(shape, kind));
    drafted.piece.kind = kind;
    Ok(drafted)
}

fn guess(shape: &Body, survey: &Survey) -> Finding {
    let rules =
        [tile::read, stairs::read, junction::read, panel::read, low_wall::read, standing::read];
    let is_piece = !shape.is_furniture() && !leftover::is_place(shape, survey);
    let reading = rules.iter().filter(|_| is_piece).find_map(|rule| rule(shape, survey));
    // Where walls are named, a mesh that is not must be a flawless piece, or a figure would pass.
    let is_nameless =
        survey.names_walls && !shape.name.is_structure() && !shape.name.says(vocabulary::JOINT);
    let is_doubtful = |finding: &Finding| {
        finding.as_ref().is_ok_and(|Drafted { piece, note }| match piece.kind {
            PieceKind::EndCap | PieceKind::Filler => true,
            PieceKind::Wall => note.is_some(),
            PieceKind::Doorway => piece.width > 0.75 * piece.span,
            _ => false,
        })
    };
    let reading = reading.filter(|finding| !(is_nameless && is_doubtful(finding)));
    (reading.or_else(|| leftover::reason(shape, survey).map(Err)))
        .unwrap_or_else(|| furniture::read(shape, survey))
}

/// The best that can be done for a mesh that does not look like the kind that it was given.
fn by_bounds(shape: &Body, kind: PieceKind) -> Drafted {
    let (mut drafted, size) = (standing::centred(shape, kind), shape.size().max(DVec3::ONE));
    let piece = &mut drafted.piece;
    match kind.role() {
        Role::Stairs => (piece.span, piece.width, piece.rise) = size.into(),
        Role::Corner => piece.span = size.x / 2.0,
        Role::Floor => piece.pivot.z = shape.bounds.max.z,
        _ => {}
    }
    drafted.noting(format!("it is not shaped like a {}, so check its values.", kind.name()))
}

fn module(
    used: &[(&mut Drafted, &Body)],
    [wall, floor]: [Option<&Body>; 2],
    survey: &Survey,
) -> Module {
    let of_kind = |kind| used.iter().filter(move |(drafted, _)| drafted.piece.kind == kind);
    let colour = |name, shape: Option<&Body>| shape.map(|shape| colour::flat_material(name, shape));
    let ceiling =
        of_kind(PieceKind::Ceiling).map(|used| used.1).min_by_key(|shape| shape.facets.len());
    let height = survey.wall_height;
    // Without a ceiling to make room for, walls stand on each other.
    let usual = height + ceiling.map_or(0.0, |_| SLAB_DEPTH);
    let rises = of_kind(PieceKind::Stairs).map(|(drafted, _)| tidy(drafted.piece.rise));
    let full_flights = rises.filter(|rise| (height..=height * 1.35).contains(rise));
    Module {
        storey_height: full_flights.min_by(f64::total_cmp).unwrap_or(usual),
        floors: if survey.on_vertices { FloorScheme::Vertices } else { FloorScheme::Cells },
        floor_material: colour("floor", floor),
        ceiling_material: colour("ceiling", ceiling),
        wall_material: colour("wall", wall),
        ..Module::new(survey.unit, height)
    }
}

/// To the millimetre, which hides the noise of single precision and of exporters.
fn tidy(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

/// The value with the most weight within `slack` of it. The larger value wins a tie.
fn most_voted(votes: impl IntoIterator<Item = (f64, f64)>, slack: f64) -> Option<f64> {
    let mut votes: Vec<(f64, f64)> = votes.into_iter().collect();
    votes.order_by(|a, b| a.0.total_cmp(&b.0));
    let around = |value: f64| {
        let start = votes.partition_point(|vote| vote.0 < value - slack);
        &votes[start..votes.partition_point(|vote| vote.0 <= value + slack)]
    };
    let supported = votes.iter().map(|vote| (vote.0, around(vote.0).iter().map(|v| v.1).sum()));
    let (winner, _) = supported.max_by(|a: &(f64, f64), b| a.1.total_cmp(&b.1))?;
    median(around(winner).iter().map(|vote| vote.0))
}

impl Drafted {
    fn noting(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }
}

impl From<Piece> for Drafted {
    fn from(piece: Piece) -> Self {
        Self { piece, note: None }
    }
}
