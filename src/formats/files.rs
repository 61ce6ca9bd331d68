//! Reading files within a size limit, and replacing them so that a failure loses nothing.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{self, Path, PathBuf},
};

use tempfile::TempPath;

use crate::base::{Error, ErrorKind, Result};

/// Reads a whole file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = |cause| io_error("read", path, &cause);
    let too_large =
        || Error::limit(format!("{} is over the limit of {} MiB.", path.display(), limit >> 20));
    if path.is_dir() {
        return Err(failed(io::Error::other("it is a folder. Name the file in it.")));
    }
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limit {
        return Err(too_large());
    }
    // A pipe or a device reports no size, so the limit is held while reading too.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The extension of `path` in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn io_error(verb: &str, path: &Path, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", path.display()))
}

/// Boxed, so that what surrounds the writing is compiled once.
type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Files written beside their targets, none of which is replaced before [`Outputs::commit`].
#[derive(Debug, Default)]
pub struct Outputs {
    staged: Vec<(TempPath, PathBuf)>,
}

impl Outputs {
    /// Writes what will become the file at `path`, making its folder if need be.
    pub fn stage(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.stage_boxed(path, Box::new(write))
    }

    #[inline(never)]
    fn stage_boxed(&mut self, path: &Path, write: Writer) -> Result<()> {
        // Following a link keeps it a link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let is_target = |other: &Path| path::absolute(other).ok() == path::absolute(&target).ok();
        if self
            .staged
            .iter()
            .any(|(_, other)| other.file_name() == target.file_name() && is_target(other))
        {
            let path = path.display();
            return Err(Error::invalid(format!(
                "{path} would be written twice. Give each output its own name."
            )));
        }
        let staged = write_beside(&target, write).map_err(|e| io_error("write", path, &e))?;
        self.staged.push((staged, target));
        Ok(())
    }

    /// Moves each staged file into place in one step, in the order of staging.
    pub fn commit(self) -> Result<()> {
        self.staged.into_iter().try_for_each(|(staged, target)| {
            staged.persist(&target).map_err(|e| io_error("write", &target, &e.error))
        })
    }
}

fn write_beside(target: &Path, write: Writer) -> io::Result<TempPath> {
    let old = fs::metadata(target).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        // Version control marks files that are not checked out in this way.
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref());
    fs::create_dir_all(folder)?;
    let (file, staged) = tempfile::Builder::new()
        .prefix(".lsm-")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    let mut buffered = BufWriter::with_capacity(1 << 16, &file);
    write(&mut buffered)?;
    buffered.flush()?;
    file.sync_all()?;
    Ok(staged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_every_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let (first, second) = (folder.path().join("a"), folder.path().join("b"));
        fs::write(&first, "old").unwrap();
        let mut outputs = Outputs::default();
        outputs.stage(&first, |out| out.write_all(b"new")).unwrap();
        let full = outputs.stage(&second, |_| Err(io::ErrorKind::StorageFull.into()));
        assert_eq!(full.unwrap_err().kind(), ErrorKind::Io);
        drop(outputs);
        assert_eq!(fs::read(&first).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
