//! A file that is being written beside the one that it is to replace.

use std::{ffi::OsString, fs::File, io, path::Path};

use tempfile::{Builder, NamedTempFile, TempPath};

use crate::destination::folder_of;

/// Where the system allows it, it has no name until it is finished, so a kill leaves nothing.
/// Elsewhere a kill leaves `NAME.XXXXXX.part`, in plain sight.
pub(crate) struct Draft {
    pub file: File,
    name: Option<TempPath>,
}

impl Draft {
    pub fn beside(target: &Path) -> io::Result<Self> {
        if let Ok(file) = unnamed::create(folder_of(target)) {
            return Ok(Self { file, name: None });
        }
        // Made by hand for the usual permissions: a temporary file's are its owner's alone.
        let (file, name) = part_of(target, |path| File::create_new(path))?.into_parts();
        Ok(Self {
            file,
            name: Some(name),
        })
    }

    /// The finished file, and a name for it that is removed when it is dropped.
    pub fn finish(self, target: &Path) -> io::Result<(File, TempPath)> {
        // The slow part, done while a kill still leaves nothing.
        self.file.sync_all()?;
        let name = match self.name {
            Some(name) => name,
            None => part_of(target, |path| unnamed::link(&self.file, path))?.into_temp_path(),
        };
        Ok((self.file, name))
    }
}

fn part_of<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    // Cut, as the target's own name may be as long as a name can be.
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let prefix = OsString::from(format!("{}.", &name[..name.floor_char_boundary(100)]));
    (Builder::new().prefix(&prefix).suffix(".part")).make_in(folder_of(target), make)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = open(folder, flags, Mode::from(0o666))?.into();
        // Without `/proc` it could never be given a name.
        Path::new(&address(&file)).metadata()?;
        Ok(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(
            CWD,
            address(file),
            CWD,
            path,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }

    fn address(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
