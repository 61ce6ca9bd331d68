//! Joins the islands of all tiles, and names the floors that are cut off from those they touch.

use std::cmp::Reverse;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::{
    advice::Advice,
    contacts::Contact,
    gaps::{self, Group},
    straits::Strait,
    survey::{Landing, Survey},
};
use crate::{
    base::{Sets, Subject, Warning},
    geometry::{Point, segment::order},
    memo::{Stage, Tile},
    place::Setup,
    plan::Plan,
};

/// A floor is entered once so many square centimetres of its standing room are reached, or this
/// share of it. Less may be no more than the threshold of a blocked door.
const ENTERED: i64 = 20_000;
const ENTERED_SHARE: [i64; 2] = [3, 5];
/// The standing room in a doorway that leads nowhere is less than this.
const THRESHOLD: i64 = 5000;

/// The standing room that one curve has in one network: all that can be walked from some place.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub curve: i64,
    network: usize,
    size: i64,
    pub spot: Point,
}

struct Walk<'a> {
    advice: Advice<'a>,
    /// By curve. A part of no size stands for floor with no place to stand.
    parts: Vec<Part>,
    contacts: Vec<Contact>,
    /// Each with the networks on its two sides, which differ.
    straits: Vec<(Strait, [usize; 2])>,
    /// How many islands there are, and so more than the number of any network.
    islands: usize,
}

/// `known` are the warnings that have been given already.
pub(super) fn find(
    surveys: &Stage<Survey>,
    setup: &Setup,
    plan: &Plan,
    known: &[Warning],
) -> Vec<Warning> {
    let mut tiles: Vec<(Tile, &Survey)> =
        surveys.iter().map(|(tile, survey)| (tile, &**survey)).collect();
    tiles.sort_unstable_by_key(|(tile, _)| *tile);
    let mut firsts = FxHashMap::default();
    let mut islands = 0;
    for &(tile, survey) in &tiles {
        firsts.insert(tile, (islands, survey));
        islands += survey.islands as usize;
    }
    let mut walk = Walk {
        advice: Advice { setup, plan },
        parts: Vec::new(),
        contacts: Vec::new(),
        straits: Vec::new(),
        islands,
    };
    let (mut sets, mut landings, mut middles) =
        (Sets::new(islands + 1), Vec::new(), FxHashMap::default());
    for &(tile, survey) in &tiles {
        let first = firsts[&tile].0;
        let island = |own: Option<u32>| own.map_or(islands, |own| first + own as usize);
        for (side, step) in [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y].into_iter().enumerate()
        {
            for shore in &survey.shores[side] {
                let own = first + shore.island as usize;
                match firsts.get(&Tile::new(tile.storey, tile.index() + step)) {
                    Some(_) if side < 2 => break,
                    Some(&(first, beyond)) => {
                        let met = beyond.shores[side - 2]
                            .iter()
                            .filter(|other| other.start < shore.end && shore.start < other.end);
                        met.for_each(|other| sets.join(own, first + other.island as usize));
                    }
                    // A tile with no wall near is the open middle of a large floor.
                    None => {
                        sets.join(own, *middles.entry(shore.curve).or_insert(own));
                        let spot = setup.tiling.rect(tile).centre();
                        walk.parts.push(Part {
                            curve: shore.curve,
                            network: own,
                            size: ENTERED,
                            spot,
                        });
                    }
                }
            }
        }
        let parts = survey.shares.iter();
        walk.parts.extend(parts.map(|share| Part {
            curve: share.curve,
            network: island(share.island),
            size: share.size,
            spot: share.spot,
        }));
        landings.extend(
            survey.landings.iter().map(|landing| (*landing, tile.storey, island(landing.island))),
        );
        walk.contacts.extend_from_slice(&survey.contacts);
        let straits = survey.straits.iter();
        walk.straits.extend(straits.map(|it| (*it, it.islands.map(|own| island(Some(own))))));
    }
    let mut warnings = walk.climb(landings, &mut sets);
    warnings.retain(|warning| {
        known.iter().all(|other| other.subject != warning.subject || other.code == "stairs_length")
    });

    walk.straits.retain_mut(|(_, sides)| {
        *sides = sides.map(|island| sets.find(island));
        sides[0] != sides[1]
    });
    walk.parts.iter_mut().for_each(|part| part.network = sets.find(part.network));
    walk.parts.sort_unstable_by_key(|part| {
        (part.curve, part.network, Reverse(part.size), order(part.spot))
    });
    walk.parts.dedup_by(|next, kept| {
        let is_same = (next.curve, next.network) == (kept.curve, kept.network);
        kept.size += if is_same { next.size } else { 0 };
        is_same
    });
    warnings.extend(walk.judge(known));
    warnings
}

