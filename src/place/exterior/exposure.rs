//! The heights at which one side of a stretch is open to the air, and the skin that they take.

use crate::{
    geometry::Spans,
    kit::PieceKind,
    place::{
        EXACT, Setup,
        heights::{Air, DECK, Fabric, Stretch},
        site::Site,
    },
    plan::Barrier,
};

/// The least depth of a foundation, which hides the edge of the floor.
const FOOTING: f64 = 25.0;

#[derive(Default)]
pub(super) struct Exposure {
    pub heights: Spans,
    /// From the ceiling of the room behind to the top of its roof, unless another stands on that.
    roof: Option<[f64; 2]>,
    has_parapet: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Facade,
    Band,
    Ledge,
    Parapet,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Skin {
    pub part: Part,
    pub heights: [f64; 2],
}

impl Exposure {
    pub fn of(stretch: &Stretch, side: usize, site: &Site) -> Self {
        let settings = &site.setup.settings;
        let (near, behind) = (stretch.own[side], &stretch.others[1 - side]);
        let Some(room) = stretch.own[1 - side].filter(|room| !(room.is_sky() && near.is_some()))
        else {
            return Self::default();
        };
        let has_course =
            stretch.bands.iter().any(|band| band.fabric == Fabric::Wall && band.tier == 0);
        let top = if room.is_sky() && !has_course { room.floor } else { room.top(settings) };
        let carries = |air: &Air| {
            air.is_below(&room) && !air.is_sky() && air.top(settings) > room.floor - EXACT
        };
        let bottom = match near {
            Some(yard) => yard.floor,
            None if behind.iter().any(|air| air.hosts(&room, settings)) => room.floor,
            None if behind.iter().any(carries) => room.floor,
            None if room.is_grounded(settings) => {
                let lowest = settings.stacking.lowest_floor - settings.floor_height(site.storey());
                lowest - settings.foundation.max(FOOTING)
            }
            None => room.floor - DECK,
        };
        let mut heights = Spans::of([bottom, top]);
        if !has_course {
            heights.remove([room.floor, room.ceiling.min(top)]);
        }
        stretch
            .bands
            .iter()
            .filter(|band| band.fabric == Fabric::Glass)
            .for_each(|band| heights.remove(band.heights()));
        near.iter()
            .filter(|air| !air.is_sky())
            .for_each(|air| heights.remove([f64::MIN, air.top(settings)]));
        for air in &stretch.others[side] {
            heights.remove([
                air.floor - DECK,
                if air.is_sky() { air.floor } else { air.top(settings) },
            ]);
        }
        for guest in stretch.guests(&room, settings) {
            heights.remove([guest.floor, guest.top(settings)]);
        }
        for air in behind.iter().filter(|air| {
            air.is_below(&room) && air.lining.is_some() && !air.hosts(&room, settings)
        }) {
            heights.remove([f64::MIN, air.top(settings)]);
        }

        let is_over =
            |air: &&Air| air.floor - DECK < top + EXACT && air.top(settings) > top + EXACT;
        let mut over = behind.iter().filter(is_over);
        let is_exposed = heights.around([top - 1.0, top]).is_some() && top > room.floor;
        let is_walled_on = stretch.walling().around([top, top + 1.0]).is_some();
        Self {
            roof: (is_exposed
                && !over
                    .clone()
                    .any(|air| air.lining.is_some_and(Barrier::is_full) || air.is_below(&room)))
            .then_some([room.ceiling, top]),
            has_parapet: is_exposed && !room.is_sky() && !is_walled_on && over.next().is_none(),
            heights,
        }
    }

    /// With its parapet.
    pub fn whole(&self, setup: &Setup) -> Spans {
        let mut heights = self.heights.clone();
        self.parapet(setup).into_iter().for_each(|parapet| heights.add(parapet));
        heights
    }

    fn parapet(&self, setup: &Setup) -> Option<[f64; 2]> {
        let [_, top] = self.roof.filter(|_| self.has_parapet)?;
        Some([top, top + setup.palette.usual_height(PieceKind::Parapet)])
    }

    /// A facade goes over each course of the wall, so that their openings meet. Bands end the rest.
    pub fn skins(&self, stretch: &Stretch, setup: &Setup, mut each: impl FnMut(Skin)) {
        let mut rest = self.heights.clone();
        let mut add = |part, heights: [f64; 2]| {
            if heights[1] - heights[0] > EXACT {
                each(Skin { part, heights });
            }
        };
        for band in stretch.bands.iter().filter(|band| band.is_course()) {
            if rest.around(band.heights()).is_some() {
                rest.remove(band.heights());
                add(Part::Facade, band.heights());
            }
        }
        let band = setup.palette.usual_height(PieceKind::Band);
        for [bottom, top] in rest.iter() {
            let joint = if top - bottom < 2.5 * band { bottom } else { top - band };
            add(Part::Facade, [bottom, joint]);
            add(Part::Band, [joint, top]);
        }
        self.roof.into_iter().for_each(|roof| add(Part::Ledge, roof));
        self.parapet(setup).into_iter().for_each(|parapet| add(Part::Parapet, parapet));
    }
}
