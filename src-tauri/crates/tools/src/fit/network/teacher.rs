//! Stockfish 15.1's network, read from the file that its `export_net` command writes. Asking the
//! program itself about each of many millions of positions would take hours.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use multiversion::multiversion;
use shakmaty::{Board, ByColor, Chess, Color, File, Piece, Position, Role, Square};

use super::winning;

const WIDTH: usize = 1024;
/// For each place of the king, each of eleven kinds of man on each square.
const INPUTS: usize = 32 * 11 * 64;
const STAGES: usize = 8;

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn numbers<const N: usize, T>(
        &mut self,
        count: usize,
        read: fn([u8; N]) -> T,
    ) -> Result<Vec<T>> {
        let bytes = self
            .0
            .split_off(..count * N)
            .context("the file is too short")?;
        Ok(bytes.as_chunks().0.iter().copied().map(read).collect())
    }

    fn word(&mut self) -> Result<usize> {
        Ok(self.numbers(1, u32::from_le_bytes)?[0] as usize)
    }

    fn layer(&mut self, inputs: usize, outputs: usize) -> Result<Layer> {
        Ok(Layer {
            biases: self.numbers(outputs, i32::from_le_bytes)?,
            weights: self.numbers(inputs * outputs, |byte| i8::from_le_bytes(byte).into())?,
        })
    }
}

struct Layer {
    biases: Vec<i32>,
    weights: Vec<i16>,
}

impl Layer {
    #[inline(always)]
    fn apply<const M: usize, const N: usize>(&self, input: &[i16; M]) -> [i32; N] {
        let mut outputs = [0; N];
        let rows = self.weights.as_chunks::<M>().0.iter().zip(&self.biases);
        for (output, (row, bias)) in outputs.iter_mut().zip(rows) {
            *output = *bias;
            for (&weight, &input) in row.iter().zip(input) {
                *output += i32::from(weight) * i32::from(input);
            }
        }
        outputs
    }
}

#[derive(Clone)]
struct Accumulator {
    board: Board,
    sums: [i16; WIDTH],
    direct: [i32; STAGES],
}

pub struct Teacher {
    /// For each side, the last position with its king on each square. The next differs little.
    last: ByColor<Vec<Accumulator>>,
    empty: Accumulator,
    rows: Vec<i16>,
    /// What each input adds directly, at each stage.
    direct: Vec<i32>,
    stages: Vec<[Layer; 3]>,
}

impl Teacher {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path)?;
        let mut file = Reader(&bytes);
        let [_version, _hash, description] = [file.word()?, file.word()?, file.word()?];
        file.numbers(description, u8::from_le_bytes)?;
        let _hash = file.word()?;
        let biases = file.numbers(WIDTH, i16::from_le_bytes)?;
        let empty = Accumulator {
            board: Board::empty(),
            sums: biases.as_slice().try_into()?,
            direct: [0; STAGES],
        };
        let mut teacher = Self {
            last: ByColor::new_with(|_| vec![empty.clone(); 64]),
            empty,
            rows: file.numbers(INPUTS * WIDTH, i16::from_le_bytes)?,
            direct: file.numbers(INPUTS * STAGES, i32::from_le_bytes)?,
            stages: Vec::new(),
        };
        for _ in 0..STAGES {
            let _hash = file.word()?;
            let layers = [
                file.layer(WIDTH, 16)?,
                file.layer(32, 32)?,
                file.layer(32, 1)?,
            ];
            teacher.stages.push(layers);
        }
        ensure!(file.0.is_empty(), "this is not Stockfish 15.1's network");
        Ok(teacher)
    }
}

impl Teacher {
    /// For the side to move, in Stockfish's own units: 361 win half of its games.
    pub fn value(&mut self, position: &Chess) -> i32 {
        let (board, turn) = (position.board(), position.turn());
        winning::against_bare_king(board, turn).unwrap_or_else(|| {
            // As Stockfish does, it makes more of a lead while there are pieces to use it.
            let minors = (board.knights() | board.bishops()).count();
            let pieces =
                800 * minors + 1276 * board.rooks().count() + 2538 * board.queens().count();
            let scale = 1076 + 96 * pieces as i32 / 5120;
            winning::with_material(board, turn, output(self, board, turn) * scale / (16 * 1024))
        })
    }
}

fn input(side: Color, king: Square, square: Square, piece: Piece) -> usize {
    let view = side.fold_wb(0, 56) ^ if king.file() < File::E { 7 } else { 0 };
    let king = king.to_usize() ^ view;
    let place = 35 - king / 8 * 4 - king % 8;
    let theirs = piece.color != side && piece.role != Role::King;
    let kind = 2 * (piece.role as usize - 1) + usize::from(theirs);
    (place * 11 + kind) * 64 + (square.to_usize() ^ view)
}

#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn output(teacher: &mut Teacher, board: &Board, turn: Color) -> i32 {
    let stage = (board.occupied().count() - 1) / 4;
    let (mut hidden, mut direct) = ([0; WIDTH], 0);
    for (half, (side, sign)) in hidden.chunks_mut(WIDTH / 2).zip([(turn, 1), (!turn, -1)]) {
        let king = board.king_of(side).unwrap_or(Square::A1);
        let last = &mut teacher.last[side][king.to_usize()];
        if (last.board.occupied() ^ board.occupied()).count() > board.occupied().count() * 3 / 4 {
            last.clone_from(&teacher.empty);
        }
        for piece in Color::ALL
            .map(|color| Role::ALL.map(|role| role.of(color)))
            .as_flattened()
        {
            let now = board.by_piece(*piece);
            for square in now ^ last.board.by_piece(*piece) {
                let input = input(side, king, square, *piece);
                let times = if now.contains(square) { 1 } else { -1 };
                let row = &teacher.rows[input * WIDTH..][..WIDTH];
                for (sum, weight) in last.sums.iter_mut().zip(row) {
                    *sum = sum.wrapping_add(weight * times);
                }
                for (sum, weight) in last
                    .direct
                    .iter_mut()
                    .zip(&teacher.direct[input * STAGES..])
                {
                    *sum += weight * i32::from(times);
                }
            }
        }
        last.board.clone_from(board);
        direct += sign * last.direct[stage];
        for ((unit, &a), &b) in half.iter_mut().zip(&last.sums).zip(&last.sums[WIDTH / 2..]) {
            *unit = (a.clamp(0, 127) * b.clamp(0, 127)) >> 7;
        }
    }
    let [first, second, last] = &teacher.stages[stage];
    let held = |sum: i32| (sum >> 6).clamp(0, 127) as i16;
    let [sums @ .., shortcut] = first.apply::<WIDTH, 16>(&hidden);
    let mut units = [0; 32];
    for (index, sum) in sums.into_iter().enumerate() {
        units[index] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
        units[sums.len() + index] = held(sum);
    }
    let [output] = last.apply(&second.apply::<32, 32>(&units).map(held));
    direct / 2 + output + shortcut * 150 / 127
}
