//! Asking the sites whom some text means.

use copychess_games::{FetchError, FidePlayer, Handle, Profile, Site, fide_id_in};

use super::Services;
use crate::{Error, ErrorKind, Result, jobs::Job};

#[derive(Default)]
pub(crate) struct Listed {
    pub accounts: Vec<Profile>,
    pub fide: Vec<FidePlayer>,
    pub problems: Vec<Error>,
    pub needs_contact: bool,
}

impl Services {
    /// A site that fails costs none of the other answers.
    pub(crate) fn look_up(&self, job: &Job, typed: &str) -> Result<Listed> {
        let mut listed = Listed::default();
        match job.wait_for(self.session.sites().fide_players(typed))? {
            Ok(players) => listed.fide = players,
            Err(error) => listed.problems.push(error.into()),
        }
        for site in [Site::Lichess, Site::ChessCom] {
            // A link names its own site.
            let handle = Handle::parse(typed, site).ok().filter(|it| it.site == site);
            let has_failed = site == Site::Lichess && !listed.problems.is_empty();
            let Some(handle) = handle.filter(|_| fide_id_in(typed).is_none() && !has_failed) else {
                continue;
            };
            let profile = match self.sites_for(site) {
                Err(error) if error.kind == ErrorKind::ContactNeeded => {
                    listed.needs_contact = true;
                    continue;
                }
                sites => job.wait_for(sites?.profile(&handle))?,
            };
            match profile {
                Ok(profile) => listed.accounts.push(profile),
                Err(FetchError::UnknownUser(_)) => {}
                Err(error) => listed.problems.push(error.into()),
            }
        }
        Ok(listed)
    }
}
