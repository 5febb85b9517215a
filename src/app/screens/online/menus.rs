//! The menus that lead to a room: hosting, joining, and choosing a relay.

use bevy::prelude::*;

use super::{
    link_box::add_link_box,
    room::Room,
    visit::{host, join, paste_link, set_relay},
};
use crate::{
    app::screens::{
        menus::{add_match_options, add_watchers},
        stage_list::Stages,
        states::Menu,
        widgets::{Hint, LastChosen, Page, opens, runs},
    },
    app::storage::{MatchType, Settings},
    definition::Game,
    desktop::{IN_A_BROWSER, Tint},
    game::TwistList,
    net::HostServer,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Online), spawn_online)
        .add_systems(OnEnter(Menu::Hosting), spawn_hosting)
        .add_systems(OnEnter(Menu::Join), spawn_join)
        .add_systems(OnEnter(Menu::Relay), spawn_relay);
}

fn where_the_link_leads(settings: &Settings, game: &Game) -> Hint {
    Hint::new(match settings.host_server(game) {
        // The page may have come from a friend's `pong host`.
        HostServer::Relay(site) if settings.named_relay(game).is_none() => {
            format!("You get a link at {site}, if that is a relay")
        }
        HostServer::Relay(site) => format!("You get a link at {site}"),
        _ => "You get a link for a friend on your network. For one elsewhere, set a relay".into(),
    })
}

fn spawn_online(
    commands: Commands,
    (settings, game): (Res<Settings>, Res<Game>),
    last: Res<LastChosen>,
) {
    let mut page = Page::new(commands, Menu::Online);
    page.start_on(last.row_in(Menu::Online));
    page.heading("Play online");
    page.row("Host a match")
        .insert(where_the_link_leads(&settings, &game))
        .observe(opens(Menu::Hosting));
    page.row("Join a match")
        .insert(Hint::new("With the link that a friend has sent you"))
        .observe(opens(Menu::Join));
    page.row("Relay")
        .insert(Hint::new("A server to meet at, for two homes behind routers"))
        .observe(opens(Menu::Relay));
    page.back_to(Menu::Title);
}

fn spawn_hosting(
    commands: Commands,
    (settings, stages, twists): (Res<Settings>, Res<Stages>, Res<TwistList>),
    (game, room): (Res<Game>, Option<Res<Room>>),
) {
    let mut page = Page::new(commands, Menu::Hosting);
    let (heading, row, hint, back) = match room {
        Some(_) => {
            ("Change options", "Offer these", Hint::new("The link and the tally stay"), Menu::Lobby)
        }
        None => ("Host a match", "Host", where_the_link_leads(&settings, &game), Menu::Online),
    };
    page.heading(heading);
    page.row(row).insert(hint).observe(runs(host));
    add_match_options(&mut page, MatchType::Online, &stages, &twists);
    add_watchers(&mut page);
    page.back_to(back);
}

fn spawn_join(commands: Commands) {
    let mut page = Page::new(commands, Menu::Join);
    page.heading("Join a match");
    page.line("Paste or type the link that the host sent you", Tint::Quiet);
    add_link_box(&mut page, "Link").observe(runs(join));
    page.row("Join").observe(runs(join));
    page.row("Paste").observe(runs(paste_link));
    page.back_to(Menu::Online);
}

fn spawn_relay(commands: Commands, game: Res<Game>) {
    let mut page = Page::new(commands, Menu::Relay);
    let usual = match game.relay {
        "" if IN_A_BROWSER => "at this page's own server".into(),
        "" => "on this machine".into(),
        relay => format!("at {relay}"),
    };
    page.heading("Relay");
    page.line("The address of a relay to host at, for a friend on another network", Tint::Quiet);
    page.line(
        "To run one, start `pong relay --bind 0.0.0.0` on a machine that you can both reach",
        Tint::Quiet,
    );
    page.line(format!("Leave it empty to host {usual}"), Tint::Quiet);
    add_link_box(&mut page, "Address").observe(runs(set_relay));
    page.row("Save").observe(runs(set_relay));
    page.row("Paste").observe(runs(paste_link));
    page.back_to(Menu::Online);
}
