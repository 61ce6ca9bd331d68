//! A map whose copies share what they have not changed.

use std::{cmp::Ordering, sync::Arc};

const SHARD_BITS: u32 = 8;
/// The number of groups, and of shards in each.
const FAN: usize = 1 << (SHARD_BITS / 2);

pub(crate) trait Key: Copy + Ord {
    /// Differs for each key, and is the same on every platform.
    fn bits(self) -> u64;

    /// Keys that are read together should share this, and so a shard, which then stays in the cache.
    #[inline]
    fn neighbourhood(self) -> u64 {
        self.bits()
    }
}

impl Key for i64 {
    fn bits(self) -> u64 {
        self as u64
    }
}

impl Key for crate::model::InstanceId {
    fn bits(self) -> u64 {
        self.0
    }
}

/// In the order of the bits of its keys.
type Shard<K, V> = Arc<Vec<(K, V)>>;

/// Shards are shared in groups, since counting the users of each would be much of a small cook.
type Group<K, V> = Arc<[Option<Shard<K, V>>; FAN]>;

/// Iterates in an order that depends on its keys alone, not on how they got there.
#[derive(Clone)]
pub(crate) struct SharedMap<K, V> {
    groups: [Option<Group<K, V>>; FAN],
    len: usize,
}

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        Self { groups: Default::default(), len: 0 }
    }
}

#[inline]
fn shard_of(key: impl Key) -> usize {
    (key.neighbourhood().wrapping_mul(crate::base::hash::SPREAD) >> (64 - SHARD_BITS)) as usize
}

#[inline]
fn search<K: Key, V>(shard: &[(K, V)], key: K) -> Result<usize, usize> {
    shard.binary_search_by_key(&key.bits(), |(other, _)| other.bits())
}

impl<K: Key, V: Clone> SharedMap<K, V> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn shard(&self, index: usize) -> &[(K, V)] {
        let group = self.groups[index / FAN].as_deref();
        group.and_then(|shards| shards[index % FAN].as_deref()).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        let shard = self.shard(shard_of(key));
        search(shard, key).ok().map(|index| &shard[index].1)
    }

    /// Inserts, replaces or, given `None`, removes.
    pub fn set(&mut self, key: K, value: Option<V>) {
        let place = search(self.shard(shard_of(key)), key);
        if place.is_err() && value.is_none() {
            return;
        }
        let group = Arc::make_mut(self.groups[shard_of(key) / FAN].get_or_insert_default());
        let shard = Arc::make_mut(group[shard_of(key) % FAN].get_or_insert_default());
        self.len -= shard.len();
        match (place, value) {
            (Ok(index), Some(value)) => shard[index].1 = value,
            (Ok(index), None) => drop(shard.remove(index)),
            (Err(index), Some(value)) => shard.insert(index, (key, value)),
            (Err(_), None) => {}
        }
        self.len += shard.len();
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> + Clone {
        let shards = self.groups.iter().flatten().flat_map(|group| group.iter().flatten());
        shards.flat_map(|shard| shard.iter()).map(|(key, value)| (*key, value))
    }

    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// The keys whose values here and in `other` are not the `same`. Shared shards cost nothing.
    pub fn differing(&self, other: &Self, same: impl Fn(&V, &V) -> bool) -> Vec<K> {
        let mut keys = Vec::new();
        let address = |map: &Self, group: usize| map.groups[group].as_ref().map(Arc::as_ptr);
        let groups = (0..FAN).filter(|&group| address(self, group) != address(other, group));
        for index in groups.flat_map(|group| group * FAN..(group + 1) * FAN) {
            let (mut ours, mut theirs) = (self.shard(index), other.shard(index));
            if std::ptr::eq(ours, theirs) {
                continue;
            }
            while let ([(key, value), our_rest @ ..], [(other_key, other), their_rest @ ..]) =
                (ours, theirs)
            {
                let order = key.bits().cmp(&other_key.bits());
                if order != Ordering::Equal || !same(value, other) {
                    keys.push(if order.is_le() { *key } else { *other_key });
                }
                ours = if order.is_le() { our_rest } else { ours };
                theirs = if order.is_ge() { their_rest } else { theirs };
            }
            keys.extend(ours.iter().chain(theirs).map(|(key, _)| *key));
        }
        keys
    }
}

impl<K: Key, V: PartialEq> SharedMap<K, Arc<V>> {
    /// A map of `values` that shares those which `old` has too, or a value whose key is repeated.
    pub fn sharing(old: &Self, mut values: Vec<V>, key_of: impl Fn(&V) -> K) -> Result<Self, V> {
        values.sort_by_key(&key_of);
        let mut map = Self::default();
        for value in values {
            let key = key_of(&value);
            if map.get(key).is_some() {
                return Err(value);
            }
            map.set(
                key,
                Some(
                    old.get(key)
                        .filter(|old| ***old == value)
                        .cloned()
                        .unwrap_or_else(|| Arc::new(value)),
                ),
            );
        }
        Ok(map)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_its_values_and_knows_what_differs() {
        let mut map = SharedMap::default();
        (0..2000).for_each(|key: i64| map.set(key, Some(key)));
        let copy = map.clone();
        for (key, value) in [(5, Some(0)), (6, Some(6)), (7, None), (-1, Some(1)), (-2, None)] {
            map.set(key, value);
        }
        let mut differing = map.differing(&copy, i64::eq);
        differing.sort_unstable();
        assert_eq!(differing, [-1, 5, 7]);
        assert_eq!(
            (copy.get(5), map.get(5), map.get(7), map.len()),
            (Some(&5), Some(&0), None, 2000)
        );
    }
}
