//! Enums, which cross as numbers because C may pass any value.

use super::status::{Failure, Outcome};

/// The value that `code` stands for, where codes count along `values` from 0.
pub(super) fn decode<T: Copy>(values: &[T], code: u32, name: &str) -> Outcome<T> {
    values.get(code as usize).copied().ok_or_else(|| {
        Failure::invalid(format!("`{name}` is {code}, but the last is {}.", values.len() - 1))
    })
}

/// The inverse of [`decode`].
pub(super) fn encode<T: PartialEq>(values: &[T], value: T) -> u32 {
    values.iter().position(|known| *known == value).expect("every value has a code") as u32
}

/// Stops the build unless each constant of the header has the number of the variant that it names.
macro_rules! same_numbers {
    ($kind:ident: $($code:ident = $variant:ident),+ $(,)?) => {
        const _: () = { $(assert!($code == $kind::$variant as u32);)+ };
    };
}
pub(super) use same_numbers;
