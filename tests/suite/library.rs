//! The typed requests give what the command line gives, and refuse what it refuses.

use leapers::commands::*;
use leapers::{
    Board, Case, ColorScale, Coords, Error, ErrorKind, Figure, Format, Knight, Labels, Length, Look, Origin, Outside,
    PagePart, Square, Topology,
};

use crate::support::{Folder, bytes, project};

fn case(knight: &str, side: u32, start: &str) -> Case {
    Case::new(knight.parse().unwrap(), Board::new(side, side, Topology::Bounded).unwrap(), start.parse().unwrap())
        .unwrap()
}

#[test]
fn every_request_gives_its_command_lines_bytes_in_every_format() -> Result<(), Error> {
    let one = || [case("2,1", 5, "b1")];
    let two = || [case("2,1", 5, "b1"), case("camel", 5, "b1")];
    let plain = Look::default();
    let busy = Look::dark().background("#102030")?.palette("magma")?.scale(2).title("T").cell(30).labels(Labels::Off);
    let busy = busy.columns(1).origin(Origin::Top).delay(100).hold(300).once(true);
    let style = "--theme dark --background '#102030' --palette magma --scale 2 --title T";
    let panels = format!("{style} --cell 30 --labels off --columns 1");
    let timing = "--delay 100 --hold 300 --once";
    let pairs: [(Figure, String); 19] = [
        (Reach::new(one()).draw(&plain)?, "reach".to_owned()),
        (Reach::new(two()).draw(&plain.clone().table(true).bare(true))?, "reach 2,1 3,1 --table --bare".to_owned()),
        (
            Reach::new(two()).to("e5".parse()?).cycle(3).draw(&busy)?,
            format!("reach 2,1 3,1 --to 4,4 --cycle 3 {panels} --origin top {timing}"),
        ),
        (Roam::new(one()).steps(3).draw(&plain)?, "roam --steps 3".to_owned()),
        (
            Roam::new(one()).steps(4).seed(9).fall(true).color_by(ColorBy::Parity).tween(2).draw(&busy)?,
            format!("roam --steps 4 --seed 9 --fall --color-by parity --tween 2 {panels} --origin top {timing}"),
        ),
        (
            Survival::new(two())
                .steps(6)
                .log(true)
                .exact(true)
                .formula(true)
                .simulate(50)
                .seed(3)
                .draw(&busy.clone().bare(true))?,
            format!("survival 2,1 3,1 --steps 6 --log --exact --formula --simulate 50 --seed 3 {style}"),
        ),
        (
            Classes::new(one()).outside(Outside::Sink).orbits(true).condense(true).probabilities(true).draw(&plain)?,
            "classes --outside sink --orbits --condense --probabilities".to_owned(),
        ),
        (
            Map::new(one()).show(Field::Occupancy).steps(2).exact(true).draw(&plain)?,
            "map --show occupancy --steps 2 --exact".to_owned(),
        ),
        (
            Matrix::new(case("2,1", 5, "b1"))
                .part(Part::Q)
                .power(2)
                .outside(Outside::Rim)
                .orbits(true)
                .exact(true)
                .draw(&busy)?,
            "matrix --part Q --power 2 --outside rim --orbits --exact".to_owned(),
        ),
        (Leaps::new(two()).draw(&plain)?, "leaps 2,1 3,1".to_owned()),
        (Survival::new(one()).at([4, 1]).digits(2).draw(&plain)?, "survival --at 1,4 --digits 2".to_owned()),
        (Matrix::new(case("2,1", 5, "b1")).digits(2).draw(&plain)?, "matrix --digits 2".to_owned()),
        (
            Map::new(one()).show(Field::Occupancy).steps(1).legal(true).digits(2).draw(&plain)?,
            "map --show occupancy --steps 1 --legal --digits 2".to_owned(),
        ),
        (Explain::new(two()).draw(&plain)?, "explain 2,1 3,1".to_owned()),
        (Tour::new(two()).reachable(true).seed(3).draw(&plain)?, "tour 2,1 3,1 --reachable --seed 3".to_owned()),
        (Tour::new(one()).symmetry(Symmetry::Half).draw(&plain)?, "tour --symmetry half".to_owned()),
        (Tour::new(one()).closed(true).effort(2).draw(&plain)?, "tour --closed --effort 2".to_owned()),
        (Roam::new(one()).path(["b1".parse()?, "c3".parse()?]).draw(&plain)?, "roam --path 1,0-2,2".to_owned()),
        (Atlas::new(two()).show(Measure::Depth).draw(&plain)?, "atlas 2,1 3,1 --show depth".to_owned()),
    ];
    let on_five = pairs.into_iter().map(|(figure, line)| (figure, line + " --board 5 --from 1,0"));
    let clock = (
        Clock::new([6, 5]).stride(2).start(1).draw(&busy)?,
        format!("clock 6 5 --stride 2 --start 1 {panels} {timing}"),
    );
    for (figure, line) in on_five.chain([clock]) {
        assert!(figure.formats().len() >= 2);
        // A graph holds only one case.
        let is_refused = |format: &Format| line.contains("2,1 3,1") && [Format::Dot, Format::Graphml].contains(format);
        for format in figure.formats().into_iter().filter(|format| !is_refused(format)) {
            assert!(figure.encode(format)? == bytes(&line, format), "{line} as {format}");
        }
    }
    Ok(())
}

