//! Playing the desktop program from a page.

use super::{cable::Cable, *};

/// Hides the tab behind another.
fn go_elsewhere(tab: &mut Tab) {
    tab.call("Target.createTarget", json!({ "url": "about:blank" }));
    wait_for("the tab to be hidden", || (tab.evaluate("document.hidden") == true).then_some(()));
}

fn host_from_the_title(tab: &mut Tab) -> String {
    tab.look_for("the title", Shot::focused_row);
    tab.press(&["ArrowUp", "ArrowUp", "Enter", "Enter", "Enter"]);
    tab.told("link")["link"].as_str().unwrap().into()
}

/// A headless host, its link, and a tab that has opened that with `suffix` after it.
fn a_guest_in_the_lobby(points: u32, suffix: &str) -> (Program, String, Tab) {
    let mut host = Program::start(&format!(
        "host --bind 127.0.0.1 --port 0 --web SITE --points {points} --headless --json"
    ));
    let (link, mut tab) = (host.json()["link"].as_str().unwrap().to_owned(), desktop_tab());
    tab.go_to(&format!("{link}{suffix}"));
    tab.look_for("the guest's lobby", Shot::ready_row);
    (host, link, tab)
}

#[test]
fn a_link_puts_a_browser_in_a_desktop_hosts_lobby_and_a_hidden_tab_does_not_end_the_match() {
    let mut host = Program::start(
        "host --bind 127.0.0.1 --port 0 --web SITE --points 4 --twist curve --headless --json",
    );
    let mut tab = desktop_tab();
    tab.go_to(host.json()["link"].as_str().unwrap());
    tab.look_for("the guest's lobby", Shot::ready_row);
    tab.press(&["Enter"]);
    tab.key("keyDown", "KeyS");
    tab.look_for("its own paddle at the bottom", |shot| {
        shot.has_paddle(Side::Right, BOTTOM).then_some(())
    });

    go_elsewhere(&mut tab);
    // Longer than a silent connection lasts, and than the match would.
    std::thread::sleep(std::time::Duration::from_secs(12));
    assert!(host.process.0.try_wait().unwrap().is_none());
    tab.call("Page.bringToFront", json!({}));
    tab.look_for("the pause menu", Shot::focused_row);
    tab.press(&["Enter"]);

    assert_eq!(tab.told("hash")["hash"], host.json()["hash"]);
}

