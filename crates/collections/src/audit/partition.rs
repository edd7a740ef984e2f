/// Numbers from 0, in sets that can be joined: a union-find.
#[derive(Clone, Debug, Default)]
pub(super) struct Partition {
    /// For each number, a smaller one of its set, or itself.
    parents: Vec<usize>,
}

impl Partition {
    /// The numbers below `count`, each in a set of its own.
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Adds the next number in a set of its own, and returns it.
    pub(super) fn push(&mut self) -> usize {
        self.parents.push(self.parents.len());
        self.parents.len() - 1
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.parents[one.max(other)] = one.min(other);
    }

    /// The smallest number in the set of `number`.
    pub(super) fn first(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }
}
