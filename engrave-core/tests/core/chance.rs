use engrave_core::{NOISE_PERIOD, Random, noise};

#[test]
fn noise_has_its_own_slopes_and_repeats() {
    let (mut random, mut squares) = (Random::new(1), 0.0);
    for _ in 0..2000 {
        let (x, y) = (random.between(-20.0, 20.0), random.between(-20.0, 20.0));
        let [value, across, down] = noise(x, y);
        assert!((across - (noise(x + 0.002, y)[0] - noise(x - 0.002, y)[0]) / 0.004).abs() < 0.02);
        assert!((down - (noise(x, y + 0.002)[0] - noise(x, y - 0.002)[0]) / 0.004).abs() < 0.02);
        assert!(
            (value - noise(x + NOISE_PERIOD, y - NOISE_PERIOD)[0]).abs() < 1e-3
                && value.abs() < 1.0
        );
        squares += value * value / 2000.0;
    }
    assert!((0.02..0.05).contains(&squares), "{squares}");
}

#[test]
fn first_numbers_of_neighbouring_seeds_spread_evenly() {
    let mut tenths = [0; 10];
    for seed in 0..2000 {
        tenths[(Random::new(seed).unit() * 10.0) as usize] += 1;
    }
    assert!(tenths.iter().all(|count| (150..250).contains(count)), "{tenths:?}");
}
