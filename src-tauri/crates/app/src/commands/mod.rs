//! Everything that the page may ask for, and every event that it may hear, declared once.
//! `make bindings` writes the page's typed functions from this file.

mod declare;
mod shell;
mod typescript;

use std::{io, path::Path};

use copychess_chess::{Inspection, MoveLine, PlayerSide};
use copychess_files::FileKind;

pub use self::shell::{Context, Shell};
use self::shell::{PreferenceValue, SavedPreferences};
use crate::{
    Account, Error, OpponentCatalogue, OpponentId, OpponentSummary, Result, RivalId,
    accounts::Roster,
    analysis::{self, *},
    bin::{BinEntry, BinItem},
    drills::{DrillAnswer, DrillDay, today},
    events::{AccountChanged, FilesDropped, LibraryChanged, StoreDamaged, Upgrading},
    jobs::*,
    library::*,
    listening::{self, Heard, SpeechModel, SpeechTopic},
    people::*,
    play::{self, *},
    prepare::*,
    reference::{BroadcastChoice, Contents, Offer},
    repertoires::{ChapterId, RepertoireChange, RepertoireList},
    reports::{self, *},
    rivals::{GameFilter, PriorChoice, RivalList, RivalPlan, RivalSource, SourceId},
    sync::MergeOutcome,
    visualisation,
    watch::*,
};

/// Writes `commands.ts`, and a file for each type, into `folder`.
pub fn write_typescript(folder: &Path) -> io::Result<()> {
    let mut script = typescript::Script::new(folder);
    describe_commands(&mut script);
    script.event::<AccountChanged>();
    script.event::<EngineLines>();
    script.event::<FilesDropped>();
    script.event::<GameView>();
    script.event::<JobFinished>();
    script.event::<JobProgress>();
    script.event::<LibraryChanged>();
    script.event::<StoreDamaged>();
    script.event::<Upgrading>();
    script.event::<WatchView>();
    script.write(folder)
}

