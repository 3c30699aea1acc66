use std::io::Write;

use burn::tensor::{Device, Tensor, TensorData, module::conv2d, ops::ConvOptions};
use flate2::write::GzEncoder;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use shakmaty::{Color, Position, uci::UciMove};

use super::{
    file::{ConvBlock, Layer, Net, Residual, SqueezeExcite, Weights},
    planes::PLANES,
    resnet::{CHANNELS, SQUEEZED},
    winograd::Convolution,
    *,
};
use crate::{
    network::values,
    testing::{game, position},
};

fn layer(count: usize, rng: &mut StdRng) -> Layer {
    Layer {
        min: -0.08,
        max: 0.08,
        fractions: (0..2 * count).map(|_| rng.random()).collect(),
    }
}

/// One residual block of random weights, in Maia-1's format.
fn random_net() -> Net {
    let rng = &mut StdRng::seed_from_u64(1);
    let gate = SqueezeExcite {
        squeeze: layer(CHANNELS * SQUEEZED, rng),
        squeeze_biases: layer(SQUEEZED, rng),
        excite: layer(2 * CHANNELS * SQUEEZED, rng),
        excite_biases: layer(2 * CHANNELS, rng),
    };
    let mut conv = |inputs, outputs| ConvBlock {
        kernels: layer(inputs * outputs * 9, rng),
        ..ConvBlock::default()
    };
    let weights = Weights {
        stem: conv(PLANES, CHANNELS),
        blocks: vec![Residual {
            first: conv(CHANNELS, CHANNELS),
            second: conv(CHANNELS, CHANNELS),
            gate,
        }],
        policy_hidden: conv(CHANNELS, CHANNELS),
        policy: conv(CHANNELS, MOVE_PLANES),
    };
    Net { weights }
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn random_prior() -> Maia {
    Maia::parse(MaiaId(1500), &gzipped(&random_net().encode_to_vec())).unwrap()
}

#[test]
fn winograd_equals_a_plain_convolution() {
    let (boards, inputs, outputs) = (3, 32, 48);
    let rng = &mut StdRng::seed_from_u64(2);
    let mut random = |count| {
        (0..count)
            .map(|_| rng.random_range(-1.0..1.0))
            .collect::<Vec<f32>>()
    };
    let (squares, kernels, biases) = (
        random(boards * 64 * inputs),
        random(outputs * inputs * 9),
        random(outputs),
    );
    let fast = Convolution::new(&kernels, biases.clone()).apply(&squares, f32::MIN);

    let device = Device::flex();
    let plain = conv2d(
        Tensor::from_data(TensorData::new(squares, [boards, 8, 8, inputs]), &device)
            .permute([0, 3, 1, 2]),
        Tensor::from_data(TensorData::new(kernels, [outputs, inputs, 3, 3]), &device),
        Some(Tensor::from_data(
            TensorData::new(biases, [outputs]),
            &device,
        )),
        ConvOptions::new([1, 1], [1, 1], [1, 1], 1),
    );
    let plain = values(plain.permute([0, 2, 3, 1]));
    assert_eq!(fast.len(), plain.len());
    assert!(
        fast.iter()
            .zip(&plain)
            .all(|(fast, plain)| (fast - plain).abs() < 1e-3)
    );
}

#[test]
fn normalisation_is_folded_into_the_kernels() {
    let constant = |value, count: usize| Layer {
        min: value,
        max: value,
        fractions: vec![0; 2 * count],
    };
    let block = ConvBlock {
        kernels: constant(3.0, 9),
        biases: constant(5.0, 1),
        means: constant(1.0, 1),
        variances: constant(4.0, 1),
        gammas: constant(6.0, 1),
        betas: constant(7.0, 1),
    };
    let (kernels, biases) = block.folded(1, 1).unwrap();
    assert!((kernels[0] - 9.0).abs() < 1e-3 && (biases[0] - 19.0).abs() < 1e-3);
}

#[test]
fn moves_are_numbered_from_the_movers_side() {
    let index = |fen: &str, uci: &str| {
        let position = position(fen);
        let index = move_index(
            position.turn(),
            uci.parse::<UciMove>().unwrap().to_move(&position).unwrap(),
        );
        (index / MOVE_PLANES, index % MOVE_PLANES)
    };
    let white = "r3k2r/1P6/8/8/8/8/8/RN2K2R w KQkq - 0 1";
    assert_eq!(index(white, "e1g1"), (4, 16));
    assert_eq!(index(white, "b1c3"), (1, 56));
    assert_eq!(index(white, "b7a8q"), (49, 66));
    assert_eq!(index(white, "b7b8n"), (49, 0));
    assert_eq!(index("r3k2r/8/8/8/8/8/8/4K3 b kq - 0 1", "e8c8"), (4, 45));
}

#[test]
fn planes_show_history_repetition_and_the_side_to_move() {
    let history = History::of(&game("1. Nf3 Nf6 2. Ng1 Ng8 3. e4"));
    assert_eq!(history.mover(5), Color::Black);
    let planes = history.planes(5);
    let (their_pawns, e4_seen_by_black) = (6, 36);
    assert_eq!(planes[e4_seen_by_black][their_pawns], 1.0);
    assert_eq!(planes[e4_seen_by_black][13 + their_pawns], 0.0);
    assert_eq!((planes[0][12], planes[0][13 + 12]), (0.0, 1.0));
    assert_eq!(planes[0][104..], [1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_wrong_shape_or_mangled_bytes_are_refused() {
    let mut net = random_net();
    let whole = net.encode_to_vec();
    net.weights.policy.kernels.fractions.pop();
    assert!(Maia::parse(MaiaId(1500), &gzipped(&net.encode_to_vec())).is_none());
    assert!(Maia::parse(MaiaId(1500), &gzipped(&whole[..whole.len() / 2])).is_none());
    assert!(Maia::parse(MaiaId(1500), &whole).is_none());
}

#[test]
fn loading_tells_a_missing_file_from_a_foreign_one() {
    let folder = tempfile::tempdir().unwrap();
    let id = MaiaId::nearest(1470);
    assert!(matches!(
        Maia::load(folder.path(), id),
        Err(MaiaError::Missing { .. })
    ));
    assert!(matches!(
        Maia::load_all(folder.path()),
        Err(MaiaError::Missing { .. })
    ));
    std::fs::write(
        folder.path().join("maia-1500.pb.gz"),
        gzipped(&random_net().encode_to_vec()),
    )
    .unwrap();
    assert!(matches!(
        Maia::load(folder.path(), id),
        Err(MaiaError::Damaged { .. })
    ));
    assert!(matches!(
        Maia::load_all(folder.path()),
        Err(MaiaError::Damaged { .. })
    ));
}

#[test]
#[ignore = "a fuzzer, run by hand"]
fn fuzz_prior_files() {
    let whole = random_net().encode_to_vec();
    // Where each layer's lengths and range stand: just before its numbers.
    let headers: Vec<_> = (0..whole.len())
        .filter(|&at| whole[at..].starts_with(&(-0.08f32).to_le_bytes()))
        .collect();
    let rng = &mut StdRng::seed_from_u64(rand::random());
    for _ in 0..1000 {
        let mut bytes = whole.clone();
        let header = headers[rng.random_range(..headers.len())];
        bytes[(header + rng.random_range(..28usize)).saturating_sub(14)] = rng.random();
        if let Some(prior) = Maia::parse(MaiaId(1500), &gzipped(&bytes)) {
            let moves = Game::default().start.legal_moves();
            assert_eq!(
                prior.log_probs(&Game::default(), &[(0, &moves)])[0].len(),
                20
            );
        }
    }
}
