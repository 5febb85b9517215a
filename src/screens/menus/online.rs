//! The pages of online play.

use bevy::prelude::*;

use super::{items::Item, page::Page};
use crate::{
    controls::MatchPlan,
    definition::OwnRules,
    desktop::{IN_A_BROWSER, Tint},
    net::{Refusal, Standing, Trouble},
    screens::online::Room,
    text::{Named, capitalised, printable},
};

pub(super) fn join() -> Page {
    Page::new("Join a match", [Item::LinkBox, Item::Join, Item::Paste, Item::Back])
        .with_line("Paste or type the link that the host sent you", Tint::Quiet)
}

pub(super) fn relay() -> Page {
    let usual = if IN_A_BROWSER { "at this page's own server" } else { "on this machine" };
    Page::new("Relay", [Item::RelayBox, Item::SetRelay, Item::Paste, Item::Back])
        .with_line(
            "The address of a relay to host at, for a friend on another network",
            Tint::Quiet,
        )
        .with_line(format!("Leave it empty to host {usual}"), Tint::Quiet)
}

pub(super) fn lobby(room: &Room, own: &OwnRules) -> Page {
    let session = &room.session;
    let (is_host, trouble) = (room.is_the_hosts(), room.trouble().unwrap_or_default());
    let invitation = |page: Page| {
        let note = if room.is_copied {
            "Copied. Send it to your friend"
        } else {
            "Send your friend this link"
        };
        Page { code: Some(room.link().to_string()), ..page }
            .with_line(note, Tint::Quiet)
            .with_line(room.link().to_string(), Tint::Good)
    };
    let terms =
        session.plan().map_or("Waiting for the host's options".into(), |plan| describe(plan, own));
    match session.standing() {
        Standing::Connecting => Page::new("Connecting", [Item::Leave])
            .with_line(room.link().site.to_string(), Tint::Quiet),
        Standing::Away if session.round_trip().is_none() => {
            Page::new("Connecting", [Item::Leave]).with_line(trouble, Tint::Ink)
        }
        Standing::Closed(Trouble::Unreachable(..) | Trouble::Refused(Refusal::NotARelay))
            if IN_A_BROWSER && is_host =>
        {
            let words = format!(
                "No relay answers at {}. A browser needs one to host: set it under Play online, Relay.",
                room.link().site
            );
            Page::new("Not connected", [Item::Back]).with_line(words, Tint::Ink)
        }
        Standing::Closed(_) => {
            Page::new("Not connected", [Item::Back]).with_line(trouble, Tint::Ink)
        }
        Standing::Alone => {
            let page = Page::new("Waiting for a guest", [Item::CopyLink, Item::Leave]);
            invitation(page.with_line(trouble, Tint::Ink)).with_line(terms, Tint::Ink)
        }
        Standing::Together | Standing::Away | Standing::OtherAway => {
            let side = session.role().side();
            let [own, others] =
                session.are_ready().map(|it| if it { "ready" } else { "not ready" });
            Page::new(
                if is_host { "Your guest is here" } else { "You have joined" },
                [Item::Ready, Item::Leave],
            )
            .with_line(terms, Tint::Ink)
            .with_line(room.trouble().unwrap_or(room.round_trip()), Tint::Quiet)
            .with_line(
                format!("You, on the {}: {own}", side.to_string().to_lowercase()),
                Tint::Side(side),
            )
            .with_line(format!("Your opponent: {others}"), Tint::Side(side.opposite()))
        }
    }
}

/// A line for the pause menu and the result.
pub(super) fn status(room: &Room) -> String {
    let [_, wants_a_rematch] = room.session.are_ready();
    let rematch = wants_a_rematch.then(|| "Your opponent wants a rematch".into());
    let newcomer = room.session.last_guest().map(|_| "Another guest has joined".into());
    room.trouble().or(newcomer).or(rematch).unwrap_or(room.round_trip())
}

fn describe(MatchPlan { rules, twists, stage, .. }: &MatchPlan, own: &OwnRules) -> String {
    let points = rules.points.map_or("endless".into(), |points| format!("first to {points}"));
    let set = own.set_of(rules).map_or("The host's".into(), Named::label);
    let twists: Vec<_> = twists.iter().map(|twist| capitalised(twist.name())).collect();
    let [left, right, ..] = rules.handicaps.map(|length| (100.0 * length).round());
    let lines = [
        Some(if stage.is_plain() {
            format!("{set} rules, {points}")
        } else {
            format!("{}, {points}", printable(&stage.title))
        }),
        (!twists.is_empty()).then(|| twists.join("  ·  ")),
        ([left, right] != [100.0; 2])
            .then(|| format!("Left paddle {left}%, right paddle {right}%")),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
