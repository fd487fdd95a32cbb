//! One figure's file may be another's input. This finds what each needs, and an order to build in.

use std::collections::{BTreeSet, HashMap};
use std::path::{self, Path};

use super::manifest::Manifest;
use super::names;
use super::places::Places;
use crate::Error;
use crate::export::files;
use crate::input::listed;

/// A figure goes by its position in the manifest.
pub(super) struct Needs {
    /// For each figure, the inputs that other figures write.
    of_figure: Vec<Vec<Need>>,
    /// Every name in the gallery's folder that the manifest reads, its own among them.
    pub read: BTreeSet<String>,
    /// The figures of one wave need only those of earlier waves.
    waves: Vec<Vec<usize>>,
}

pub(super) struct Need {
    pub file: String,
    pub maker: usize,
}

impl Needs {
    /// Refuses figures that wait for each other.
    pub fn of(manifest: &Manifest, places: &Places, out: &Path) -> Result<Self, Error> {
        let out = files::resolved(&path::absolute(out).unwrap_or(out.into()));
        let makers = Makers::of(manifest);
        let mut read = BTreeSet::new();
        read.extend(places.manifest.iter().flat_map(|file| names_on_the_way(file, &out)));
        let mut of_figure = Vec::new();
        for (index, figure) in manifest.figures.iter().enumerate() {
            let mut needs = Vec::new();
            let inputs = figure.files_read(&places.sources);
            for file in inputs.iter().flat_map(|input| names_on_the_way(input, &out)) {
                // A figure that reads its own file is refused when it is drawn.
                let maker = makers.of_file(&file).filter(|&maker| maker != index);
                needs.extend(maker.map(|maker| Need { file: file.clone(), maker }));
                read.insert(file);
            }
            of_figure.push(needs);
        }
        let waves = waves(&of_figure).map_err(|waiting| {
            let name = |index: usize| format!("`{}`", manifest.figures[index].name);
            let names = listed(waiting.into_iter().map(name), 6);
            Error::new(format!("the figures {names} wait for each other's files"))
                .with_hint("rename a figure that has the name of an input")
        })?;
        Ok(Self { of_figure, read, waves })
    }

    pub fn of_figure(&self, figure: usize) -> &[Need] {
        &self.of_figure[figure]
    }

    /// The waves of all figures, or of `only` one with those that it needs.
    pub fn waves(&self, only: Option<usize>) -> Vec<Vec<usize>> {
        let Some(only) = only else { return self.waves.clone() };
        let mut wanted = BTreeSet::from([only]);
        let mut waves = self.waves.clone();
        for wave in waves.iter_mut().rev() {
            wave.retain(|figure| wanted.contains(figure));
            let needs = wave.iter().flat_map(|&figure| &self.of_figure[figure]);
            wanted.extend(needs.map(|need| need.maker));
        }
        waves
    }
}

/// Who writes which file, by names in lower case, since many systems ignore the difference.
struct Makers {
    single: HashMap<String, usize>,
    series: Vec<(String, usize)>,
}

impl Makers {
    fn of(manifest: &Manifest) -> Self {
        let mut makers = Self { single: HashMap::new(), series: Vec::new() };
        for (index, figure) in manifest.figures.iter().enumerate() {
            let files = figure.files(None).map(|file| (file.to_lowercase(), index));
            if figure.is_series() {
                makers.series.extend(files);
            } else {
                makers.single.extend(files);
            }
        }
        makers
    }

    fn of_file(&self, file: &str) -> Option<usize> {
        let file = file.to_lowercase();
        let series = || self.series.iter().find(|(name, _)| names::is_of_series(&file, name));
        self.single.get(&file).copied().or_else(|| series().map(|&(_, maker)| maker))
    }
}

/// The names in the folder `out` that lead to a file: its own, a link's or a folder's.
fn names_on_the_way(file: &Path, out: &Path) -> BTreeSet<String> {
    let typed = path::absolute(file).unwrap_or(file.into());
    let real = files::resolved(&typed);
    let is_in_out = |step: &&Path| step.parent().is_some_and(|it| files::resolved(it) == out);
    let steps = typed.ancestors().chain(real.ancestors()).filter(is_in_out);
    steps.filter_map(|step| Some(step.file_name()?.to_str()?.to_owned())).collect()
}

/// Fails with the figures that can never start.
fn waves(needs: &[Vec<Need>]) -> Result<Vec<Vec<usize>>, Vec<usize>> {
    let mut is_built = vec![false; needs.len()];
    let mut waiting: Vec<_> = (0..needs.len()).collect();
    let mut waves = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |figure: &mut usize| needs[*figure].iter().all(|need| is_built[need.maker]);
        let wave: Vec<_> = waiting.extract_if(.., is_ready).collect();
        if wave.is_empty() {
            return Err(waiting);
        }
        wave.iter().for_each(|&figure| is_built[figure] = true);
        waves.push(wave);
    }
    Ok(waves)
}
