//! `--animate` and `--theme auto`, as far as no browser is needed.

use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Frame, RgbaImage};
use kilim::carpet::Carpet;
use kilim::{Export, Figure, Format};

use crate::support::samples::unlike;
use crate::support::sandbox::Sandbox;

fn frames(sandbox: &Sandbox, line: &str) -> Vec<Frame> {
    let apng = sandbox.ok(&format!("{line} --animate --format apng")).bytes;
    let decoder = PngDecoder::new(Cursor::new(apng)).unwrap().apng().unwrap();
    decoder.into_frames().collect_frames().unwrap()
}

fn svg(sandbox: &Sandbox, line: &str) -> String {
    String::from_utf8(sandbox.ok(&format!("{line} --format svg")).bytes).unwrap()
}

/// In milliseconds.
fn period(svg: &str) -> u32 {
    let (before, _) = svg.split_once("ms ").unwrap();
    before.rsplit(' ').next().unwrap().parse().unwrap()
}

/// The first frame in which the middle of a cell of 20 pixels is not as in the first.
fn reached(frames: &[Frame], (row, column): (u32, u32)) -> usize {
    let middle = |frame: &Frame| *frame.buffer().get_pixel(20 * column - 10, 20 * row - 10);
    frames.iter().position(|frame| middle(frame) != middle(&frames[0])).unwrap()
}

#[test]
fn every_kind_of_carpet_ends_as_its_still() {
    let sandbox = Sandbox::new();
    for flags in [
        "",
        "--style cells",
        "--style arrows",
        "--split",
        "--crop 2:4,3:7",
        "--shape 4x7",
        "--labels cells",
        "--highlight odd",
        "--theme print",
        "--mark tail:6",
    ] {
        let line = format!("carpet 7 --bare --cell 32 {flags}");
        let frames = frames(&sandbox, &line);
        let still = sandbox.png(&line);
        assert!(unlike(frames[frames.len() - 1].buffer(), &still, 40) < 0.002, "{flags}");
        assert!(frames.len() > 20 && unlike(frames[0].buffer(), &still, 20) > 0.1, "{flags}");
    }
}

#[test]
fn a_snake_crawls_from_its_head_at_an_even_pace() {
    let frames = frames(&Sandbox::new(), "carpet 9 --bare --cell 20 --hide turns --labels none");
    let ninth = [(5, 2), (5, 3), (5, 4), (5, 5), (4, 5), (3, 5), (2, 5), (1, 5)];
    let times = ninth.map(|cell| reached(&frames, cell));
    assert!(times.windows(2).all(|two| (2..=4).contains(&(two[1] - two[0]))), "{times:?}");
}

#[test]
fn the_ls_come_before_the_track() {
    let frames = frames(&Sandbox::new(), "carpet 9 --track --bare --cell 20");
    assert!(reached(&frames, (1, 5)) < reached(&frames, (1, 6)));
}

#[test]
fn a_users_snake_grows_on_from_where_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("states.txt", "4 4 . .\n\n4 4 4 4\n");
    let frames = frames(&sandbox, "carpet --states states.txt --bare --cell 20 --labels none");
    let laid = reached(&frames, (1, 2));
    let second = |frame: &Frame| *frame.buffer().get_pixel(27, 10);
    assert!(laid < reached(&frames, (1, 3)) && reached(&frames, (1, 3)) < reached(&frames, (1, 4)));
    assert!(frames[laid + 1..].iter().all(|frame| second(frame) == second(&frames[laid + 1])));
}

#[test]
fn a_queen_slides_over_the_squares_between() {
    let sandbox = Sandbox::new();
    sandbox.write("states.txt", "1 _ _ _\n4 _ _ _\n");
    let frames = frames(&sandbox, "queens --states states.txt --bare --cell 20");
    assert!(reached(&frames, (1, 2)) < reached(&frames, (1, 3)));
    let between = |image: &RgbaImage| [30, 50].map(|x| *image.get_pixel(x, 10));
    assert_eq!(between(frames[frames.len() - 1].buffer()), between(frames[0].buffer()));
}

#[test]
fn a_search_with_a_bound_ends_on_the_best() {
    let sandbox = Sandbox::new();
    let line = "queens --size 5 --random --bare --cell 32";
    let frames = frames(&sandbox, &format!("{line} --search bound --delay 40"));
    assert!(unlike(frames[frames.len() - 1].buffer(), &sandbox.png(line), 40) < 0.002);
}

#[test]
fn a_long_search_speeds_up_unless_a_step_has_its_time() {
    let sandbox = Sandbox::new();
    let search = svg(&sandbox, "queens 8 --animate");
    assert!(period(&search) < 30_000 && search.len() < 225_000, "{} bytes", search.len());
    let timed = |delay| period(&svg(&sandbox, &format!("carpet 9 --animate --delay {delay}")));
    assert_eq!(timed(300) - timed(200), 9 * 100);
    assert!(svg(&sandbox, "carpet 9 --animate").len() < 2 * svg(&sandbox, "carpet 9").len());
}

#[test]
fn a_gif_has_frames_between_the_steps_and_rests_at_the_end() {
    let gif = Sandbox::new().ok("queens 4 --animate --cell 24 --format gif").bytes;
    let frames = GifDecoder::new(Cursor::new(gif)).unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.len() > 24);
    assert!(Duration::from(frames[frames.len() - 1].delay()) > Duration::from_secs(2));
}

#[test]
fn only_motion_and_auto_bring_a_style() {
    let sandbox = Sandbox::new();
    let styles = |flags| svg(&sandbox, &format!("carpet 4 {flags}")).matches("<style").count();
    assert_eq!(["", "--steps", "--theme dark"].map(styles), [0; 3]);
    assert_eq!(["--animate", "--theme auto", "--animate --theme auto"].map(styles), [1; 3]);
    assert!(sandbox.png("carpet 4 --theme auto") == sandbox.png("carpet 4"));
    assert!(!svg(&sandbox, "carpet 4 --theme auto --transparent").contains("<rect"));
    sandbox.ok("carpet 2 --steps --theme auto -o step{n}.svg");
    assert!(sandbox.text("step2.svg").contains("prefers-color-scheme:dark"));
}

#[test]
fn what_cannot_move_is_refused_with_a_way_out() {
    let sandbox = Sandbox::new();
    sandbox.refuses("carpet 9 --animate -o a.png", "moving.svg");
    sandbox.refuses("carpet 9 --animate -o a{n}.svg", "without {n}");
    sandbox.refuses("carpet 400 --cell 16 --animate -o a.svg", "gif");
    sandbox.refuses("carpet 3000 --theme auto -o a.svg", "limit of 4000000 cells");
    let still = Figure::carpet(Carpet::classic(3).unwrap()).animate(true);
    assert!(Export::new(&still, Format::Svg).unwrap_err().message().contains("no steps"));
}

#[test]
fn a_sheet_gives_its_figures_steps_unless_one_has_them() {
    let sandbox = Sandbox::new();
    let sheet = |figures| sandbox.ok(&format!("sheet --animate --format svg {figures}")).bytes;
    assert!(sheet("carpet 3 + queens 4") == sheet("carpet 3 --steps + queens 4 --steps"));
    assert!(sheet("carpet 3 --steps + queens 4").len() < sheet("carpet 3 + queens 4").len());
}

#[test]
fn the_gif_of_eight_queens_is_no_larger_than_matplotlibs() {
    let bytes = Sandbox::new().ok("queens 8 --steps --format gif").bytes.len();
    assert!(bytes <= 583_186, "{bytes} bytes");
}
