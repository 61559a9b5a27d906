//! Our stickers, and the user's folder.

use std::fs;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use tidepool::packs::stickers::{self, MOST_OWN};

use crate::support::Home;

#[test]
fn every_sticker_of_ours_is_described_and_draws() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/stickers")).unwrap().count();
    assert_eq!(stickers::ours().len(), files);
    for sticker in stickers::ours() {
        let inked = stickers::picture(sticker, 48).unwrap().pixels().filter(|pixel| pixel[3] > 0).count();
        assert!((300..48 * 48).contains(&inked), "{}: {inked}", sticker.name);
    }
}

#[test]
fn the_users_pictures_are_found_as_they_come_and_a_bad_one_is_named() {
    let home = Home::new();
    let folder = stickers::folder(&home.path());
    fs::create_dir_all(folder.join("folder.png")).unwrap();
    let find = |name: &str| stickers::all(&home.path(), None).into_iter().find(|sticker| sticker.name == name);
    let red = |width| DynamicImage::from(RgbImage::from_pixel(width, 20, Rgb([255, 0, 0])));
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    for (file, format) in [("开心 猫.PNG", Png), ("b.jpeg", Jpeg), ("c.webp", WebP), ("love.gif", Gif), ("e.png", Jpeg)]
    {
        red(40).save_with_format(folder.join(file), format).unwrap();
    }
    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><rect width="4" height="2" fill="red"/></svg>"#;
    fs::write(folder.join("[f].svg"), format!("\u{feff}{svg}")).unwrap();
    for name in ["开心 猫", "b", "c", "love", "e", "f"] {
        let picture = stickers::picture(&find(name).expect(name), 64).unwrap();
        let [red, green, _, alpha] = picture[(30, 15)].0;
        assert!(picture.dimensions() == (64, 32) && red > 240 && green < 15 && alpha == 255, "{name}");
    }

    red(4_097).save(folder.join("wide.png")).unwrap();
    fs::write(folder.join("heavy.png"), vec![0; 5 << 20]).unwrap();
    fs::write(folder.join("torn.svg"), &svg[..40]).unwrap();
    for name in ["wide", "heavy", "torn"] {
        let why = stickers::picture(&find(name).unwrap(), 64).unwrap_err();
        assert!(why.to_string().contains(name), "{why}");
    }
    fs::write(folder.join("notes.txt"), "").unwrap();
    assert_eq!((find("notes"), find("folder")), (None, None));
    (0..2 * MOST_OWN).for_each(|index| fs::write(folder.join(format!("{index}.png")), "").unwrap());
    assert_eq!(stickers::all(&home.path(), None).len(), MOST_OWN + stickers::ours().len());
}

#[test]
fn a_pack_with_stickers_brings_them_in_place_of_ours() {
    let home = Home::new();
    let picture = home.project().join("wave.png");
    image::RgbaImage::new(2, 2).save(&picture).unwrap();
    let pack = tidepool::packs::Pack { stickers: vec![("a greeting".into(), picture)], ..Default::default() };
    let all = stickers::all(&home.path(), Some(&pack));
    assert_eq!(all.iter().map(|it| (&*it.name, &*it.description)).collect::<Vec<_>>(), [("wave", "a greeting")]);
    assert_eq!(stickers::picture(&all[0], 8).unwrap().width(), 8);
}
