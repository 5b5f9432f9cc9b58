use engrave_core::Random;
use engrave_portrait::{Colour, Separation};

#[test]
fn any_mixture_of_the_inks_is_found_again() {
    let mut random = Random::new(3);
    for (inks, paper) in [
        ("cyan,magenta,yellow", "white"),
        ("black,b7410e", "ivory"),
        ("1b2a6b,c8281e,f2b705", "white"),
        ("black,cmyk(100,0,0,0),cmyk(0,100,0,0),cmyk(0,0,100,0),orange,green", "white"),
        ("white,orange,steelblue", "14161c"),
        ("white,black,crimson", "b08d57"),
    ] {
        let mut separation = Separation::new(&inks.parse().unwrap(), paper.parse().unwrap());
        for _ in 0..200 {
            let wanted = separation.mixture(&[(); 6].map(|()| 0.9 * random.unit() * random.unit()));
            let coverages = separation.coverages(wanted);
            let found = separation.mixture(&coverages);
            assert!(
                (0..3).all(|i| (found[i] - wanted[i]).abs() < 0.055),
                "{inks}: {found:?} for {wanted:?}"
            );
        }
    }
}

#[test]
fn a_colour_out_of_reach_keeps_its_lightness_and_grey_is_left_to_the_darkest_ink() {
    let mut separation = Separation::new(&"crimson,black".parse().unwrap(), Colour::CLEAR);
    let [red, black, ..] = separation.coverages([0.5; 3]);
    assert!(separation.key() == 1 && red < 0.01 && (black - 0.5).abs() < 0.01);
    // This blue has an L* of 52, as a grey of 0.49 has.
    let [red, black, ..] = separation.coverages([0.27, 0.51, 0.71]);
    assert!(red < 0.01 && (black - 0.51).abs() < 0.03, "{red} {black}");
}
