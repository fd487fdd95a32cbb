//! LZW for GIF and TIFF, made for flat pictures.
//!
//! General encoders look up every byte of a run, and a figure is nearly all runs. This one takes
//! the longest known run in one step. It can also let a smoothed edge take a colour next to its
//! own, where that makes a known string longer.

const MOST_BITS: u32 = 12;
/// Four times the most codes, so that few entries collide.
const SLOTS: usize = 1 << (MOST_BITS + 2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Codes start at the low end of a byte.
    Gif,
    /// They start at the high end, and widen one code early.
    Tiff,
}

/// Gives the symbols that may be written in place of the one at an index, where any may.
pub(super) type StandIns<'a> = Option<&'a dyn Fn(usize) -> &'a [u8]>;

/// Symbols of so many `bits`, from 2 to 8. A fresh dictionary starts at the index `restart`.
pub(super) fn compressed<'a>(
    symbols: &'a [u8],
    bits: u32,
    dialect: Dialect,
    restart: usize,
    stand_ins: StandIns<'a>,
) -> Vec<u8> {
    let clear = 1 << bits;
    let mut output = Output { bytes: Vec::new(), pending: 0, count: 0, dialect };
    let mut width = bits + 1;
    let mut done = 0;
    for symbols in [&symbols[..restart], symbols] {
        let input = Input { symbols, bits, dialect, stand_ins };
        let mut before: Option<Stretch> = None;
        while done < symbols.len() {
            let stretch = input.stretch(done);
            let size = stretch.codes.iter().map(|code| code.1 as usize).sum();
            if let Some(codes) = before.and_then(|full| input.rest_within(size, &full)) {
                codes.into_iter().for_each(|code| output.push(code, MOST_BITS));
                done = symbols.len();
                break;
            }
            output.push(clear, width);
            stretch.codes.iter().for_each(|&(code, width)| output.push(code, width));
            width = stretch.next_width;
            done = stretch.end;
            // Only a GIF may go on with a dictionary that is full.
            before = (dialect == Dialect::Gif).then_some(stretch);
        }
    }
    output.push(clear + 1, width);
    output.push(0, 7);
    output.bytes
}

struct Input<'a> {
    symbols: &'a [u8],
    bits: u32,
    dialect: Dialect,
    stand_ins: StandIns<'a>,
}

/// The codes from a fresh dictionary until it is full.
struct Stretch {
    /// Each with its width.
    codes: Vec<(u32, u32)>,
    next_width: u32,
    /// What the last entry ends in, with which the next code must start.
    next_first: u8,
    end: usize,
    dictionary: Dictionary,
}

impl Input<'_> {
    fn stretch(&self, mut done: usize) -> Stretch {
        let early = u32::from(self.dialect == Dialect::Tiff);
        let mut dictionary = Dictionary::new(self.bits);
        let mut codes = Vec::new();
        let mut width = self.bits + 1;
        let mut first = self.symbols[done];
        while done < self.symbols.len() && dictionary.next + 2 * early < 1 << MOST_BITS {
            let (code, end) = dictionary.longest(first, done, self);
            codes.push((code, width));
            done = end;
            // A reader is one entry behind, and widens its codes once it has filled them.
            if dictionary.next + early == 1 << width {
                width += 1;
            }
            if done < self.symbols.len() {
                first = self.best_start(done, &dictionary);
                dictionary.add(code, first);
            }
        }
        Stretch { codes, next_width: width, next_first: first, end: done, dictionary }
    }

    /// The symbol at an index, or the stand-in for it that starts the longest string.
    fn best_start(&self, at: usize, dictionary: &Dictionary) -> u8 {
        let own = self.symbols[at];
        let others = self.stand_ins.map_or(&[][..], |stand_ins| stand_ins(at));
        if others.is_empty() {
            return own;
        }
        let all = others.iter().rev().copied().chain([own]);
        all.max_by_key(|&first| dictionary.longest(first, at, self).1).unwrap_or(own)
    }

    /// The codes for all that is left in a full dictionary, if they take no more than so many bits.
    fn rest_within(&self, size: usize, full: &Stretch) -> Option<Vec<u32>> {
        let mut codes = Vec::new();
        let mut done = full.end;
        while done < self.symbols.len() {
            let first = if done == full.end {
                full.next_first
            } else {
                self.best_start(done, &full.dictionary)
            };
            let (code, end) = full.dictionary.longest(first, done, self);
            codes.push(code);
            done = end;
            if codes.len() * MOST_BITS as usize > size {
                return None;
            }
        }
        Some(codes)
    }
}

struct Dictionary {
    /// A string's code in the low bits, under the code of its start and its last symbol. Zero is none.
    slots: Vec<u32>,
    /// For each symbol, the codes of its runs from the length 2 on.
    runs: Vec<Vec<u32>>,
    next: u32,
}

