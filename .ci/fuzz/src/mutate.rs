//! Mutations that keep JSON well formed, since most changes of a byte stop at the syntax check.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};
use serde_json::Value;

#[rustfmt::skip]
const AWKWARD_NUMBERS: [&str; 32] = [
    "0", "-0.0", "1", "-1", "2", "3", "4", "7", "0.5", "0.01", "1e-9", "1e-40", "5e-324", "90", "180",
    "254", "-255", "2000", "65535", "65536", "1e5", "1.6e7", "-1.6e7", "16777216", "1e10",
    "2147483647", "-2147483648", "4294967295", "9223372036854775807", "18446744073709551615",
    "3e38", "-1e308",
];

/// Mutates the first `size` bytes of `data`, and gives their new size.
pub fn input(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut random = Random::seed_from_u64(seed.into());
    let text = crate::split(&data[..size]).0;
    let root = random.random_ratio(2, 3).then(|| serde_json::from_slice(text).ok()).flatten();
    if let Some(mut root) = root {
        change(&mut root, &mut random);
        let changed = [root.to_string().as_bytes(), &data[text.len()..size]].concat();
        if changed.len() <= most {
            data[..changed.len()].copy_from_slice(&changed);
            return changed.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(data, size, most)
}

fn change(root: &mut Value, random: &mut Random) {
    let total = count(root);
    let other = nth(root, random.random_range(0..total)).clone();
    let value = nth(root, random.random_range(0..total));
    match (random.random_range(0..8), value) {
        (0..4, value @ Value::Number(_)) => {
            *value =
                AWKWARD_NUMBERS[random.random_range(0..AWKWARD_NUMBERS.len())].parse().unwrap();
        }
        (4..6, value @ Value::Number(_)) => {
            let step = [1, 10, 100, 200][random.random_range(0..4)] * random.random_range(-3..=3);
            *value = value.as_i64().map_or(other, |whole| whole.saturating_add(step).into());
        }
        (0..7, Value::Bool(flag)) => *flag ^= true,
        (0..3, Value::Array(items)) if !items.is_empty() => {
            items.remove(random.random_range(0..items.len()));
        }
        (3..7, Value::Array(items)) if !items.is_empty() => {
            let copy = items[random.random_range(0..items.len())].clone();
            items.insert(random.random_range(0..=items.len()), copy);
        }
        (0..4, Value::Object(members)) if !members.is_empty() => {
            let key = members.keys().nth(random.random_range(0..members.len())).cloned();
            members.remove(&key.unwrap());
        }
        (4..7, Value::Object(members)) => {
            members.extend(other.as_object().cloned().unwrap_or_default());
        }
        (_, value) => *value = other,
    }
}

fn count(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Object(members) => members.values().map(count).sum(),
        _ => 0,
    }
}

/// Counts depth first, from `value` itself.
fn nth(value: &mut Value, index: usize) -> &mut Value {
    let Some(mut index) = index.checked_sub(1) else { return value };
    let children: Vec<_> = match value {
        Value::Object(members) => members.values_mut().collect(),
        list => list.as_array_mut().into_iter().flatten().collect(),
    };
    for child in children {
        match index.checked_sub(count(child)) {
            Some(left) => index = left,
            None => return nth(child, index),
        }
    }
    unreachable!("the index is below the count")
}
