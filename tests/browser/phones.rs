//! What a phone, or another browser, does differently.

use super::*;

fn phone(width: u32, height: u32, ratio: u32) -> Tab {
    let mut tab =
        Tab::new(width, height, ratio, &[&format!("--force-device-scale-factor={ratio}")]);
    tab.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    tab
}

fn canvas_size(tab: &mut Tab) -> Value {
    tab.evaluate("[game.width, game.height]")
}

#[test]
fn two_people_share_a_tablet_and_pause_it_by_touch() {
    let ((_relay, address), mut tab) =
        (relay(), with_settings(desktop_tab(), "players = 2\npoints = 5"));
    tab.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 5 }));
    tab.go_to(&address);
    for page in ["the title", "the options"] {
        let row = tab.look_for(page, Shot::focused_row);
        tab.tap(row);
    }
    tab.look_for("both paddles", paddles_at(MIDDLE, MIDDLE));
    tab.tap([400, 30]);
    let resume = tab.look_for("the pause menu", Shot::focused_row);
    tab.tap(resume);
    tab.touch("touchStart", &[[100, 300], [700, 300]]);
    tab.touch("touchMove", &[[100, 10], [700, 590]]);
    tab.look_for("the paddles at opposite walls", paddles_at(TOP, BOTTOM));
    tab.touch("touchEnd", &[]);
    tab.look_for("the result", Shot::focused_row);
}

#[test]
fn at_ratios_of_2_and_3_upright_and_sideways_it_draws_at_2_and_a_finger_steers() {
    let (_relay, address) = relay();
    for ([width, height], ratio) in
        [([400, 800], 2), ([400, 800], 3), ([800, 400], 2), ([800, 400], 3)]
    {
        let mut tab = phone(width as u32, height as u32, ratio as u32);
        tab.go_to(&address);
        for page in ["the title", "the options"] {
            let row = tab.look_for(page, Shot::focused_row);
            tab.tap(row.map(|it| it / ratio));
        }
        assert_eq!(canvas_size(&mut tab), json!([2 * width, 2 * height]));
        let scale = (width as f32 / 800.0).min(height as f32 / 600.0) * ratio as f32;
        let has_paddle_at = |up: f32| {
            let spot = |side: usize, by: f32| ((side * ratio) as f32 / 2.0 + by * scale) as usize;
            let across = Rules::default().paddle_position(Side::Left).x;
            move |shot: &Shot| shot.is(spot(width, across), spot(height, -up), LEFT).then_some(())
        };
        tab.look_for("the paddle", has_paddle_at(0.0));
        tab.touch("touchStart", &[[100, height - 10]]);
        tab.touch("touchMove", &[[100, 10]]);
        tab.look_for("the paddle at the top", has_paddle_at(290.0));
    }
}

#[test]
fn a_ratio_that_is_only_emulated_is_drawn_at_too() {
    let ((_relay, address), mut tab) = (relay(), Tab::new(400, 800, 2, &[]));
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    assert_eq!(canvas_size(&mut tab), json!([800, 1600]));
}

#[test]
fn it_draws_no_more_pixels_than_the_graphics_take_and_keeps_clear_of_a_notch() {
    let ((_relay, address), mut tab) = (relay(), phone(600, 1280, 3));
    tab.call("Emulation.setSafeAreaInsetsOverride", json!({ "insets": { "top": 30 } }));
    tab.before_each_page(
        "const gl = WebGL2RenderingContext.prototype, real = gl.getParameter;
        gl.getParameter = function (name) { return name == gl.MAX_TEXTURE_SIZE ? 2048 : real.call(this, name) }",
    );
    tab.go_to(&address);
    tab.look_for("the title", Shot::focused_row);
    assert_eq!(tab.evaluate("game.getBoundingClientRect().top"), 30);
    assert_eq!(canvas_size(&mut tab), json!([960, 2000]));
    let manifest = tab.call("Page.getAppManifest", json!({}));
    assert!(manifest["errors"] == json!([]) && manifest["data"].to_string().contains("fullscreen"));
}

