//! The words in a mesh's name, which settle what its geometry leaves open.

#[derive(Clone)]
pub(super) struct Name {
    text: String,
    words: Vec<String>,
}

impl Name {
    /// Splits at anything but a letter, and where a capital follows a small letter.
    pub fn new(text: &str) -> Self {
        let mut spaced = String::new();
        let mut after_small = false;
        for letter in text.chars() {
            if letter.is_uppercase() && after_small {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase());
            after_small = letter.is_lowercase();
        }
        let words = spaced.split(|letter: char| !letter.is_alphabetic());
        let words = words.map(|word| word.trim_end_matches('s').to_owned()).collect();
        Self { text: text.into(), words }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it has any of `words`, or the plural of one.
    pub fn says(&self, words: &[&str]) -> bool {
        self.words.iter().any(|word| words.contains(&word.as_str()))
    }
}
