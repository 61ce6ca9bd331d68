//! One cook: the last one's stages, brought up to date.

use std::sync::Arc;

use crate::{
    base::{Error, Job, Order, Params, Result, limits},
    kit::Kit,
    memo::{Key, SharedMap},
    model::{Curve, DressingRule, InstanceId, Override},
    place::{Chunk, Placement, Setup},
    plan::{Layers, Plan},
    settings::{LEVEL_PARAMS, Settings, Stacking},
};

#[derive(Clone, Default)]
pub(super) struct Document {
    pub curves: SharedMap<i64, Arc<Curve>>,
    pub overrides: SharedMap<InstanceId, Arc<Override>>,
    pub rules: Arc<Vec<DressingRule>>,
}

pub(super) struct Cooked {
    pub document: Document,
    pub plan: Plan,
    pub placement: Placement,
    pub instance_count: usize,
}

impl Cooked {
    /// Gives the same result whatever `last` is.
    pub fn new(
        document: Document,
        params: &Params,
        kit: Arc<Kit>,
        last: Option<&Self>,
        job: &Job,
    ) -> Result<Self> {
        job.check()?;
        job.set_progress(0.0);
        if params.table() != LEVEL_PARAMS {
            return Err(Error::invalid(
                "these are not a level's parameters. Start from Level::params().",
            ));
        }
        let settings = Settings::new(params, &kit)?;
        if !document.rules.is_empty() {
            kit.check_names_in(&document.rules)?;
        }
        let mut curves = news(&document.curves, last.map(|last| &last.document.curves));
        let stacking =
            last.and_then(|last| last.stacking_after(&curves, &settings)).unwrap_or_else(|| {
                Stacking::of(&mut document.curves.values().map(Arc::as_ref), &settings)
            });
        let settings = settings.with_stacking(stacking);

        let is_replanned = last.is_some_and(|last| last.plan.settings != settings.plan);
        if is_replanned {
            curves = news(&document.curves, None);
        }
        let last = last.filter(|_| !is_replanned);
        let mut plan = last.map_or_else(|| Plan::new(settings.plan), |last| last.plan.clone());
        let changes = plan.update(&curves, Layers::of(&settings), job)?;
        job.set_progress(0.4);

        let has_same_setup = |setup: &Setup| {
            setup.settings == settings
                && Arc::ptr_eq(&setup.kit, &kit)
                && setup.schemes.given == document.rules
        };
        let (mut placement, changes, curves, last) = match last {
            Some(last) if has_same_setup(&last.placement.setup) => {
                (last.placement.clone(), changes, curves, Some(last))
            }
            Some(_) => (
                Placement::new(Setup::new(settings, kit, document.rules.clone())),
                plan.everything(),
                news(&document.curves, None),
                None,
            ),
            None => (
                Placement::new(Setup::new(settings, kit, document.rules.clone())),
                changes,
                curves,
                None,
            ),
        };
        let overrides = news(&document.overrides, last.map(|last| &last.document.overrides));
        placement.update(&plan, changes, &curves, &document.curves, &overrides, job)?;

        let instance_count = match last {
            Some(last) => last.count_after(&placement),
            None => placement.chunks().map(Chunk::len).sum(),
        };
        if instance_count > limits::INSTANCES {
            let most = limits::INSTANCES;
            return Err(Error::limit(format!(
                "the level has {instance_count} instances, over the limit of {most}. Shrink it, or raise unit."
            )));
        }
        job.set_progress(1.0);
        Ok(Self { document, plan, placement, instance_count })
    }

    /// The number of instances in a `later` placement. This spares a drag a look at every tile.
    fn count_after(&self, later: &Placement) -> usize {
        later.unshared(&self.placement).into_iter().fold(self.instance_count, |count, tile| {
            let [old, new] =
                [&self.placement, later].map(|it| it.chunk(tile).map_or(0, Chunk::len));
            count + new - old
        })
    }

    /// Its stacking, if that still holds. This spares a drag a look at every curve.
    fn stacking_after(
        &self,
        changed: &[(i64, Option<&Arc<Curve>>)],
        settings: &Settings,
    ) -> Option<Stacking> {
        let own = &self.placement.setup.settings;
        let is_same = |&(id, new): &(i64, Option<&Arc<Curve>>)| {
            Stacking::is_same_for(
                self.document.curves.get(id).map(Arc::as_ref),
                new.map(Arc::as_ref),
            )
        };
        (*own == settings.clone().with_stacking(own.stacking) && changed.iter().all(is_same))
            .then_some(own.stacking)
    }
}

/// The entries at which `now` differs from `before`, by rising key, with `None` for what is gone.
fn news<'a, K: Key, V>(
    now: &'a SharedMap<K, Arc<V>>,
    before: Option<&SharedMap<K, Arc<V>>>,
) -> Vec<(K, Option<&'a Arc<V>>)> {
    let mut entries: Vec<_> = match before {
        Some(before) => {
            now.differing(before, Arc::ptr_eq).into_iter().map(|key| (key, now.get(key))).collect()
        }
        None => now.iter().map(|(key, value)| (key, Some(value))).collect(),
    };
    entries.order_by_key(|(key, _)| *key);
    entries
}
