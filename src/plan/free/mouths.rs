//! Cuts off the corner of a room where a corridor meets it and has no place for a door.
//!
//! A player is walked along the corridor's side of the wall. The corridor's own walls part that walk
//! into lanes, as at a fork, and each lane needs a door. One that has none gets the chord that
//! changes the room least. Only the edges within three doorways of the lane's own edge, and the walls
//! beside those, have a say.

use glam::DVec2;

use super::{
    Context,
    chords::{Chain, Chords, Stop},
    elbow_room::{STEP, Walls, berth},
    network::{Half, Network},
};
use crate::{
    base::{Order, Result},
    geometry::{
        Index, Rect,
        segment::{Segment, length, order},
    },
    plan::RoomKey,
    settings::DoorNeeds,
};

/// The most stations round one corner.
const FAN: u32 = 8;

/// A place on the wall, and the spot in the corridor before it.
#[derive(Clone, Copy)]
struct Station {
    along: i64,
    spot: DVec2,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Another wall is too near, so a lane ends here.
    Pinched,
    /// The wall itself turns across the spot, and a player goes on along that.
    InCorner,
    Free,
    BeforeDoor,
}

struct Cut {
    /// What it costs, and then its place.
    rank: (i64, [i64; 2]),
    wall: Chain,
    ends: [Stop; 2],
    half: Half,
}

pub(super) fn open(network: Network, needs: DoorNeeds, context: &Context) -> Result<Network> {
    let (mut cuts, mut index) = (Vec::new(), None);
    let halves = network.halves().take_while(|_| needs.are_automatic);
    for half in halves.filter(|&half| is_in_bent_mouth(&network, half, context)) {
        context.job.check()?;
        let index = index.get_or_insert_with(|| network.index());
        Mouth::new(&network, index, half, needs).add_cuts(&mut cuts, context);
    }
    if cuts.is_empty() {
        return Ok(network);
    }
    cuts.order_by_key(|cut| cut.rank);
    let mut chords = Chords::new(&network);
    for Cut { wall, ends, half, .. } in &cuts {
        if chords.claim(wall, *ends) {
            chords.add(&network, wall, *ends, *half);
        }
    }
    chords.laid_into(network, context)
}

/// Whether `half` is a wall with a corridor on its left and a room on its right.
pub(super) fn is_mouth(network: &Network, half: Half, context: &Context) -> bool {
    let [left, right] = [half, half.twin()].map(|half| network.left(half).owner);
    right.is_some()
        && context.owners.space(left).room == RoomKey::CORRIDOR
        && context.owners.space(right).room != RoomKey::CORRIDOR
        && context.owners.barrier(&network.edges[half.edge()]).is_full()
}

fn is_in_bent_mouth(network: &Network, half: Half, context: &Context) -> bool {
    is_mouth(network, half, context)
        && (network.degree(half) == 2 || network.degree(half.twin()) == 2)
}

/// The wall between a corridor and a room, round one of its edges.
struct Mouth<'a> {
    network: &'a Network,
    index: &'a Index,
    half: Half,
    /// The straight wall that the usual doorway takes, which is the scale of every distance here.
    doorway: i64,
    needs: DoorNeeds,
}

impl<'a> Mouth<'a> {
    fn new(network: &'a Network, index: &'a Index, half: Half, needs: DoorNeeds) -> Self {
        Self { network, index, half, doorway: needs.usual_wall.into(), needs }
    }

    /// The wall within reach, with the corridor on its left, counted from the start of the edge.
    fn wall(&self) -> Chain {
        let halves = Chain::halves_round(self.network, self.half, 3 * self.doorway);
        Chain::new(self.network, halves, self.half.edge(), 0)
    }

    /// Adds a cut for each lane that starts on the edge and has no door.
    fn add_cuts(&self, cuts: &mut Vec<Cut>, context: &Context) {
        let (wall, segment) = (self.wall(), self.network.segment(self.half));
        let (whole, reach) = (length(segment), 3 * self.doorway);
        // A lane that needs a cut is at a bend, so the middle of a long edge is of no interest.
        let ranges = if whole > 2 * reach { vec![[0, 0], [whole; 2]] } else { vec![[0, whole]] };
        for [first, last] in ranges {
            let ends = [first, last].map(|along| wall.stop_near(along, 0).point);
            let rect = Rect::around(ends).grown(reach as i32);
            let walls = Walls::round(rect, ends[0], self.network, self.index, self.needs, context);
            let stations = stations(&wall, &walls, [first - reach, last + reach]);
            // A short mouth may be pinched all over by its own bend, and is then one lane.
            let span = wall.junctions[wall.halves.len()].along - wall.junctions[0].along;
            let is_shut = span <= reach
                && stations.iter().all(|it| matches!(it.state, State::Pinched | State::InCorner));
            let whole_mouth = is_shut.then_some(&stations[..]);
            for lane in lanes(&stations).filter(|_| !is_shut).chain(whole_mouth) {
                let free: Vec<&Station> =
                    lane.iter().filter(|it| is_shut || it.state == State::Free).collect();
                let is_served = lane.iter().any(|station| station.state == State::BeforeDoor);
                let [Some(start), Some(end)] = [free.first(), free.last()] else { continue };
                let is_own = (0..=whole).contains(&start.along)
                    && (first - reach / 2..=last).contains(&start.along);
                if is_own && !is_served && end.along - start.along < 2 * self.doorway {
                    let chord = self.best_chord(&wall, &walls, &stations, free[free.len() / 2]);
                    cuts.extend(chord.map(|(cost, ends)| Cut {
                        rank: (cost, ends.map(|end| order(end.point))),
                        wall: self.wall(),
                        ends,
                        half: self.half,
                    }));
                }
            }
        }
    }