#[test]
fn every_setting_of_the_page_is_a_flag_a_manifest_key_and_a_part_of_the_recipe() -> Result<(), Error> {
    let font = std::fs::read(project("fonts/SourceSans3-Bold.ttf")).unwrap();
    let look = Look::light().width("15cm".parse::<Length>()?).height(500).font_size(12).hide(PagePart::Grid);
    let look = look.font("a.ttf", font.clone())?.bold_font("b.ttf", font.clone())?;
    let look = look.subtitle("S").alt("A").caption("C").note("N").rename("Moves", "M");
    let look = look.coords(Coords::FromOne).flip(true).color_scale(ColorScale::Each);
    let look = look.mark("c3".parse()?, "here").arrow("a1".parse()?, "b3".parse()?).frame(2);
    let drawn = Reach::new([case("2,1", 5, "a1"), case("3,1", 5, "a1")]).draw(&look)?.encode(Format::Svg)?;

    let settings = "board=5 width=15cm height=500 font-size=12 hide=grid font=a.ttf bold-font=b.ttf subtitle=S alt=A \
        caption=C note=N rename=Moves=M coords=1 color-scale=each mark=c3:here arrow=a1:b3 frame=2";
    let mut line = "reach 2,1 3,1 --flip -o line.svg".to_owned();
    let mut manifest =
        "[[figure]]\nkind = 'reach'\nknights = ['2,1', '3,1']\nflip = true\noutput = 'a.svg'\n".to_owned();
    for (key, value) in settings.split(' ').flat_map(|setting| setting.split_once('=')) {
        line += &format!(" --{key} {value}");
        manifest += &format!("{key} = '{value}'\n");
    }
    let folder = Folder::with("figures.toml", manifest);
    folder.write("a.ttf", &font);
    folder.write("b.ttf", &font);
    folder.ok(&line);
    folder.ok("build");
    let recipe = folder.ok("recipe line.svg").out;
    folder.ok(&format!("{} -o again.svg", recipe.trim().strip_prefix("leapers ").unwrap()));
    for name in ["line.svg", "output/a.svg", "again.svg"] {
        assert!(folder.read(name) == drawn, "{name}");
    }
    Ok(())
}

#[test]
fn a_tour_that_starts_anywhere_is_the_command_lines_without_from() -> Result<(), Error> {
    let png = Tour::new([case("2,1", 5, "a1")]).start_anywhere(true).draw(&Look::light())?.encode(Format::Png)?;
    assert!(png == bytes("tour --board 5", Format::Png));
    let atlas = Atlas::new([case("2,1", 7, "a1"), case("3,2", 7, "a1")]).show(Measure::Tours).start_anywhere(true);
    let png = atlas.draw(&Look::light())?.encode(Format::Png)?;
    assert!(png == bytes("atlas 2,1 3,2 --board 7 --show tours", Format::Png));
    let open =
        |start_anywhere: bool| Ok(Tour::new([case("2,1", 5, "b1")]).start_anywhere(start_anywhere).find()?[0].open());
    assert_eq!(
        [open(true), open(false)],
        [Ok::<_, Error>(Some(leapers::Verdict::Found)), Ok(Some(leapers::Verdict::Impossible))]
    );
    Ok(())
}

#[test]
fn a_theme_of_ones_own_gives_the_same_picture_as_its_file() {
    let theme = "base = 'dark'\nramp = ['gold', 'navy']";
    let folder = Folder::with("themes/own.toml", theme);
    folder.ok("reach --theme themes/own.toml -o a.png");
    let figure = Reach::new([case("2,1", 8, "a1")]).draw(&Look::from_theme("own.toml", theme).unwrap()).unwrap();
    assert!(figure.encode(Format::Png).unwrap() == folder.read("a.png"));
    assert!(Look::from_theme("own.toml", "rampe = 1").unwrap_err().hint().unwrap().contains("`ramp`"));
}