#[test]
fn a_browser_hosts_at_the_relay_that_served_it_with_a_fresh_seed_each_time() {
    let (_relay, address) = relay();
    let seeds = [(); 2].map(|()| {
        let mut tab = with_settings(desktop_tab(), "points = 1\nrules = 'classic'");
        tab.go_to(&address);
        let link = host_from_the_title(&mut tab);
        assert!(link.starts_with(&address), "{link}");
        let mut guest = Program::start(&format!("join {link} --headless --json"));
        tab.look_for("the guest", Shot::ready_row);
        tab.press(&["Enter"]);
        let mut line = guest.json();
        assert_eq!(tab.told("hash")["hash"], line["hash"]);
        line["seed"].take()
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn a_phone_that_is_frozen_and_cut_off_while_it_sends_the_link_is_called_back_and_survives_a_reload()
{
    let (_relay, address) = relay();
    let direct = address.trim_end_matches("/games/pong/");
    let cable = Cable::to(&direct.parse().unwrap());
    let mut tab = with_settings(desktop_tab(), "points = 5\nrules = 'classic'");
    tab.go_to(&format!("{}/", cable.site));
    let link = host_from_the_title(&mut tab);

    go_elsewhere(&mut tab);
    tab.call("Page.setWebLifecycleState", json!({ "state": "frozen" }));
    cable.pull();
    let guests = link.replace(&cable.site.to_string(), direct);
    let mut guest = Program::start(&format!("join {guests} --headless --json"));
    wait_for("the guest to wait", || guest.log().contains("is away").then_some(()));
    cable.plug_in();
    tab.call("Page.setWebLifecycleState", json!({ "state": "active" }));
    wait_for("a call in the hidden tab's title", || {
        let is_called = "document.hidden && document.title.includes('guest')";
        (tab.evaluate(is_called) == true).then_some(())
    });

    tab.call("Page.bringToFront", json!({}));
    tab.look_for("the guest", Shot::ready_row);
    tab.press(&["Enter"]);
    tab.key("keyDown", "KeyS");
    tab.look_for("its paddle at the bottom", |shot| {
        shot.has_paddle(Side::Left, BOTTOM).then_some(())
    });
    assert_eq!(tab.evaluate("location.href"), link);
    tab.go_to(&link);
    // It is away until it has the focus again, and the guest may have paused.
    tab.look_for("its paddle where it was", |shot| {
        shot.has_paddle(Side::Left, BOTTOM).then_some(())
    });
    if tab.look_for("anything", |shot| Some(shot.focused_row())).is_some() {
        tab.press(&["Enter"]);
    }
    assert_eq!(tab.told("hash")["hash"], guest.json()["hash"]);
}

#[test]
fn a_link_with_a_bracket_after_it_joins_and_so_does_going_back_to_it() {
    let (mut host, _, mut tab) = a_guest_in_the_lobby(1, ")");
    tab.go_to("about:blank");
    tab.go_back();
    // The page may first show the lobby as it was left.
    wait_for("the match", || {
        tab.press(&["Enter"]);
        tab.look_for("a frame", |shot| Some(shot.has_paddle(Side::Right, MIDDLE))).then_some(())
    });
    assert_eq!(tab.told("hash")["hash"], host.json()["hash"]);
}

#[test]
fn a_guest_who_goes_to_another_page_and_opens_the_link_again_has_their_seat() {
    let (mut host, link, mut tab) = a_guest_in_the_lobby(1, "");
    // A real page, for which the browser keeps this one.
    tab.call_until(
        "Runtime.evaluate",
        json!({ "expression": "location = 'manifest.json'" }),
        "Page.loadEventFired",
    );
    wait_for("the host to miss them", || host.log().contains("is away").then_some(()));
    tab.go_to(&link);
    tab.look_for("the guest's lobby again", Shot::ready_row);
    tab.press(&["Enter"]);
    assert_eq!(tab.told("hash")["hash"], host.json()["hash"]);
}

#[test]
fn a_page_that_loses_its_graphics_holds_the_match_and_a_reload_comes_back() {
    let (mut host, link, mut tab) = a_guest_in_the_lobby(3, "");
    tab.press(&["Enter"]);
    tab.key("keyDown", "KeyS");
    let at_the_bottom = |shot: &Shot| shot.has_paddle(Side::Right, BOTTOM).then_some(());
    tab.look_for("its paddle", at_the_bottom);
    tab.evaluate("game.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
    wait_for("the cover", || (tab.evaluate("cover.hidden") == false).then_some(()));
    // Longer than the match would last.
    std::thread::sleep(std::time::Duration::from_secs(12));
    assert!(host.process.0.try_wait().unwrap().is_none(), "{}", host.log());

    tab.go_to(&link);
    // The lobby comes first and has a row too, and a key just after it may be too early.
    let is_paused = |shot: &Shot| shot.focused_row().is_some() && !shot.is(2, 590, SURROUND);
    tab.look_for("the pause menu", |shot| is_paused(shot).then_some(()));
    let mut has_its_place = false;
    wait_for("its paddle where it was, and the end of the match", || {
        if tab.look_for("anything", |shot| Some(is_paused(shot))) {
            tab.press(&["Enter"]);
        }
        has_its_place |= tab.look_for("anything", |shot| Some(at_the_bottom(shot).is_some()));
        host.process.0.try_wait().unwrap().filter(|_| has_its_place)
    });
    assert_eq!(tab.told("hash")["hash"], host.json()["hash"]);
}
