//! Sound to words: a beam search of Whisper's, held to what can be said in a game.
//! It knows no position, so an illegal move is heard as well as a legal one.

use std::{collections::BTreeSet, fs, path::Path};

use crate::{
    Grammar, Phrase, Sound, SpeechError,
    model_files::{TOKENIZER, WEIGHTS},
    phrase,
    whisper::{SAMPLES_PER_POSITION, Token, Tokens, Whisper},
};

/// Passed off as what was said before, so that Whisper expects chess and spells it our way.
const PRIMER: &str = " Yes. No. Repeat. Take back. Where are my knights? What is on E5? Read the \
    moves. Clock. Offer a draw. Resign. Rook Anna 1. Bishop takes Bella 5. Knight \
    to Cesar 3. Queen David 2. Eva 4. King Felix 7. Gustav 6. Rook takes Hector 8, \
    check. Alpha 3. Knight Bravo 4. Charlie 5. Queen to Delta 6. Echo takes \
    Foxtrot 5. Bishop Golf 2. Hotel 7. Castle kingside. Knight to F3. Bishop takes \
    E5. Rook A to D1. Queen B6. C4. King G7. H2.";
const SQUARES_PRIMER: &str = " Yes. No. Repeat. Skip. Done. Knight to F3. Anna 1 and Hector 1. \
    Bella 5, Cesar 3. David 2. Eva 4 and Felix 7. Gustav 6. White king on G1. Black rooks on A8 \
    and F8. White pawns A2, B2, C3. Remove E4. Alpha 3 and Delta 6. Bravo 4, Charlie 5. Echo 2. \
    Foxtrot 5 and Golf 2. Hotel 7. C4, D7. B6 and H2.";
/// No phrase takes longer than six seconds.
const MAX_SPOKEN_POSITIONS: usize = 300;
/// Tokens come in order of frequency, and so many are enough to tell other talk from chess.
const COMMON_TOKENS: usize = 8000;
const BEAM: usize = 12;
/// How far a hypothesis may trail the best, in nats.
const SPREAD: f32 = 10.0;
const HOPELESS: f32 = -14.0;
const MAX_TOKENS: usize = 40;

pub struct Recogniser {
    whisper: Whisper,
    /// For moves, and for squares.
    prompts: [Vec<Token>; 2],
    end: Token,
    /// The tokens that can be part of a phrase, in lower case.
    usable: Vec<(Token, String)>,
}

/// Something that may have been said.
#[derive(Clone, Debug)]
pub struct Guess {
    pub phrase: Phrase,
    /// The log of its probability among all texts, so low for talk that is not about chess.
    pub score: f32,
}

struct Hypothesis {
    text: String,
    score: f32,
    /// Its last token, and the node that it follows.
    last: (Token, Option<usize>),
}

fn either(a: f32, b: f32) -> f32 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}

impl Recogniser {
    /// `folder` has a Whisper model's `model.safetensors` and `tokenizer.json`.
    pub fn load(folder: &Path) -> Result<Self, SpeechError> {
        fn parse<T>(
            path: &Path,
            read: impl FnOnce(&[u8]) -> Result<T, String>,
        ) -> Result<T, SpeechError> {
            let bytes = fs::read(path).map_err(SpeechError::at(path))?;
            read(&bytes).map_err(|cause| SpeechError::NotWhisper {
                path: path.into(),
                cause,
            })
        }
        let tokens = parse(&folder.join(TOKENIZER.name), Tokens::read)?;
        let lowered = tokens
            .texts()
            .map(|(token, text)| (token, text.to_ascii_lowercase()));
        let mut usable: Vec<_> = lowered
            .filter(|(_, text)| phrase::can_contain(text))
            .collect();
        usable.sort();
        let prompts = [PRIMER, SQUARES_PRIMER].map(|primer| tokens.prompt(primer));
        let needed = usable
            .iter()
            .map(|&(token, _)| token)
            .chain(prompts.concat())
            .chain([tokens.end]);
        let known = Vec::from_iter(BTreeSet::from_iter(needed.chain(0..COMMON_TOKENS)));
        let index = |token| known.partition_point(|&other| other < token);
        Ok(Self {
            whisper: parse(&folder.join(WEIGHTS.name), |bytes| {
                Whisper::read(bytes, &known)
            })?,
            prompts: prompts.map(|prompt| prompt.into_iter().map(index).collect()),
            end: index(tokens.end),
            usable: usable
                .into_iter()
                .map(|(token, text)| (index(token), text))
                .collect(),
        })
    }

