//! Tests that the raster's fast paths give the general path's picture, which takes every layer.

use image::RgbaImage;

use crate::carpet::{Carpet, Pattern};
use crate::figure::{Arrangement, Page};
use crate::render::Raster;
use crate::scene::Scene;
use crate::{CarpetFigure, CarpetStyle, Figure, Format, Highlight, Mark, Place, Theme};

fn scene_of(figure: &Figure) -> Scene {
    Page::new(figure.content(0..1).unwrap(), Arrangement::Sheet).unwrap().scene(0)
}

fn differences(a: &RgbaImage, b: &RgbaImage) -> Vec<u8> {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).collect()
}

#[test]
fn stamped_tiles_give_the_picture_of_outlines() {
    let carpets = [Carpet::classic(12), Carpet::shaped(15, 10, 12, Pattern::Random { seed: 2 })];
    for carpet in carpets.map(Result::unwrap) {
        for (cell, theme) in
            [(4, Theme::light()), (9, Theme::print()), (16, Theme::dark()), (64, Theme::light())]
        {
            let figure = Figure::carpet(carpet.clone()).cell(cell).theme(theme).bare(true);
            let scene = scene_of(&figure);
            let apart = differences(
                &Raster::new(&scene).image(),
                &Raster::stamping_up_to(&scene, 0.0).image(),
            );
            // Curves are flattened a little differently from a tile's own origin.
            let mean = apart.iter().map(|&d| f64::from(d)).sum::<f64>() / apart.len() as f64;
            assert!(
                mean < 0.2 && apart.iter().all(|&d| d <= 48),
                "{cell} px: {mean}, {:?}",
                apart.iter().max()
            );
        }
    }
}

#[test]
fn stamped_flat_cells_give_the_picture_of_outlines() {
    let winding = Carpet::shaped(15, 10, 12, Pattern::Random { seed: 2 }).unwrap();
    let classic = || CarpetFigure::new([Carpet::classic(12).unwrap()]);
    for style in [CarpetStyle::Cells, CarpetStyle::Arrows] {
        let figures = [
            CarpetFigure::new([winding.clone()]),
            classic().split(true).track(true),
            classic().only(Highlight::Snakes(vec![3, 8])),
        ];
        for figure in figures {
            let scene = scene_of(&figure.style(style).build().unwrap().cell(16).bare(true));
            let outlines = Raster::stamping_up_to(&scene, 0.0).image();
            let apart = differences(&Raster::new(&scene).image(), &outlines);
            assert!(apart.iter().all(|&d| d <= 48), "{style:?}: {:?}", apart.iter().max());
        }
    }
}

#[test]
fn a_large_indexed_png_is_within_8_levels_of_the_direct_one() {
    for theme in [Theme::light(), Theme::dark()] {
        let figure = Figure::carpet(Carpet::classic(170).unwrap())
            .cell(16)
            .theme(theme)
            .mark(Mark::outline([Place::block(9..=60, 70..=120)]).text("here"));
        let mut png = Vec::new();
        crate::write(&figure, Format::Png, &mut png).unwrap();
        let reader = png::Decoder::new(std::io::Cursor::new(&png)).read_info().unwrap();
        assert_eq!(reader.info().color_type, png::ColorType::Indexed);
        let direct = Raster::new(&scene_of(&figure)).image();
        assert!(
            differences(&image::load_from_memory(&png).unwrap().into(), &direct)
                .iter()
                .all(|&d| d <= 8)
        );
    }
}
