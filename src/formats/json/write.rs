//! JSON text for all but long lists, where the speed of `serde_json`'s own buffer matters.

use std::io::{self, Write};

use serde::Serialize;

pub(crate) fn compact(value: &impl Serialize) -> serde_json::Result<String> {
    let mut text = Text::default();
    serde_json::to_writer(&mut text, value)?;
    Ok(text.into_string())
}

pub(crate) fn indented(value: &impl Serialize) -> serde_json::Result<String> {
    let mut text = Text::default();
    serde_json::to_writer_pretty(&mut text, value)?;
    Ok(text.into_string())
}

/// A buffer whose growing is not inlined at each comma and bracket of each type.
#[derive(Default)]
struct Text(Vec<u8>);

impl Text {
    #[inline(never)]
    fn append(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn into_string(self) -> String {
        String::from_utf8(self.0).expect("`serde_json` writes UTF-8")
    }
}

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes);
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.append(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