#[test]
fn back_pauses_and_goes_up_a_menu_and_only_the_title_leaves_the_site() {
    let ((_relay, address), mut tab) = (relay(), desktop_tab());
    tab.before_each_page("navigator.wakeLock.request = async () => (window.awake = true, { release: () => awake = false })");
    tab.go_to(&address);
    let title = tab.look_for("the title", Shot::focused_row);
    tab.press(&["Enter"]);
    tab.look_for("the options", |shot| shot.focused_row().filter(|&row| row != title));
    tab.evaluate("history.back()");
    tab.look_for("the title again", |shot| shot.focused_row().filter(|&row| row == title));
    wait_for("the first entry", || {
        (tab.evaluate("navigation.currentEntry.index") == 0).then_some(())
    });

    tab.press(&["Enter", "Enter"]);
    wait_for("a wake lock", || (tab.evaluate("window.awake") == true).then_some(()));
    let menu = "game.dispatchEvent(new MouseEvent('contextmenu', { cancelable: true }))";
    assert_eq!(tab.evaluate(menu), false);
    tab.evaluate("history.back()");
    tab.look_for("the pause menu", Shot::focused_row);
    wait_for("it to be let go", || (tab.evaluate("awake") == false).then_some(()));
}

#[test]
fn with_no_full_screen_and_a_strict_picker_the_game_goes_on_and_any_error_shows_the_cover() {
    let ((_relay, address), mut tab) = (relay(), desktop_tab());
    tab.before_each_page(
        "for (const name of ['requestFullscreen', 'webkitRequestFullscreen']) delete Element.prototype[name];
        for (const name of ['fullscreenEnabled', 'webkitFullscreenEnabled']) delete Document.prototype[name];
        HTMLInputElement.prototype.showPicker = () => { throw new DOMException('', 'NotAllowedError') }",
    );
    tab.go_to(&address);
    let first = tab.look_for("the title", Shot::focused_row);
    tab.key("keyDown", "AltLeft");
    tab.press(&["Enter"]);
    tab.key("keyUp", "AltLeft");
    tab.press(&["ArrowDown"]);
    tab.look_for("the next row", |shot| shot.focused_row().filter(|&row| row != first));
    assert_eq!(tab.evaluate("page.pickFile(), [picker.open, cover.hidden]"), json!([true, true]));
    tab.evaluate("setTimeout(() => { throw new TypeError() })");
    wait_for("the cover", || (tab.evaluate("cover.hidden") == false).then_some(()));
}

#[test]
fn when_storage_fills_the_oldest_replay_that_is_not_kept_makes_room() {
    let ((_relay, address), mut tab) =
        (relay(), with_settings(desktop_tab(), "players = 2\npoints = 1\nrules = 'classic'"));
    tab.go_to(&address);
    // Three old files with their receipts, whose hash is FNV-1a, and then no room at all.
    tab.evaluate(
        r"const old = 'x'.repeat(50000);
        const hash = [...old].reduce((sum) => BigInt.asUintN(64, (sum ^ 120n) * 0x100000001b3n), 0xcbf29ce484222325n);
        ['.kept', '.recent', '.recent'].forEach((kind, time) => {
            localStorage[`pong/replays/${time}.pong`] = old;
            localStorage[`pong/replays/${kind}/${time}.pong`] = `${time} ${hash}`;
        });
        for (let size = 1 << 23, key = 0; size >= 1; ) try { localStorage[key++] = 'x'.repeat(size) } catch { size >>= 1 }",
    );
    tab.look_for("the title", Shot::focused_row);
    tab.press(&["Enter", "Enter"]);
    tab.key("keyDown", "KeyW");
    tab.key("keyDown", "ArrowDown");
    let left = "[0, 1, 2].map((time) => `pong/replays/${time}.pong` in localStorage)";
    wait_for("room to be made", || (tab.evaluate(left) != json!([true, true, true])).then_some(()));
    assert_eq!(
        (tab.evaluate(left), stored_replays(&mut tab)),
        (json!([true, false, true]), json!(3))
    );
}
