//! The measurements behind the figures in the docs.

mod errors;
mod fairness;
mod identify;
mod ladder;
mod levels;
mod library;
mod manners;
mod mates;
mod motifs;
mod plans;
mod prior_policy;
mod ratings;
mod reference;
mod repertoire;
mod review;
mod sync;
mod timing;
mod whole_games;

#[derive(clap::Subcommand)]
pub enum Command {
    Errors(errors::Args),
    Fairness(fairness::Args),
    Identify(identify::Args),
    Ladder(ladder::Args),
    Levels(levels::Args),
    Library(library::Args),
    Reference(reference::Args),
    Repertoire(repertoire::Args),
    Manners(manners::Args),
    Mates(mates::Args),
    Motifs(motifs::Args),
    Plans(plans::Args),
    PriorPolicy(prior_policy::Args),
    Ratings(ratings::Args),
    Review(review::Args),
    Sync(sync::Args),
    Timing(timing::Args),
    WholeGames(whole_games::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Errors(args) => errors::run(args),
        Command::Fairness(args) => fairness::run(args),
        Command::Identify(args) => identify::run(args),
        Command::Ladder(args) => ladder::run(args),
        Command::Levels(args) => levels::run(args),
        Command::Library(args) => library::run(args),
        Command::Reference(args) => reference::run(args),
        Command::Repertoire(args) => repertoire::run(args),
        Command::Manners(args) => manners::run(args),
        Command::Mates(args) => mates::run(args),
        Command::Motifs(args) => motifs::run(args),
        Command::Plans(args) => plans::run(args),
        Command::PriorPolicy(args) => prior_policy::run(args),
        Command::Ratings(args) => ratings::run(args),
        Command::Review(args) => review::run(args),
        Command::Sync(args) => sync::run(args),
        Command::Timing(args) => timing::run(args),
        Command::WholeGames(args) => whole_games::run(args),
    }
}
