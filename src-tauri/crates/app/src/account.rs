//! A signed-in account, put together from its parts. Each part uses only those listed before it.

use crate::{
    Result, Session,
    analysis::Analysis,
    drills::Drills,
    jobs::{Jobs, Queue, kind},
    library::{Import, Library},
    listening::{FetchSpeechModel, Listening},
    opponents::Opponents,
    people::{Download, People},
    play::Play,
    prepare::Prepare,
    reference::{Change, ReferenceGames},
    repertoires::Repertoires,
    reports::{Analyse, Reports, ReviewOwn},
    rivals::{Improve, Rivals, Train},
    services::Services,
    store::{self, Json, analyses, drills, records},
    sync::DeviceSync,
    visualisation::Visualisation,
    watch::{PlaySeries, Watch},
};

/// The record by which a migration asks for `finish_migration`.
const MIGRATED: &str = "stale-columns";

/// One person's data. Once they sign out, every copy of every part answers `Locked`.
#[derive(Clone)]
pub struct Account {
    pub session: Session,
    pub services: Services,
    pub people: People,
    pub library: Library,
    pub rivals: Rivals,
    pub reference: ReferenceGames,
    pub opponents: Opponents,
    pub play: Play,
    pub watch: Watch,
    pub reports: Reports,
    pub repertoires: Repertoires,
    pub analysis: Analysis,
    pub prepare: Prepare,
    pub drills: Drills,
    pub visualisation: Visualisation,
    pub listening: Listening,
    pub sync: DeviceSync,
    pub jobs: Jobs,
}

impl Account {
    pub(crate) fn open(session: Session) -> Result<Self> {
        let queue = Queue::new(&session);
        let services = Services::new(&session);
        let people = People::new(&session, &queue, &services);
        let library = Library::new(&session, &queue, &people);
        let rivals = Rivals::new(&session, &queue, &services, &people);
        let reference = ReferenceGames::new(&session, &queue, &people, &rivals);
        let opponents = Opponents::new(&session, &rivals);
        let play = Play::new(&session, &library, &opponents);
        let watch = Watch::new(&session, &queue, &opponents);
        let reports = Reports::new(&session, &queue, &people, &library, &opponents, &watch);
        let repertoires = Repertoires::new(&session, &library, &services);
        let visualisation = Visualisation::new(&session, &library);
        let listening = Listening::new(&session, &queue, &play, &visualisation);
        let kinds = vec![
            kind::<Download>(&people),
            kind::<Train>(&rivals),
            kind::<Improve>(&rivals),
            kind::<Analyse>(&reports),
            kind::<ReviewOwn>(&reports),
            kind::<Import>(&library),
            kind::<Change>(&reference),
            kind::<PlaySeries>(&watch),
            kind::<FetchSpeechModel>(&listening),
        ];
        let account = Self {
            jobs: Jobs::new(&queue, kinds),
            analysis: Analysis::new(&session, &people, &library, &reports, &repertoires),
            prepare: Prepare::new(&session, &rivals, &reports, &repertoires),
            drills: Drills::new(&session, &people, &library, &opponents, &repertoires),
            sync: DeviceSync::new(&session, &queue, &rivals),
            listening,
            visualisation,
            repertoires,
            session,
            services,
            people,
            library,
            rivals,
            reference,
            opponents,
            play,
            watch,
            reports,
        };
        account.finish_migration()?;
        Ok(account)
    }

    /// Does all of what a migration left to do or, if the app is killed, none of it.
    fn finish_migration(&self) -> Result<()> {
        if self.session.load::<bool>(MIGRATED)?.is_none() {
            return Ok(());
        }
        self.session.store().write(|db| {
            crate::rivals::refresh_cards(db)?;
            for (id, Json(digest)) in analyses::digests(db)? {
                drills::put_mistakes(db, id, &store::library(db).main_line(id)?, &digest)?;
            }
            records::forget(db, MIGRATED)
        })
    }

    pub(crate) fn start_jobs(&self) {
        let account = self.clone();
        self.jobs.start(move || {
            account.rivals.queue_outdated_models()?;
            account.erase_expired()?;
            account.reference.follow()
        });
    }

    pub(crate) fn close(&self) {
        // At worst the clocks are as they were a second ago.
        let _ = self.play.save_clocks();
        self.session.close();
    }
}