// A command that shows a dialog answers false, or null, if the person cancels it.
declare::commands! {
    cx;

    fn roster() -> Roster { cx.app.roster() }
    fn create_account(name: String, password: String) -> Roster { cx.roster_after(cx.app.create_account(&name, &password)) }
    fn sign_in(id: String, password: String) -> Roster { cx.roster_after(cx.app.sign_in(&id, &password)) }
    fn sign_out() -> Roster {
        cx.app.sign_out();
        cx.app.roster()
    }
    fn rename_account(name: String) -> Roster { cx.roster_after(cx.app.rename_account(&name)) }
    fn change_password(current: String, replacement: String) -> Roster {
        cx.roster_after(cx.app.change_password(&current, &replacement))
    }
    fn delete_account(password: String) -> Roster { cx.roster_after(cx.app.delete_account(&password)) }
    fn back_up() -> bool {
        let title = format!("{} backup", cx.account()?.session.name()?);
        cx.shell.save_as(&title, FileKind::Backup, &|file| cx.app.back_up(file))
    }
    /// Gives the restored account's name.
    fn restore() -> Option<String> { cx.shell.pick_file("Open a backup")?.map(|file| cx.app.restore(file)).transpose() }
    fn send_to_device() -> bool {
        let Account { session, sync, .. } = cx.account()?;
        let title = format!("{} {}", session.name()?, crate::local_time::now().strftime("%Y-%m-%d %H%M"));
        cx.shell.save_as(&title, FileKind::Sync, &|file| sync.send(file))
    }
    fn merge_picked() -> Option<MergeOutcome> {
        let sync = cx.account()?.sync;
        cx.shell.pick_file("Open a file from your other device")?.map(|file| sync.open(file)).transpose()
    }
    /// Takes one of the dropped files that can be merged, if there is any, and leaves the others.
    fn merge_dropped() -> Option<MergeOutcome> {
        let Account { session, sync, .. } = cx.account()?;
        let address = cx.shell.take_dropped_file(&|address| sync.can_open(address));
        address.map(|address| sync.open((session.config().open_pgn)(&address).1?)).transpose()
    }
    /// For the file from another account that waits.
    fn answer_merge(is_wanted: bool) -> Option<MergeOutcome> { cx.account()?.sync.answer(is_wanted) }

    fn preferences() -> SavedPreferences {
        cx.shell.preferences(&cx.account()?.session.preferences_file()).map(SavedPreferences)
    }
    fn set_preference(key: String, value: PreferenceValue) -> (), in "preferences" {
        cx.shell.set_preference(&cx.account()?.session.preferences_file(), key, value.0)
    }

    /// Whom Chess.com is told to contact, if the account has said.
    fn contact() -> Option<String> { cx.account()?.services.contact() }
    fn set_contact(text: String) -> () { cx.account()?.services.set_contact(&text) }
    fn set_lichess_token(token: String) -> () { cx.account()?.services.set_lichess_token(&token) }

    fn find_players(job: JobId, text: String, reach: Reach) -> FoundPlayers { cx.account()?.people.find_players(job, &text, reach) }
    fn claim(alias: Alias) -> () { cx.account()?.people.claim(alias) }
    fn disclaim(alias: Alias) -> () { cx.account()?.rivals.disclaim(&alias) }
    /// Without a rating, the owner's newest games give it.
    fn set_own_rating(rating: Option<Rating>) -> () { cx.account()?.people.set_own_rating(rating) }
    fn fetch_own_games() -> () { cx.account()?.people.fetch_own_games() }

    fn search_games(job: JobId, query: Query, offset: u32, limit: u32) -> LibraryListing {
        cx.request(job, |account| account.library.search_games(&query, offset, limit))
    }
    fn library_facets() -> LibraryFacets { cx.account()?.library.library_facets() }
    fn records() -> Vec<OpponentRecord> { cx.account()?.library.records() }
    fn export_games(query: Query, shown: ShownGames) -> bool {
        let library = cx.account()?.library;
        let ids = library.ids_shown(&query, shown)?;
        cx.shell.save_as("games", FileKind::Pgn, &|file| library.export_games(&ids, file))
    }
    fn delete_game(id: GameId) -> () { cx.account()?.library.delete_games(&[id]) }
    fn delete_games(query: Query, shown: ShownGames) -> () {
        let library = cx.account()?.library;
        library.delete_games(&library.ids_shown(&query, shown)?)
    }
    fn bin() -> Vec<BinEntry> { cx.account()?.bin() }
    fn bring_back(item: BinItem) -> () { cx.account()?.bring_back(item) }
    fn erase_from_bin(item: BinItem) -> () { cx.account()?.erase_from_bin(item) }
    fn import_picked() -> bool { cx.account()?.library.import_files(cx.shell.pick_files("Open PGN files")) }
    fn import_dropped() -> bool { cx.account()?.library.import_files(cx.shell.take_dropped_files()) }
    fn await_import() -> Option<ImportSummary> { cx.account()?.library.await_import() }
    fn import_pasted(text: String) -> ImportSummary { cx.account()?.library.import_games([PgnInput::Pasted(text)]) }

    fn reference_contents() -> Contents { cx.account()?.reference.contents() }
    fn add_picked_reference() -> bool { cx.account()?.reference.add(cx.shell.pick_files("Open reference games")) }
    fn add_dropped_reference() -> bool { cx.account()?.reference.add(cx.shell.take_dropped_files()) }
    fn add_reference_folder() -> bool {
        let reference = cx.account()?.reference;
        cx.shell.pick_folder("Choose a folder of games").map_or(Ok(false), |folder| reference.add_folder(&folder))
    }
    fn broadcast_choice() -> BroadcastChoice { cx.account()?.reference.broadcast_choice() }
    fn broadcast_offer(job: JobId, choice: BroadcastChoice) -> Offer { cx.account()?.reference.offer(job, choice) }
    fn download_broadcasts(choice: BroadcastChoice) -> () { cx.queued(cx.account()?.reference.update(choice)) }
    /// Without a name, all of them.
    fn remove_reference(name: Option<String>) -> () { cx.account()?.reference.remove(name) }
    fn copy_reference_game(id: GameId) -> GameId { cx.account()?.reference.copy_to_library(id) }
    fn dismiss_news() -> () { cx.account()?.reference.dismiss_news() }

    fn rivals() -> RivalList { cx.account()?.rivals.list() }
    fn queue_rival(plan: RivalPlan) -> RivalId { cx.queued(cx.account()?.rivals.queue_rival(plan)) }
    fn copy_me(beaten_by: bool) -> RivalId { cx.queued(cx.account()?.rivals.copy_me(beaten_by)) }
    fn add_sources(id: RivalId, sources: Vec<RivalSource>) -> () { cx.account()?.rivals.add_sources(id, sources) }
    fn remove_source(id: RivalId, source: SourceId) -> () { cx.account()?.rivals.remove_source(id, source) }
    fn refresh_rival(id: RivalId, filter: Option<GameFilter>) -> () { cx.account()?.rivals.refresh_rival(id, filter) }
    fn rename_rival(id: RivalId, name: String) -> () { cx.account()?.rivals.rename_rival(id, &name) }
    fn delete_rival(id: RivalId) -> () { cx.account()?.rivals.delete_rival(id) }
    fn export_model(id: RivalId, name: String) -> bool {
        let rivals = cx.account()?.rivals;
        cx.shell.save_as(&name, FileKind::Model, &|file| rivals.export_model(id, file))
    }
    fn import_model() -> Option<RivalId> {
        let rivals = cx.account()?.rivals;
        cx.shell.pick_file("Open a model")?.map(|file| rivals.import_model(file)).transpose()
    }
    fn set_model_limit(limit: u32) -> () { cx.account()?.rivals.set_model_limit(limit) }
    fn want_prior(wanted: bool) -> () {
        cx.account()?.rivals.choose_prior(if wanted { PriorChoice::Download } else { PriorChoice::Without })
    }
    fn pick_prior_folder() -> bool {
        let rivals = cx.account()?.rivals;
        let folder = cx.shell.pick_folder("Choose the folder of Maia files");
        folder.map_or(Ok(false), |path| rivals.choose_prior(PriorChoice::Folder { path }).map(|()| true))
    }

    fn cancel_job(id: JobId) -> () { cx.account()?.jobs.cancel(id) }
    fn retry_job(id: JobId) -> () { cx.account()?.jobs.retry(id) }
    fn dismiss_job(id: JobId) -> () { cx.account()?.jobs.dismiss(id) }
    fn move_job(id: JobId, place: usize) -> () { cx.account()?.jobs.move_to(id, place) }

    /// The rivals that can be played.
    fn opponents() -> Vec<OpponentSummary> { cx.account()?.opponents.opponents() }
    fn opponent_catalogue() -> OpponentCatalogue { cx.account()?.opponents.opponent_catalogue() }
    fn pick_engine() -> bool {
        let opponents = cx.account()?.opponents;
        cx.shell.pick_path("Choose a UCI engine").map_or(Ok(false), |path| opponents.choose_engine(&path).map(|()| true))
    }
    fn forget_engine() -> () { cx.account()?.opponents.forget_engine() }

    fn current_game() -> Option<GameView>, in "game" { cx.account()?.play.current_game() }
    fn start_game(request: NewGame) -> (), in "game" { cx.account()?.play.start_game(&request) }
    fn rematch(game_number: u64) -> (), in "game" { cx.account()?.play.rematch(game_number) }
    fn continue_game(id: GameId) -> (), in "game" { cx.account()?.play.continue_game(id) }
    fn attend_game(instant_replies: bool) -> (), in "game" { cx.account()?.play.attend_game(instant_replies) }
    fn leave_game() -> (), in "game" { cx.account()?.play.leave_game() }
    fn play_move(uci: String) -> (), in "game" { cx.account()?.play.play_move(&uci) }
    /// `plies` is the length of the game that the player sees.
    fn type_move(text: String, plies: usize) -> TypedOutcome, in "game" { cx.account()?.play.type_move(&text, plies) }
    fn say_move(words: Heard, plies: usize) -> TypedOutcome, in "game" { cx.account()?.play.say_move(words, plies) }
    fn take_back() -> (), in "game" { cx.account()?.play.take_back() }
    fn resign() -> (), in "game" { cx.account()?.play.resign() }
    fn answer_draw(accept: bool) -> (), in "game" { cx.account()?.play.answer_draw(accept) }
    fn set_blindfold(setting: Option<BlindfoldSetting>) -> (), in "game" { cx.account()?.play.set_blindfold(setting) }
    fn peek() -> String, in "game" { cx.account()?.play.peek() }
    fn place_pieces(placement: String) -> (), in "game" { cx.account()?.play.place_pieces(&placement) }
    fn hint(adviser: Adviser) -> MoveHint { cx.account()?.play.hint(adviser) }
    fn likely_moves(opponent: OpponentId, line: MoveLine) -> Vec<LikelyMove> { cx.account()?.play.likely_moves(opponent, &line) }
    fn blindfold_tally(id: GameId) -> Option<BlindfoldTally> { cx.account()?.play.blindfold_tally(id) }
    fn accuracy_history(job: JobId) -> Vec<AccuracyPoint> {
        let account = cx.account()?;
        account.play.accuracy_history(&account.reports, job)
    }
    /// Reads what the person pasted: a PGN, bare moves or a FEN.
    fn replay(text: String) -> Replay { play::replay(&text) }
    fn replay_line(line: MoveLine) -> Replay { play::replay_line(&line) }
    fn inspect_position(fen: String) -> Inspection { Ok(copychess_chess::inspect_position(&fen)?) }
    fn find_openings(query: String) -> Vec<NamedOpening> { Ok(play::find_openings(&query)) }

    fn start_watching(matchup: Matchup) -> (), in "watch" { cx.account()?.watch.start_watching(&matchup) }
    fn watched_game() -> Option<WatchView>, in "watch" { cx.account()?.watch.watched_game() }
    /// Null pauses the game.
    fn pace_watching(pace: Option<crate::watch::WatchPace>) -> (), in "watch" { cx.account()?.watch.pace_watching(pace) }
    fn step_watching() -> (), in "watch" { cx.account()?.watch.step_watching() }
    fn start_series(matchup: Matchup, length: u32) -> () { cx.account()?.watch.start_series(&matchup, length) }
    fn discard_series() -> () { cx.account()?.watch.discard_series() }
    fn series() -> Option<SeriesView> { cx.account()?.watch.series() }
    fn series_pgn() -> String { cx.account()?.watch.series_pgn() }
    fn save_series(title: String) -> bool { cx.save_text(&title, FileKind::Pgn, &cx.account()?.watch.series_pgn()?) }

    fn game_style(game: GameRef) -> Report<GameStyle> { cx.account()?.reports.game_style(game) }
    fn review_game(job: JobId, game: GameRef) -> StoredReview { cx.account()?.reports.review_game(job, game) }
    fn review_deeper(job: JobId, game: GameRef) -> StoredReview { cx.account()?.reports.review_deeper(job, game) }
    fn tablebases_folder() -> Option<String> { Ok(cx.account()?.reports.tablebases_folder().map(|it| it.display().to_string())) }
    fn pick_tablebases() -> () {
        let reports = cx.account()?.reports;
        cx.shell.pick_folder("Choose the folder of Syzygy files").map_or(Ok(()), |folder| reports.choose_tablebases(Some(&folder)))
    }
    fn forget_tablebases() -> () { cx.account()?.reports.choose_tablebases(None) }
    fn annotated_pgn(job: JobId, game: GameRef) -> String { cx.account()?.reports.annotated_pgn(job, game) }
    fn judge_attempt(attempt: RetryAttempt) -> copychess_coach::RetryVerdict { cx.account().and_then(|_| reports::judge_attempt(&attempt)) }
    fn review_own_games() -> () { cx.account()?.reports.review_own_games() }
    fn own_losses(scope: reports::ReportScope) -> Losses { cx.account()?.reports.own_losses(&scope) }
    fn dossier(rival: RivalId) -> copychess_coach::Dossier { cx.account()?.reports.dossier(rival) }
    fn queue_reviews(query: Query, shown: ShownGames) -> () {
        let account = cx.account()?;
        cx.queued(account.reports.queue_reviews(account.library.ids_shown(&query, shown)?))
    }
    fn grade_move(line: MoveLine) -> ReviewedMove { cx.account().and_then(|_| reports::grade_move(&line)) }
    /// Without a rival, of the account's owner.
    fn style_profile(job: JobId, rival: Option<RivalId>) -> Report<StyleProfile> { cx.account()?.reports.style_profile(job, rival) }
    fn scouting(job: JobId, rival: RivalId) -> Report<Scouting> { cx.account()?.reports.scouting(job, rival) }
    fn save_report(title: String, page: String) -> bool { cx.save_text(&title, FileKind::Page, &page) }

    fn open_board(subject: BoardSubject) -> TreeView, in "board" { cx.account()?.analysis.open_board(subject) }
    fn edit_board(serial: u32, at: usize, edit: BoardEdit, correcting: bool) -> TreeView, in "board" {
        cx.account()?.analysis.edit_board(serial, at, edit, correcting)
    }
    fn export_board(subject: BoardSubject) -> bool {
        let (title, pgn) = cx.account()?.analysis.export_board(&subject)?;
        cx.save_text(&title, FileKind::Pgn, &pgn)
    }
    /// Stopped by `cancel_job`.
    fn analyse_position(job: JobId, line: MoveLine) -> EngineLines { cx.account()?.analysis.analyse_position(job, &line) }
    fn playable(line: MoveLine) -> Playable { analysis::playable(&line) }
    fn read_typed(fen: String, text: String) -> MoveReading { analysis::read_typed(&fen, &text) }
    /// Null unless the text is a single game with a bad move.
    fn mend(text: String) -> Option<Mending> { Ok(analysis::mend(&text)) }
    /// Null unless the game was cut short at a bad move.
    fn mend_game(id: GameId) -> Option<Mending> { cx.account()?.library.mend_game(id) }
    fn save_mended(id: GameId, text: String) -> () { cx.account()?.library.save_mended(id, &text) }
    fn explore(job: JobId, query: ExplorerQuery) -> Explored { cx.request(job, |account| account.library.explore(&query)) }

    fn import_repertoire(side: PlayerSide) -> Option<RepertoireChange> {
        let Account { repertoires, session, .. } = cx.account()?;
        let files = cx.shell.pick_files("Open a repertoire");
        (!files.is_empty()).then(|| repertoires.import(side, files.iter().map(|address| session.open_pgn(address)))).transpose()
    }
    fn paste_repertoire(side: PlayerSide, text: String) -> RepertoireChange { cx.account()?.repertoires.import(side, [PgnInput::Pasted(text)]) }
    fn derive_repertoire(side: PlayerSide) -> RepertoireChange { cx.account()?.repertoires.derive(side) }
    fn import_study(side: PlayerSide, link: String) -> RepertoireChange { cx.account()?.repertoires.import_study(side, &link) }
    fn refresh_study(chapter: ChapterId) -> RepertoireChange { cx.account()?.repertoires.refresh_study(chapter) }
    fn repertoire_list() -> RepertoireList { cx.account()?.repertoires.list() }
    fn add_chapter(side: PlayerSide, name: String) -> ChapterId { cx.account()?.repertoires.add_chapter(side, &name) }
    fn rename_chapter(id: ChapterId, name: String) -> () { cx.account()?.repertoires.rename_chapter(id, &name) }
    fn move_chapter_to_other_colour(id: ChapterId) -> () { cx.account()?.repertoires.move_to_other_colour(id) }
    fn delete_chapter(id: ChapterId) -> () { cx.account()?.repertoires.delete_chapter(id) }
    fn undo_repertoire_change() -> () { cx.account()?.repertoires.undo() }
    /// Says what came of it. With `adopt`, its last move becomes the main one.
    fn add_to_repertoire(side: PlayerSide, line: MoveLine, adopt: bool) -> String { cx.account()?.repertoires.add_line(side, &line, adopt) }
    fn export_repertoire(side: PlayerSide) -> bool {
        let (title, pgn) = cx.account()?.repertoires.export(side)?;
        cx.save_text(&title, FileKind::Pgn, &pgn)
    }

    fn next_game() -> Option<NextGame> { cx.account()?.prepare.next_game() }
    fn set_next_game(next: Option<NextGame>) -> () { cx.account()?.prepare.set_next_game(next) }
    fn post_mortem(id: GameId) -> PostMortem { cx.account()?.prepare.post_mortem(id) }
    fn plan_side(opponent: OpponentId) -> PlayerSide { cx.account()?.prepare.plan_side(opponent) }
    /// `side` is the owner's, here and below.
    fn plan(job: JobId, opponent: OpponentId, side: PlayerSide) -> PlanView { cx.account()?.prepare.plan(job, opponent, side) }
    fn export_plan(job: JobId, opponent: OpponentId, side: PlayerSide) -> bool {
        let (title, pgn) = cx.account()?.prepare.export_plan(job, opponent, side)?;
        cx.save_text(&title, FileKind::Pgn, &pgn)
    }
    fn line_notes(opponent: OpponentId, side: PlayerSide) -> Vec<LineNote> { cx.account()?.prepare.notes(opponent, side) }
    /// Without a text, the line keeps any that it has.
    fn save_line_note(opponent: OpponentId, side: PlayerSide, moves: Vec<String>, text: Option<String>) -> () {
        cx.account()?.prepare.save_note(opponent, side, moves, text)
    }
    fn delete_line_note(opponent: OpponentId, side: PlayerSide, moves: Vec<String>) -> () { cx.account()?.prepare.delete_note(opponent, side, moves) }
    fn revision(opponent: OpponentId, side: PlayerSide) -> Revision { cx.account()?.prepare.revision(opponent, side) }
    fn recite(side: PlayerSide, line: Vec<String>, plies: usize, tried: Option<String>) -> Recital {
        cx.account()?.prepare.recite(side, line, plies, tried.as_deref())
    }
    fn mark_revised(opponent: OpponentId, side: PlayerSide, line: Vec<String>) -> () { cx.account()?.prepare.mark_revised(opponent, side, line) }
    fn revise_afresh(opponent: OpponentId, side: PlayerSide) -> () { cx.account()?.prepare.revise_afresh(opponent, side) }
    fn saved_positions() -> Vec<SavedPosition> { cx.account()?.prepare.saved_positions() }
    fn save_position(name: String, line: MoveLine, side: PlayerSide, opponent: OpponentId) -> () {
        cx.account()?.prepare.save_position(&name, &line, side, opponent)
    }
    fn forget_position(id: u32) -> () { cx.account()?.prepare.forget_position(id) }

    fn drill_day() -> DrillDay { cx.account()?.drills.drill_day(today()) }
    fn drill_forgotten(line: MoveLine) -> () { cx.account()?.drills.drill_forgotten(line, today()) }
    /// Without a move, it gives the answer.
    fn answer_drill(id: u32, tried: Option<String>) -> DrillAnswer { cx.account()?.drills.answer_drill(id, tried.as_deref(), today()) }
    fn visualisation_days() -> Vec<visualisation::VisualisationDay> { cx.account()?.visualisation.visualisation_days() }
    fn start_visualisation(kind: visualisation::VisualisationKind) -> visualisation::VisualisationTask, in "picture" { cx.account()?.visualisation.start_visualisation(kind) }
    fn answer_visualisation(text: String) -> visualisation::VisualisationAnswer, in "picture" { cx.account()?.visualisation.answer_visualisation(&text, today()) }

    fn speech_model() -> SpeechModel { Ok(cx.account()?.listening.speech_model()) }
    fn download_speech_model() -> () { cx.account()?.listening.download_speech_model() }
    fn pick_speech_folder() -> bool {
        let listening = cx.account()?.listening;
        let folder = cx.shell.pick_folder("Choose the folder of a Whisper model");
        folder.map_or(Ok(false), |path| listening.choose_speech_folder(&path).map(|()| true))
    }
    fn remove_speech_model() -> () { cx.account()?.listening.remove_speech_model() }
    fn start_listening() -> (), in "listening" { cx.account()?.listening.start_listening() }
    fn stop_listening() -> (), in "listening" { cx.account().map(|account| account.listening.stop_listening()) }
    /// Null for silence, noise and talk of other things.
    fn hear(samples: Vec<i16>, rate: u32, topic: SpeechTopic) -> Option<Heard> { cx.account()?.listening.hear(&samples, rate, topic) }
    fn weigh_words(words: Heard, doubted: Option<Heard>, is_marked: bool) -> listening::HearingStep { Ok(listening::weigh_words(words, doubted, is_marked)) }
}
