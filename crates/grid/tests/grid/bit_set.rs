use nonet_grid::{BitSet, DigitSet, Random};
use std::collections::BTreeSet;

/// Random sets, from empty to dense, behave as the standard library's do.
fn agrees_with_a_tree_set<const WORDS: usize, const FIRST: usize>() {
    let mut random = Random::new(1);
    for size in [0, 1, 2, 3, 40, 400].repeat(20) {
        let [a, b]: [BTreeSet<usize>; 2] =
            [(); 2].map(|()| (0..size).map(|_| FIRST + random.below(64 * WORDS)).collect());
        let [x, y]: [BitSet<usize, WORDS, FIRST>; 2] =
            [&a, &b].map(|set| set.iter().copied().collect());
        for (bits, tree) in [(x & y, &a & &b), (x | y, &a | &b), (x - y, &a - &b)] {
            assert!(bits.iter().eq(tree.iter().copied()));
            assert!(bits.without_first().iter().eq(tree.iter().copied().skip(1)));
            assert_eq!((bits.len(), bits.first()), (tree.len(), tree.first().copied()));
            assert_eq!(bits.only(), tree.first().copied().filter(|_| tree.len() == 1));
            assert!((0..FIRST + 64 * WORDS).all(|one| bits.contains(one) == tree.contains(&one)));
        }
        assert_eq!((x.meets(y), x.is_within(y)), (!a.is_disjoint(&b), a.is_subset(&b)));
        let lowest = BitSet::<usize, WORDS, FIRST>::lowest(size);
        assert!(lowest.iter().eq(FIRST..FIRST + size.min(64 * WORDS)));
    }
}

#[test]
fn every_width_is_a_set() {
    agrees_with_a_tree_set::<1, 0>();
    agrees_with_a_tree_set::<1, 1>();
    agrees_with_a_tree_set::<4, 1>();
    agrees_with_a_tree_set::<6, 0>();
}

#[test]
fn a_blank_is_never_a_digit() {
    let all = DigitSet::up_to(usize::MAX);
    assert!(all.iter().eq(1..=255));
    assert_eq!((all.with(0), all.without(0), all.contains(0)), (all, all, false));
    assert!(DigitSet::single(0).is_empty());
}