    /// The cost and the ends of the chord that gives a door to the lane whose middle is `lane`.
    fn best_chord(
        &self,
        wall: &Chain,
        walls: &Walls,
        stations: &[Station],
        lane: &Station,
    ) -> Option<(i64, [Stop; 2])> {
        let (reach, scrap) = (2 * self.doorway, self.doorway / 6);
        let mut stops: Vec<(Stop, i64)> = wall.junctions.iter().map(|&stop| (stop, 0)).collect();
        for along in (-16..=16).map(|step| lane.along + step * reach / 16) {
            let is_inside =
                |[from, to]: &[Stop; 2]| (from.along + scrap..to.along - scrap).contains(&along);
            // An end between two junctions adds a joint.
            let is_roomy = wall.junctions.array_windows().any(is_inside);
            stops.extend(is_roomy.then(|| (wall.stop_near(along, 0), self.doorway / 8)));
        }
        stops.retain(|(stop, _)| (stop.along - lane.along).abs() <= reach);
        let (mut chords, shortest) = (Vec::new(), berth(self.needs).into());
        for &(start, first_cost) in stops.iter().filter(|stop| stop.0.along <= lane.along) {
            for &(end, second_cost) in stops.iter().filter(|stop| stop.0.along >= lane.along) {
                let span = length([start.point, end.point]);
                let is_fit = |stray: &i64| *stray <= self.doorway && span >= shortest;
                // A wall that is too short for the usual doorway makes for a mean door.
                let cost = first_cost + second_cost + (self.doorway - span).max(0) + span / 8;
                let stray = wall.stray([start, end]).filter(is_fit);
                chords.extend(stray.map(|stray| (stray + cost, [start, end])));
            }
        }
        chords.order_by_key(|(cost, [start, end])| (*cost, start.along, end.along));
        // A doorway of the kit's is better than an arch.
        [false, true].into_iter().find_map(|is_arch| {
            chords.iter().copied().find(|&(_, ends)| {
                self.serves(wall, walls, (ends, is_arch), stations, lane)
                    && wall.has_room(self.network, self.index, ends)
            })
        })
    }

    /// Whether the chord between `ends` has a door for `lane`, and leaves one to each lane that has one.
    fn serves(
        &self,
        wall: &Chain,
        walls: &Walls,
        (ends, is_arch): ([Stop; 2], bool),
        stations: &[Station],
        lane: &Station,
    ) -> bool {
        let walls = walls.with_chord(self.network, wall, ends);
        let chord = ends.map(|end| end.point);
        let doors: Vec<DVec2> = match is_arch {
            true => walls.before_arch(chord).into_iter().collect(),
            false => walls.doors(chord).collect(),
        };
        let is_led_in =
            |station: &Station| doors.iter().any(|&door| walls.has_way(station.spot, door));
        let margin = i64::from(self.needs.least_mouth) / 2 + STEP;
        let is_spared = |station: &&Station| {
            !(ends[0].along - margin..=ends[1].along + margin).contains(&station.along)
        };
        (is_led_in(lane) || lane.state != State::Free && !doors.is_empty())
            && lanes(stations).all(|other| {
                let mut served = other.iter().filter(|it| it.state == State::BeforeDoor).peekable();
                served.peek().is_none() || served.any(|it| is_spared(&it) || is_led_in(it))
            })
    }
}

fn lanes(stations: &[Station]) -> impl Iterator<Item = &[Station]> {
    stations.split(|station| station.state == State::Pinched).filter(|lane| !lane.is_empty())
}

/// Those of `wall` between two distances along it, in order.
fn stations(wall: &Chain, walls: &Walls, [first, last]: [i64; 2]) -> Vec<Station> {
    let is_own = |other: Segment| {
        wall.junctions
            .array_windows()
            .any(|[a, b]| other.contains(&a.point) && other.contains(&b.point))
    };
    let state = |spot: DVec2| {
        walls.crowding(spot).fold(State::Free, |state, other| {
            if state != State::Pinched && is_own(other) { State::InCorner } else { State::Pinched }
        })
    };
    let (mut stations, mut last_aside) = (Vec::new(), None::<DVec2>);
    for [from, to] in wall.junctions.array_windows() {
        let segment = [from.point, to.point];
        let (start, aside) = (walls.local(from.point), walls.aside(segment));
        let round = last_aside.replace(aside).filter(|before| before.perp_dot(aside) < 0.0);
        if let Some(before) = round.filter(|_| (first..=last).contains(&from.along)) {
            let count = ((before.distance(aside) / STEP as f64) as u32).min(FAN);
            for step in 1..=count {
                let way = before.lerp(aside, f64::from(step) / f64::from(count + 1));
                let spot = start + way.normalize_or_zero() * aside.length();
                stations.push(Station { along: from.along, spot, state: state(spot) });
            }
        }
        let (whole, way) = (to.along - from.along, -aside.perp().normalize());
        let [least, most] = walls.between_joints(segment);
        // One station is in the middle of where a door may be, however short that is.
        let phase = least.midpoint(most).rem_euclid(STEP);
        let skipped = (first - from.along).max(0) / STEP;
        let alongs = (skipped..).map(|step| phase + step * STEP);
        for along in alongs.take_while(|&along| along <= whole.min(last - from.along)) {
            let spot = start + way * along as f64 + aside;
            let has_door =
                (least..=most).contains(&along) && walls.before_door(segment, along).is_some();
            let state = if has_door { State::BeforeDoor } else { state(spot) };
            stations.push(Station { along: from.along + along, spot, state });
        }
    }
    stations
}
