//! One figure's file may be another's input. This finds what each needs, and an order to build in.

use std::collections::{BTreeSet, HashMap};
use std::path::{self, Path, PathBuf};

use super::folders::Folders;
use super::location::ManifestLocation;
use super::manifest::Manifest;
use super::names;
use crate::Error;
use crate::command::target::NUMBER;
use crate::export::files;
use crate::input::listed;

/// A figure goes by its position in the manifest.
pub(super) struct BuildOrder {
    /// For each figure, the inputs that other figures write.
    pub of_figure: Vec<Vec<MadeInput>>,
    /// Every file in the gallery's folders that the manifest reads, its own among them.
    pub read: BTreeSet<String>,
    /// The figures of one wave need only those of earlier waves.
    waves: Vec<Vec<usize>>,
}

pub(super) struct MadeInput {
    pub file: String,
    pub maker: usize,
}

impl BuildOrder {
    /// Refuses figures that wait for each other.
    pub fn of(
        manifest: &Manifest,
        location: &ManifestLocation,
        folders: &Folders,
    ) -> Result<Self, Error> {
        let out = folders.starts();
        let outputs = manifest.figures.iter().enumerate().flat_map(|(index, figure)| {
            figure.outputs.iter().map(move |output| (output.file.to_lowercase(), index))
        });
        // By names in lower case, since many systems ignore the difference.
        let (series, single): (Vec<_>, Vec<_>) = outputs.partition(|it| it.0.contains(NUMBER));
        let single = HashMap::<_, _>::from_iter(single);
        let maker_of = |file: &str| {
            let of_series = || series.iter().find(|(name, _)| names::is_of_series(file, name));
            single.get(file).copied().or_else(|| of_series().map(|&(_, maker)| maker))
        };
        let mut read = BTreeSet::new();
        read.extend(location.manifest.iter().flat_map(|file| names_on_the_way(file, &out)));
        let mut of_figure = Vec::new();
        for (index, figure) in manifest.figures.iter().enumerate() {
            let mut needs = Vec::new();
            let inputs = figure.files_read(&location.sources);
            for file in inputs.iter().flat_map(|input| names_on_the_way(input, &out)) {
                // A figure that reads its own file is refused when it is drawn.
                let maker = maker_of(&file.to_lowercase()).filter(|&maker| maker != index);
                needs.extend(maker.map(|maker| MadeInput { file: file.clone(), maker }));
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

    /// The waves of all figures, or of `only` some with those that they need.
    pub fn waves(&self, only: Option<BTreeSet<usize>>) -> Vec<Vec<usize>> {
        let mut waves = self.waves.clone();
        let Some(mut wanted) = only else { return waves };
        for wave in waves.iter_mut().rev() {
            wave.retain(|figure| wanted.contains(figure));
            let needs = wave.iter().flat_map(|&figure| &self.of_figure[figure]);
            wanted.extend(needs.map(|need| need.maker));
        }
        waves
    }
}

/// What leads to a file in the gallery's folders: its own name, a link's or a folder's.
fn names_on_the_way(file: &Path, folders: &HashMap<PathBuf, &str>) -> BTreeSet<String> {
    let typed = path::absolute(file).unwrap_or(file.into());
    let real = files::resolved(&typed);
    let name = |step: &Path| {
        let start = folders.get(&files::resolved(step.parent()?))?;
        Some(format!("{start}{}", step.file_name()?.to_str()?))
    };
    typed.ancestors().chain(real.ancestors()).filter_map(name).collect()
}

/// Fails with the figures that can never start.
fn waves(needs: &[Vec<MadeInput>]) -> Result<Vec<Vec<usize>>, Vec<usize>> {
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