    /// The likeliest first. None for silence, or for more talk than any phrase takes.
    pub fn recognise(&self, sound: &Sound) -> Vec<Guess> {
        self.recognise_as(sound, Grammar::Moves)
    }

    pub fn recognise_as(&self, sound: &Sound, grammar: Grammar) -> Vec<Guess> {
        let is_short =
            |speech: &Vec<f32>| speech.len() <= MAX_SPOKEN_POSITIONS * SAMPLES_PER_POSITION;
        let Some(speech) = sound.speech().filter(is_short) else {
            return Vec::new();
        };
        let mut decoding = self.whisper.listen(&speech);
        let chain = self.prompts[usize::from(grammar == Grammar::Squares)]
            .iter()
            .enumerate()
            .map(|(node, &token)| (token, node.checked_sub(1)));
        let mut next = decoding.add(&Vec::from_iter(chain), 1);
        let mut beam = vec![Hypothesis {
            text: String::new(),
            score: 0.0,
            last: (self.end, None),
        }];
        let mut guesses: Vec<Guess> = Vec::new();
        for _ in 0..MAX_TOKENS {
            let rows: Vec<&[f32]> = next.chunks(next.len() / beam.len()).collect();
            for (hypothesis, row) in beam.iter().zip(&rows) {
                let Some(phrase) = Phrase::read_as(&hypothesis.text, grammar) else {
                    continue;
                };
                let score = hypothesis.score + row[self.end];
                match guesses.iter_mut().find(|guess| guess.phrase == phrase) {
                    Some(same) => same.score = either(same.score, score),
                    None => guesses.push(Guess { phrase, score }),
                }
            }
            guesses.sort_by(|a, b| b.score.total_cmp(&a.score));
            let floor = guesses
                .first()
                .map_or(HOPELESS, |best| HOPELESS.max(best.score - SPREAD));
            beam = self.extend(&beam, &rows, decoding.nodes() - beam.len(), floor, grammar);
            if beam.is_empty() {
                break;
            }
            next = decoding.add(
                &Vec::from_iter(beam.iter().map(|hypothesis| hypothesis.last)),
                beam.len(),
            );
        }
        guesses
    }

    /// The best ways to go on that can still become a phrase. The beam's nodes are numbered from `first_node`.
    fn extend(
        &self,
        beam: &[Hypothesis],
        rows: &[&[f32]],
        first_node: usize,
        floor: f32,
        grammar: Grammar,
    ) -> Vec<Hypothesis> {
        let mut steps: Vec<(f32, usize, &(Token, String))> = Vec::new();
        for (index, (hypothesis, row)) in beam.iter().zip(rows).enumerate() {
            steps.extend(
                self.usable
                    .iter()
                    .map(|step| (hypothesis.score + row[step.0], index, step)),
            );
        }
        steps.retain(|&(score, ..)| score > floor);
        steps.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut extended: Vec<Hypothesis> = Vec::new();
        for (score, index, (token, piece)) in steps {
            if extended
                .first()
                .is_some_and(|best| score < best.score - SPREAD)
            {
                break;
            }
            let text = phrase::tidied(&format!("{}{piece}", beam[index].text));
            // Capitals and commas would otherwise fill the beam with one phrase.
            if let Some(same) = extended.iter_mut().find(|other| other.text == text) {
                same.score = either(same.score, score);
            } else if extended.len() < BEAM
                && text != beam[index].text
                && phrase::can_begin(&text, grammar)
            {
                extended.push(Hypothesis {
                    text,
                    score,
                    last: (*token, Some(first_node + index)),
                });
            }
        }
        extended
    }
}
