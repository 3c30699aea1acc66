//! Where output goes: checked before the work, and replaced in one step after it.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind},
    path::{self, Path, PathBuf},
};

use same_file::Handle;

use crate::{FileKind, draft::Draft};

/// As on Linux.
const MAX_LINKS: usize = 40;

pub enum Destination {
    File(Place),
    /// A pipe, a device or an open descriptor such as `/dev/stdout`: added to, never replaced.
    Stream(File),
}

/// The place of an ordinary file, at the end of any links. It need not exist yet.
pub struct Place {
    path: PathBuf,
    kind: FileKind,
}

impl Destination {
    /// Fails if `path` cannot be written, is one of `inputs`, or holds another kind of file.
    /// Nothing is changed.
    pub fn check(path: &Path, kind: FileKind, inputs: &[PathBuf]) -> io::Result<Self> {
        let existing = metadata(path)?;
        if existing.as_ref().is_some_and(Metadata::is_dir)
            || path.to_string_lossy().ends_with(path::is_separator)
        {
            return Err(io::Error::other("it is a folder; name a file in it"));
        }
        // Opening a pipe only to compare it would end it for its writer.
        let is_it = |input: &PathBuf| {
            input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
        };
        if path.is_file() && inputs.iter().any(is_it) {
            return Err(io::Error::other(
                "it is one of the inputs; choose another name",
            ));
        }
        match end_of_links(path)?.filter(|_| existing.is_none_or(|it| it.is_file())) {
            Some(path) => {
                let place = Place { path, kind };
                place.ensure_replaceable()?;
                place.draft()?;
                Ok(Self::File(place))
            }
            None => Ok(Self::Stream(File::options().append(true).open(path)?)),
        }
    }

    /// Has `fill` write the contents. If it fails, a file stays as it was.
    pub fn write<E: From<io::Error>>(
        &mut self,
        fill: impl FnOnce(&mut File) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Stream(stream) => fill(stream),
            Self::File(place) => {
                let mut draft = place.draft()?;
                fill(&mut draft.file)?;
                let (file, mut name) = draft.finish(&place.path)?;
                place.replace_with(&file, &name)?;
                name.disable_cleanup(true);
                Ok(())
            }
        }
    }

    pub fn is_standard_output(&self) -> bool {
        let Self::Stream(stream) = self else {
            return false;
        };
        let own = stream.try_clone().and_then(Handle::from_file);
        matches!((own, Handle::stdout()), (Ok(own), Ok(stdout)) if own == stdout)
    }
}

impl Place {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives `draft` the permissions of the file that it is to replace.
    pub fn lend_permissions(&self, draft: &File) -> io::Result<()> {
        let Some(old) = metadata(&self.path)? else {
            return Ok(());
        };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Anyone may keep a group that they are in, but only root another's ownership.
            let _ = fchown(draft, None, Some(old.gid()));
            let _ = fchown(draft, Some(old.uid()), None);
        }
        // Some file systems have no permissions to set, and refuse to.
        if draft.metadata()?.permissions() == old.permissions() {
            return Ok(());
        }
        draft.set_permissions(old.permissions())
    }

    /// Puts a finished draft, which lies at `draft_path` in the same folder, in this place.
    pub fn replace_with(&self, draft: &File, draft_path: &Path) -> io::Result<()> {
        // Again, as the work may have taken hours.
        self.ensure_replaceable()?;
        self.lend_permissions(draft)?;
        draft.sync_all()?;
        fs::rename(draft_path, &self.path)?;
        // Makes the new name last too, where a folder can be synced.
        let _ = File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn ensure_replaceable(&self) -> io::Result<()> {
        match metadata(&self.path)? {
            None => Ok(()),
            Some(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Some(_) => {
                // A rename asks only the folder's permission, so the file's is asked here.
                File::options().append(true).open(&self.path)?;
                self.kind.ensure_replaceable(&self.path)
            }
        }
    }

    fn draft(&self) -> io::Result<Draft> {
        let draft = Draft::beside(&self.path)?;
        self.lend_permissions(&draft.file)?;
        Ok(draft)
    }
}

fn metadata(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// None if the links lead through an open descriptor, whose file is the shell's to manage.
fn end_of_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = folder_of(&path);
        if !folder.is_dir() {
            return Err(io::Error::other("its folder does not exist"));
        }
        let holds_descriptors = |it: PathBuf| it.starts_with("/proc") || it.starts_with("/dev/fd");
        if folder.canonicalize().is_ok_and(holds_descriptors) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}