#[test]
fn a_list_that_no_command_line_chooses_gets_no_recipe() {
    let recipe = |cases: Vec<Case>| {
        let png = Reach::new(cases).draw(&Look::light()).unwrap().encode(Format::Png).unwrap();
        Folder::with("a.png", png).run("recipe a.png")
    };
    assert_eq!(recipe(vec![case("2,1", 5, "a1"), case("3,1", 5, "b2")]).status, Some(2));
    // Blocks are drawn, and a shape's gaps are not, so `--block` would give another picture.
    let shaped =
        Case::shaped("2,1".parse().unwrap(), &"..#\n...".parse().unwrap(), Topology::Bounded, Square::new(0, 0));
    assert_eq!(recipe(vec![shaped.unwrap()]).status, Some(2));
    assert!(recipe(vec![case("2,1", 5, "a1").block([Square::new(2, 1)]).unwrap()]).out.contains("--block 2,1"));
    let centred = recipe(vec![case("2,1", 5, "c3"), case("3,1", 7, "d4"), case("2,1", 5, "c3")]);
    assert_eq!(centred.out, "leapers reach 2,1@5 3,1@7 --topology bounded --from center --theme light --coords 0\n");
}

#[test]
fn bad_values_are_errors() {
    let one = || [case("2,1", 8, "a1")];
    let plain = Look::light();
    let endless = (1..).map(|a| Case::new(Knight::new(a, 1).unwrap(), one()[0].board(), Square::new(0, 0)).unwrap());
    let encoded = |figure: Result<Figure, Error>, format| figure.unwrap().encode(format).unwrap_err();
    let errors = [
        (Reach::new([]).draw(&plain).unwrap_err(), "no case"),
        (Clock::new([]).draw(&plain).unwrap_err(), "no dial"),
        (Clock::new([0]).draw(&plain).unwrap_err(), "`0` is too small"),
        (Clock::new(std::iter::repeat(12)).draw(&plain).unwrap_err(), "100,000"),
        (Explain::new(endless).draw(&plain).unwrap_err(), "100,000"),
        (Reach::new(one()).cycle(0).draw(&plain).unwrap_err(), "--cycle"),
        (Reach::new(one()).to(Square::new(8, 0)).draw(&plain).unwrap_err(), "off the 8x8 board"),
        (Reach::new(one()).draw(&plain.clone().scale(0)).unwrap_err(), "--scale"),
        (Reach::new(one()).draw(&plain.clone().cell(u32::MAX)).unwrap_err(), "--cell"),
        (Reach::new(one()).draw(&plain.clone().delay(u32::MAX)).unwrap_err(), "--delay"),
        (Reach::new(one()).draw(&plain.clone().title(&"a".repeat(1001))).unwrap_err(), "1,000"),
        (Survival::new(one()).at(std::iter::repeat(1)).draw(&plain).unwrap_err(), "--at"),
        (Roam::new(one()).tween(0).draw(&plain).unwrap_err(), "--tween"),
        (Survival::new(one()).steps(u64::MAX).draw(&plain).unwrap_err(), "--steps"),
        (Matrix::new(case("2,1", 8, "a1")).part(Part::F).power(2).draw(&plain).unwrap_err(), "does not apply to F"),
        (encoded(Map::new(one()).draw(&plain), Format::Gif), "has no GIF"),
        (encoded(Classes::new(one()).layout(Layout::Layered).draw(&plain), Format::Png), "is for DOT"),
        (encoded(Classes::new([case("2,1", 4, "a1"), case("2,1", 5, "a1")]).draw(&plain), Format::Dot), "one case"),
    ];
    for (error, complaint) in errors {
        assert!(error.message().contains(complaint), "{error}");
        assert!(error.hint().is_some(), "{error}");
    }
    assert_eq!(encoded(Reach::new(one()).draw(&plain.cell(100_000)), Format::Png).kind(), ErrorKind::Limit);
}

#[test]
fn a_figure_has_its_warnings() {
    let figure = Map::new([case("2,1", 8, "a1")]).show(Field::Visits);
    let figure = figure.draw(&Look::light().title("騎").cell(12).labels(Labels::On)).unwrap();
    let warnings = figure.warnings(Format::Png).unwrap();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].contains("騎"), "{warnings:?}");
    assert!(warnings[1].contains("too small to read"), "{warnings:?}");
    assert_eq!(figure.warnings(Format::Json).unwrap(), [""; 0]);
}