impl Walk<'_> {
    /// Joins the two ends of each flight, or says which has no room. Each landing comes with its
    /// storey and its island.
    fn climb(&self, mut landings: Vec<(Landing, i32, usize)>, sets: &mut Sets) -> Vec<Warning> {
        landings.sort_by_key(|(landing, ..)| (landing.flight, landing.is_head));
        let mut warnings = Vec::new();
        for flight in landings.chunk_by(|a, b| a.0.flight == b.0.flight) {
            let mut ends = flight.chunk_by(|a, b| a.0.is_head == b.0.is_head);
            if let Some(&[(landing, storey, _), ..]) =
                ends.find(|end| end.iter().all(|(landing, ..)| landing.island.is_none()))
            {
                let (id, end) = (landing.flight, if landing.is_head { "head" } else { "foot" });
                let message = format!(
                    "the flight of curve {id} leaves no room to stand at its {end}. Move it a metre further from what is there."
                );
                warnings.push(self.advice.warning(
                    "stairs_blocked",
                    message,
                    id,
                    landing.at,
                    storey,
                ));
                continue;
            }
            let islands: Vec<usize> = flight
                .iter()
                .filter(|found| found.0.island.is_some())
                .map(|found| found.2)
                .collect();
            islands.iter().for_each(|&island| sets.join(islands[0], island));
        }
        warnings
    }

    /// One warning for each network that is cut off from the largest that it is drawn to join.
    fn judge(&self, known: &[Warning]) -> Vec<Warning> {
        let floors: Vec<&[Part]> = self.parts.chunk_by(|a, b| a.curve == b.curve).collect();
        let number = |curve: i64| floors.binary_search_by_key(&curve, |parts| parts[0].curve).ok();
        let home = |floor: usize| {
            floors[floor].iter().max_by_key(|part| part.size).copied().unwrap_or(floors[floor][0])
        };
        let (mut sizes, mut drawn) = (vec![0; self.islands + 1], Sets::new(self.islands + 1));
        self.parts.iter().for_each(|part| sizes[part.network] += part.size);
        let (mut contacts, mut gaps) = (Vec::<(Contact, [usize; 2])>::new(), Vec::new());
        for contact in &self.contacts {
            if let [Some(first), Some(second)] = contact.curves.map(number)
                && home(first).size > 0
                && home(second).size > 0
            {
                let networks = [first, second].map(|floor| home(floor).network);
                if contact.gap.is_some() {
                    gaps.push((*contact, networks));
                } else {
                    drawn.join(networks[0], networks[1]);
                    contacts.push((*contact, [first, second]));
                }
            }
        }
        // The parts of one curve were drawn as one floor, whatever now lies between them.
        for (floor, parts) in floors.iter().enumerate() {
            let standing = parts.iter().filter(|part| part.size > 0);
            standing.for_each(|part| drawn.join(home(floor).network, part.network));
        }
        let mut mains: Vec<usize> = (0..=self.islands).collect();
        for network in 0..self.islands {
            let main = &mut mains[drawn.find(network)];
            *main = if sizes[network] > sizes[*main] { network } else { *main };
        }

        let (mut warnings, mut cut_off) = (Vec::new(), FxHashMap::<usize, Vec<usize>>::default());
        let mut is_reached = vec![false; floors.len()];
        for (floor, parts) in floors.iter().enumerate() {
            let (home, whole) = (home(floor), parts.iter().map(|part| part.size).sum::<i64>());
            let (main, least) = (
                mains[drawn.find(home.network)],
                ENTERED.min(whole * ENTERED_SHARE[0] / ENTERED_SHARE[1]),
            );
            is_reached[floor] = home.network == main
                || parts.iter().any(|part| part.network == main && part.size >= least);
            if whole == 0 {
                let is_known =
                    known.iter().any(|other| other.subject == Some(Subject::Curve(home.curve)));
                warnings.extend((!is_known).then(|| self.advice.too_narrow(home)).flatten());
            } else if !is_reached[floor] {
                cut_off.entry(home.network).or_default().push(floor);
            }
        }
        // The likeliest way in is the longest contact with a floor that is reached.
        contacts.sort_by_key(|(contact, floors)| {
            (
                !floors.iter().any(|&floor| is_reached[floor]),
                Reverse(contact.length),
                contact.curves,
                order(contact.at),
            )
        });
        for (contact, both) in contacts {
            let lost = |&side: &usize| {
                !is_reached[both[side]] && cut_off.contains_key(&home(both[side]).network)
            };
            // Where the lost floor has a door into the other, what cuts it off lies further on.
            let leads_on = |&side: &usize| {
                let is_beyond = |part: &Part| {
                    part.network == home(both[side]).network && part.size >= THRESHOLD
                };
                floors[both[1 - side]].iter().any(is_beyond)
            };
            let is_apart = home(both[0]).network != home(both[1]).network
                || both.iter().any(|&floor| is_reached[floor]);
            if let Some(side) =
                [1, 0].into_iter().find(lost).filter(|side| is_apart && !leads_on(side))
            {
                let behind = cut_off.remove(&home(both[side]).network).unwrap_or_default();
                warnings.push(self.advice.not_joined(&contact, side, behind.len() - 1));
            }
        }
        // The rest are joined to a floor that is itself in parts.
        for (network, lost) in cut_off {
            let is_split = |part: &&Part| {
                part.network == network && number(part.curve).is_some_and(|floor| is_reached[floor])
            };
            let straits = self.straits.iter().filter(|(_, sides)| sides.contains(&network));
            // A way to a mere speck of floor would lead nowhere.
            let straits = straits.filter(|(_, sides)| {
                sides.iter().all(|&it| sizes[it] >= THRESHOLD || it == network)
            });
            let narrowest = straits.min_by_key(|(strait, sides)| {
                let leads_out = sides.contains(&mains[drawn.find(network)]);
                (!leads_out, strait.gap.unwrap_or(i64::MAX), order(strait.at))
            });
            let (lost, more) = (home(lost[0]), lost.len() - 1);
            warnings.push(match narrowest {
                Some((mouth @ Strait { gap: None, .. }, _)) => {
                    self.advice.behind_a_mouth(lost, mouth, more)
                }
                Some((strait, _)) => {
                    let split = Part { curve: strait.curve, network, size: 0, spot: strait.at };
                    self.advice.behind_a_split(lost, Some(split), more)
                }
                None => self.advice.behind_a_split(
                    lost,
                    self.parts.iter().find(is_split).copied(),
                    more,
                ),
            });
        }
        if !gaps.is_empty() {
            let mut groups = vec![Group::default(); self.islands + 1];
            for (floor, parts) in floors.iter().enumerate() {
                let group = &mut groups[drawn.find(home(floor).network)];
                group.floors.push(self.advice.storey(parts[0].curve));
                group.size += parts.iter().map(|part| part.size).sum::<i64>();
            }
            gaps.iter_mut().for_each(|(_, sides)| *sides = sides.map(|it| drawn.find(it)));
            let apart = gaps::to_close(gaps, &groups).into_iter();
            warnings
                .extend(apart.map(|(gap, side, more)| self.advice.not_joined(&gap, side, more)));
        }
        warnings
    }
}
