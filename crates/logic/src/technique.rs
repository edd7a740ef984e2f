use crate::Rating;

/// Makes the enum and its tables from one list: each variant with its rating in tenths, its name and
/// its title, in the order in which they are tried.
macro_rules! techniques {
    (
        $(#[$about:meta])*
        pub enum Technique;
        $($(#[$doc:meta])* $variant:ident($tenths:literal, $name:literal, $title:literal),)+
    ) => {
        nonet_grid::named_enum! {
            $(#[$about])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum Technique {
                $($(#[$doc])* $variant = $name,)+
            }
            parsed as "technique", "techniques";
        }

        impl Technique {
            const fn entry(self) -> (&'static str, u8) {
                match self {
                    $(Self::$variant => ($title, $tenths),)+
                }
            }
        }
    };
}

techniques! {
    /// A kind of deduction. Techniques order from the easiest up, and display and parse by
    /// [name](Self::name). [Each variant](#variants) gives its rating, name, pattern and result.
    ///
    /// A "direct" technique is one whose removals uncover a hidden single at once. People see these
    /// without pencil marks, so the step places the digit and removes nothing.
    ///
    /// # Techniques that assume one solution
    ///
    /// Unique rectangles, unique loops and the bivalue universal grave find cells that would give a
    /// second solution, but for a few extra candidates. So one of those is true. The Sudoku forums
    /// number what follows:
    ///
    /// | Type | The extras | Result |
    /// |---|---|---|
    /// | 1 | Lie in one cell | It loses its other candidates |
    /// | 2 | Are all one digit | A cell that sees them all loses it |
    /// | 3 | Lie in one house | They act as one cell in a naked or hidden subset |
    /// | 4 | Lie in two cells, a house's only places for another digit | Both cells keep only their extras and that digit |
    ///
    /// Type 3 adds a tenth to the rating for each cell of a naked subset past the first, or of a hidden
    /// one past the second.
    ///
    /// They use only cells on which no constraint bears, since an exchange of digits could break one.
    ///
    /// # Clues
    ///
    /// A *clue* is one constraint, or one place at which a rule of the whole grid applies. A way to fill
    /// it takes a candidate for each blank, obeys it, and gives peers different digits. With more than
    /// nine blanks, or a great many ways, only the candidates that fail at once are found.
    ///
    /// Full houses add up to a known number. Less the cages that cover most of them, that gives an
    /// *implied sum* for the cells that are left over or stick out. It is used once it has at most five
    /// blanks, or seven that all differ.
    ///
    /// # Chains
    ///
    /// A chain follows *links*. A true candidate makes false the rest of its cell, and its digit in the
    /// cell's peers. A false candidate makes true the other of a *pair*: a cell's last two candidates,
    /// or a digit's last two places in a full house. A true candidate also makes false those with which a
    /// clue or an implied sum cannot be filled, and a dynamic chain looks at each again as it goes.
    ///
    /// A chain's *complexity* is the number of such facts that it rests on, over all its cases and inner
    /// chains. Its rating is its technique's, plus a tenth for each of 6, 8, 10, 14, 18, 26, 34, 50, 66
    /// and so on that the complexity exceeds.
    pub enum Technique;

    /// **1.0**. A full house has one blank left, which takes the missing digit.
    LastCell(10, "last-cell", "Last cell"),
    /// **1.1**. A [clue](#clues) has one blank left, or limits single cells. They lose the digits that
    /// do not fit, and a last blank that is left with one takes it.
    DirectClue(11, "direct-clue", "Direct clue"),
    /// **1.2**. A digit has one place left in a full box or region, and goes there.
    HiddenSingleInBox(12, "hidden-single-in-box", "Hidden single in a box"),
    /// **1.3**. Only one set of digits can make a cage's sum. A cell that only one of them fits
    /// takes it. Failing that, its cells lose the other digits, and a cell that sees all the places of one
    /// of its digits loses that.
    SoleCombination(13, "sole-combination", "Sole combination"),
    /// **1.4**. An [implied sum](#clues) of one house has one blank left, which takes what is missing.
    InnieOutie(14, "innie-outie", "Innie or outie"),
    /// **1.5**. A digit has one place left in any full house, and goes there.
    HiddenSingle(15, "hidden-single", "Hidden single"),
    /// **1.7**. Pointing leaves a digit one place in another box, and it goes there.
    DirectPointing(17, "direct-pointing", "Direct pointing"),
    /// **1.9**. Claiming leaves a digit one place in a parallel line, and it goes there.
    DirectClaiming(19, "direct-claiming", "Direct claiming"),
    /// **2.0**. A hidden pair leaves a third digit one place in the same house, and it goes there.
    DirectHiddenPair(20, "direct-hidden-pair", "Direct hidden pair"),
    /// **2.1**. The same as an innie or outie, for several houses together.
    AreaInnieOutie(21, "area-innie-outie", "Innie or outie of an area"),
    /// **2.3**. A cell has one candidate left, and takes it.
    NakedSingle(23, "naked-single", "Naked single"),
    /// **2.4**. A cage's cells lose the candidates that are in no way to make its sum.
    Combinations(24, "combinations", "Cage combinations"),
    /// **2.4**. The cells of any [clue](#clues) lose the candidates that are in no way to fill it.
    Clue(24, "clue", "Clue"),
    /// **2.5**. A hidden triple leaves a fourth digit one place in the same house, and it goes
    /// there.
    DirectHiddenTriple(25, "direct-hidden-triple", "Direct hidden triple"),
    /// **2.6**. A digit's places in a full box or region all lie in one other house. The rest of
    /// that house loses the digit.
    Pointing(26, "pointing", "Pointing"),
    /// **2.7**. Every way to fill a clue has some digit. A cell that sees all its places there loses it.
    CluePointing(27, "clue-pointing", "Pointing from a clue"),
    /// **2.8**. A digit's places in a line, or any full house but a box, all lie in one other
    /// house. The rest of that house loses the digit.
    Claiming(28, "claiming", "Claiming"),
    /// **2.9**. The cells of an [implied sum](#clues) of one house lose the candidates that are in no way
    /// to make it.
    HouseSum(29, "house-sum", "Sum of a house"),
    /// **3.0**. Two cells of a house have only two candidates between them. The rest of the house
    /// loses those digits.
    NakedPair(30, "naked-pair", "Naked pair"),
    /// **3.2**. A digit's places in two rows lie in two columns, so the rest of those columns loses
    /// it. The same holds with rows and columns exchanged.
    XWing(32, "x-wing", "X-wing"),
    /// **3.3**. Every place of a digit in a full house rules out some candidate, by sight or by one clue.
    /// That candidate is removed.
    ClueClaiming(33, "clue-claiming", "Claiming through clues"),
    /// **3.4**. Two digits have only two places between them in a full house. Those cells lose
    /// their other candidates.
    HiddenPair(34, "hidden-pair", "Hidden pair"),
    /// **3.5**. The same as the sum of a house, for several houses together.
    AreaSum(35, "area-sum", "Sum of an area"),
    /// **3.6**. Three cells of a house have only three candidates between them. The rest of the
    /// house loses those digits.
    NakedTriple(36, "naked-triple", "Naked triple"),
    /// **3.8**. A digit's places in three rows lie in three columns, so the rest of those columns
    /// loses it. The same holds with rows and columns exchanged.
    Swordfish(38, "swordfish", "Swordfish"),
    /// **4.0**. Three digits have only three places between them in a full house. Those cells lose
    /// their other candidates.
    HiddenTriple(40, "hidden-triple", "Hidden triple"),
    /// **4.1**. The same as pointing from a clue, for an implied sum.
    SumPointing(41, "sum-pointing", "Pointing from a sum"),
    /// **4.2**. A cell with the candidates XY has one peer with XZ and another with YZ. A cell that
    /// sees both of those loses Z.
    XyWing(42, "xy-wing", "XY-wing"),
    /// **4.4**. A cell with the candidates XYZ has one peer with XZ and another with YZ. A cell
    /// that sees all three loses Z.
    XyzWing(44, "xyz-wing", "XYZ-wing"),
    /// **4.5 up**. Four cells would let two digits be exchanged, but for some extra candidates. So
    /// [an extra is true](#techniques-that-assume-one-solution).
    UniqueRectangle(45, "unique-rectangle", "Unique rectangle"),
    /// **4.6 up**. The same as a unique rectangle, in six cells or more. A loop of eight starts at
    /// 4.7, and a longer one at 5.0.
    UniqueLoop(46, "unique-loop", "Unique loop"),
    /// **5.0**. Four cells of a house have only four candidates between them. The rest of the house
    /// loses those digits.
    NakedQuad(50, "naked-quad", "Naked quad"),
    /// **5.2**. A digit's places in four rows lie in four columns, so the rest of those columns
    /// loses it. The same holds with rows and columns exchanged.
    Jellyfish(52, "jellyfish", "Jellyfish"),
    /// **5.4**. Four digits have only four places between them in a full house. Those cells lose
    /// their other candidates.
    HiddenQuad(54, "hidden-quad", "Hidden quad"),
    /// **5.6 up**. The bivalue universal grave. But for some extra candidates, every blank has two
    /// candidates and every digit two places in a house. Solutions would then come in pairs, so [an
    /// extra is true](#techniques-that-assume-one-solution). Types 2 to 4 start at 5.7.
    Bug(56, "bug", "Bivalue universal grave"),
    /// **6.2**. With some candidate, every way to fill two cells would empty a cell that sees both.
    /// That candidate is removed.
    AlignedPair(62, "aligned-pair", "Aligned pair exclusion"),
    /// **6.5 up**. A loop of [links](#chains) on one digit. Either its odd candidates are all true
    /// or its even ones are, so another cell that sees a digit in both sets loses it.
    XCycle(65, "x-cycle", "X-cycle"),
    /// **6.5 up**. The same as an X-cycle, through cells that have two candidates.
    YCycle(65, "y-cycle", "Y-cycle"),
    /// **6.6 up**. Links on one digit lead from a candidate's truth to its falsehood, so it is
    /// removed. Or they lead the other way, and it is placed.
    XChain(66, "x-chain", "X-chain"),
    /// **7.0 up**. The same as an X-chain, with links of any kind.
    Chain(70, "chain", "Chain"),
    /// **7.0 up**. The same as an X-cycle, with links of any kind.
    Cycle(70, "cycle", "Cycle"),
    /// **7.5**. With some candidate, every way to fill three cells would empty a cell that sees
    /// them all. That candidate is removed.
    AlignedTriplet(75, "aligned-triplet", "Aligned triplet exclusion"),
    /// **7.5 up**. An assumption about one candidate leaves no way to place the rest of its digit,
    /// so the assumption is wrong.
    Nishio(75, "nishio", "Nishio"),
    /// **8.0 up**. Every candidate of a cell, or every place of a digit in a full house, leads by
    /// links to the same result, so that holds.
    MultipleChain(80, "multiple-chain", "Multiple chain"),
    /// **8.5 up**. An assumption leads to a contradiction, or every case to the same result. It may
    /// use the pairs that its own removals make.
    DynamicChain(85, "dynamic-chain", "Dynamic chain"),
    /// **9.0 up**. A dynamic chain that also uses locked candidates, naked and hidden pairs, and
    /// X-wings.
    DynamicChainPlus(90, "dynamic-chain-plus", "Dynamic chain with patterns"),
    /// **9.5 up**. A dynamic chain that uses those patterns, and simple chains.
    NestedChain(95, "nested-chain", "Nested chain"),
    /// **10.0 up**. A dynamic chain that uses those patterns, and simple and multiple chains.
    NestedMultipleChain(100, "nested-multiple-chain", "Nested multiple chain"),
    /// **10.5 up**. A dynamic chain that uses those patterns, and dynamic chains.
    NestedDynamicChain(105, "nested-dynamic-chain", "Nested dynamic chain"),
    /// **11.0 up**. A dynamic chain that uses those patterns, and dynamic and nested chains.
    TwiceNestedChain(110, "twice-nested-chain", "Twice nested chain"),
}

impl Technique {
    /// Its name at the start of a sentence, such as `Naked single`.
    pub const fn title(self) -> &'static str {
        self.entry().0
    }

    /// The difficulty of its easiest steps. Long chains and loops add to it.
    pub const fn rating(self) -> Rating {
        Rating::from_tenths(self.entry().1)
    }

    /// Whether it holds only in a puzzle that has exactly one solution.
    pub const fn assumes_one_solution(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::UniqueLoop | Self::Bug)
    }

    /// Whether it applies only to a puzzle with constraints. Sudoku Explainer has none of these, so
    /// their ratings are this crate's own.
    pub const fn needs_clues(self) -> bool {
        use Technique::*;
        matches!(
            self,
            DirectClue | SoleCombination | Combinations | Clue | CluePointing | ClueClaiming
        ) || matches!(self, InnieOutie | AreaInnieOutie | HouseSum | AreaSum | SumPointing)
    }

    /// The first technique of its family. A family's ratings overlap, so all its techniques are
    /// tried, and the easiest step of any of them is taken.
    pub(crate) const fn family(self) -> Self {
        match self {
            Self::UniqueLoop => Self::UniqueRectangle,
            Self::YCycle | Self::XChain | Self::Chain | Self::Cycle => Self::XCycle,
            _ => self,
        }
    }

    pub(crate) fn is_chain(self) -> bool {
        self >= Self::XCycle && self != Self::AlignedTriplet
    }
}
