use std::io;

/// Why a file could not be used, as the end of a sentence. The system's own words are for developers.
pub fn plain_cause(error: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match error.kind() {
        NotFound => "it is not there",
        PermissionDenied => "CopyChess is not allowed to use it",
        ReadOnlyFilesystem => "its disk cannot be written to",
        StorageFull | QuotaExceeded => "the disk is full",
        IsADirectory => "it is a folder",
        NotADirectory | AlreadyExists => "another file is in the way",
        InvalidFilename => "its name is too long, or not allowed",
        FileTooLarge => "it is too large for its disk",
        ResourceBusy | ExecutableFileBusy => "another program is using it",
        InvalidData | UnexpectedEof => "it is damaged or cut short",
        _ => "the system could not use it",
    }
}
