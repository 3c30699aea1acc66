//! What follows from a change to the moves of a game's record.

use copychess_chess::{NodeId, Tree};
use shakmaty::{Position, san::SanPlus};

/// Takes back the moves that fit again, and writes the result if the board gives it.
/// Gives a sentence on the moves that do not fit.
pub(super) fn settle(tree: &mut Tree) -> Option<String> {
    let misfit = tree.rejoin_old_lines();
    let outcome = tree[tree.last_move()].position.outcome();
    if outcome.is_known() {
        tree.tags.set("Result", outcome.as_str());
    }
    misfit.map(|misfit| describe(tree, misfit))
}

fn describe(tree: &Tree, misfit: NodeId) -> String {
    let name = numbered(tree, misfit);
    if tree.variation_of(misfit) == Some(misfit) {
        return format!(
            "The variation {name} no longer fits. It is kept with the moves as they were before the correction."
        );
    }
    format!(
        "{name} no longer fits, so the game now ends at {}. The moves as you wrote them are kept as a variation, and they return to the game once they fit.",
        numbered(tree, tree.last_move())
    )
}

fn numbered(tree: &Tree, id: NodeId) -> String {
    let before = &tree[tree[id].parent()].position;
    let san = (tree[id].ply.mv).map(|mv| SanPlus::from_move(before.clone(), mv).to_string());
    let dots = before.turn().fold_wb(".", "...");
    format!(
        "{}{dots} {}",
        before.fullmoves(),
        san.as_deref().unwrap_or("--")
    )
}