impl Dictionary {
    fn new(bits: u32) -> Self {
        Self { slots: vec![0; SLOTS], runs: vec![Vec::new(); 1 << bits], next: (1 << bits) + 2 }
    }

    /// Where a string and one more symbol are, or would be.
    fn slot(&self, code: u32, symbol: u8) -> usize {
        let key = code << 8 | u32::from(symbol);
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize;
        while self.slots[slot] != 0 && self.slots[slot] >> MOST_BITS != key {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    fn longer(&self, code: u32, symbol: u8) -> Option<u32> {
        let entry = self.slots[self.slot(code, symbol)];
        (entry != 0).then_some(entry & ((1 << MOST_BITS) - 1))
    }

    /// The code and the end of the longest known string that starts with `first`, and can stand for
    /// the symbols from `start` on.
    fn longest(&self, first: u8, start: usize, input: &Input<'_>) -> (u32, usize) {
        let symbols = input.symbols;
        let runs = &self.runs[usize::from(first)];
        let known = &symbols[start..symbols.len().min(start + runs.len() + 1)];
        let length = if first == known[0] { run_length(known) } else { 1 };
        let code = if length > 1 { runs[length - 2] } else { first.into() };
        match input.stand_ins {
            Some(stand_ins) => self.extended(code, start + length, symbols, stand_ins),
            None => self.extended_exactly(code, start + length, symbols),
        }
    }

    fn extended_exactly(&self, mut code: u32, mut end: usize, symbols: &[u8]) -> (u32, usize) {
        while let Some(longer) = symbols.get(end).and_then(|&symbol| self.longer(code, symbol)) {
            code = longer;
            end += 1;
        }
        (code, end)
    }

    fn extended<'a>(
        &self,
        mut code: u32,
        mut end: usize,
        symbols: &[u8],
        stand_ins: &dyn Fn(usize) -> &'a [u8],
    ) -> (u32, usize) {
        let mut best = (code, end);
        while let Some(&symbol) = symbols.get(end) {
            for other in stand_ins(end).iter().filter_map(|&other| self.longer(code, other)) {
                let found = self.extended(other, end + 1, symbols, stand_ins);
                best = if found.1 > best.1 { found } else { best };
            }
            let Some(longer) = self.longer(code, symbol) else { break };
            code = longer;
            end += 1;
        }
        if best.1 > end { best } else { (code, end) }
    }

    /// Adds the string of a code and one more symbol.
    fn add(&mut self, code: u32, symbol: u8) {
        let slot = self.slot(code, symbol);
        self.slots[slot] = (code << 8 | u32::from(symbol)) << MOST_BITS | self.next;
        let runs = &mut self.runs[usize::from(symbol)];
        if code == runs.last().copied().unwrap_or(symbol.into()) {
            runs.push(self.next);
        }
        self.next += 1;
    }
}

/// How many symbols at the start are the same.
fn run_length(symbols: &[u8]) -> usize {
    let word = [symbols[0]; 8];
    let whole = 8 * symbols.as_chunks().0.iter().take_while(|&&chunk| chunk == word).count();
    whole + symbols[whole..].iter().take_while(|&&symbol| symbol == symbols[0]).count()
}

struct Output {
    bytes: Vec<u8>,
    /// So many bits that fill no byte yet.
    pending: u32,
    count: u32,
    dialect: Dialect,
}

impl Output {
    fn push(&mut self, code: u32, width: u32) {
        let is_low_first = self.dialect == Dialect::Gif;
        self.pending = if is_low_first {
            self.pending | code << self.count
        } else {
            self.pending << width | code
        };
        self.count += width;
        while self.count >= 8 {
            self.count -= 8;
            if is_low_first {
                self.bytes.push(self.pending as u8);
                self.pending >>= 8;
            } else {
                self.bytes.push((self.pending >> self.count) as u8);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn another_decoder_reads_it_back(
            runs in prop::collection::vec((any::<u8>(), prop_oneof![9 => 1..3_usize, 1 => 1..90_usize]), 1..7000),
            bits in 2..=8_u32,
            cut in 0.0..1.0,
        ) {
            let run = |&(symbol, length): &(u8, usize)| vec![symbol >> (8 - bits); length];
            let mut symbols: Vec<_> = runs.iter().flat_map(run).collect();
            symbols.truncate(u16::MAX.into());
            let restart = (cut * symbols.len() as f64) as usize;
            let data = compressed(&symbols, bits, Dialect::Gif, restart, None);
            let width = symbols.len() as u16;
            let buffer = [&[bits as u8], &data[..]].concat().into();
            let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 768]).unwrap();
            encoder.write_lzw_pre_encoded_frame(&gif::Frame { width, height: 1, buffer, ..Default::default() }).unwrap();
            let file = encoder.into_inner().unwrap();
            let mut decoder = gif::Decoder::new(&file[..]).unwrap();
            prop_assert!(*decoder.read_next_frame().unwrap().unwrap().buffer == *symbols);
        }
    }
}
